import { OptionError } from '@holdfast/core';

import type { ArchiveFilter } from '../archive/filter';
import { UnreadableRecordError } from '../archive/record';
import { searchRows, type Found, type InnerOptions } from '../archive/search';
import type { Reading, StoredEntry } from '../archive/store';
import { EditRefusedError } from '../edits/edit';
import { replayCopyOf, type ReplayCopy } from './copy';
import { skipReasonOf, targetOf, type SkipReason } from './eligibility';
import type { ReplaySettings } from './options';

/** A record for which nothing is sent. */
export interface Unsent {
  entry: StoredEntry;
  outcome: SkipReason | 'unknownKey' | 'notEdited' | 'failed';
  error?: Error;
}

export type Prepared = ReplayCopy | Unsent;

export const isCopy = (prepared: Prepared): prepared is ReplayCopy => 'message' in prepared;

/** As `search`, but after a failed request it goes on from where it was. */
export async function* searchPatiently(
  { archive, waitForArchive, signal }: ReplaySettings,
  filter: ArchiveFilter,
  options: InnerOptions = {},
): AsyncGenerator<Found> {
  let { after } = options;
  const start = (): AsyncGenerator<Found> =>
    searchRows(archive.store, filter, { onUnreadable() {}, ...options, after, signal });
  let entries = start();
  const restart = (): Promise<IteratorResult<Found>> => (entries = start()).next();
  for (;;) {
    const next = await entries.next().catch(() => waitForArchive(restart, signal));
    if (next.done) return;
    after = next.value.entry.id;
    yield next.value;
  }
}

/** A `target` with too wide a filter would hand one handler the messages of others. */
export async function checkOneSource(settings: ReplaySettings): Promise<void> {
  const { target, filter } = settings;
  if (!target || filter.source) return;
  let first: string | undefined;
  for await (const { entry } of searchPatiently(settings, filter)) {
    first ??= entry.source;
    if (entry.source !== first)
      throw new OptionError(
        `replay: records of both ${first} and ${entry.source} would be sent to "${target}". Name one source at a time.`,
      );
  }
}

function preparedFrom(entry: StoredEntry, reading: Reading, settings: ReplaySettings): Prepared {
  if (reading instanceof UnreadableRecordError) return { entry, outcome: 'failed', error: reading };
  const skipReason = reading && skipReasonOf(reading.entry, settings);
  if (!reading || skipReason) return { entry, outcome: skipReason ?? 'claimed' };
  try {
    const copy = replayCopyOf(reading, targetOf(reading.entry, settings) as string, settings);
    return copy.hasUnknownKey && !settings.includeUnknownKey
      ? { entry, outcome: 'unknownKey' }
      : copy;
  } catch (error) {
    if (error instanceof EditRefusedError) return { entry, outcome: 'notEdited', error };
    if (error instanceof UnreadableRecordError) return { entry, outcome: 'failed', error };
    throw error;
  }
}

/** Reads what the scan did not bring along, and makes the copies. If a record has changed since, its claim fails. */
export async function prepare(rows: Found[], settings: ReplaySettings): Promise<Prepared[]> {
  const { archive, waitForArchive, signal } = settings;
  const unread = rows
    .filter(({ entry, bytes }) => !bytes || entry.editedIn)
    .map(({ entry }) => entry);
  const readings = await waitForArchive(() => archive.store.readAll(unread), signal);
  const read = new Map(unread.map((entry, index) => [entry, readings[index]]));
  return rows.map((row) =>
    preparedFrom(row.entry, read.has(row.entry) ? read.get(row.entry) : (row as Reading), settings),
  );
}
