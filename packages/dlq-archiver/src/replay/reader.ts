import { UnreadableRecordError } from '../archive/record';
import { search, type ListOptions } from '../archive/search';
import type { ArchiveFilter } from '../archive/filter';
import type { Reading, StoredEntry } from '../archive/store';
import { EditRefusedError } from '../edits/edit';
import { replayCopyOf, type ReplayCopy } from './copy';
import { skipReasonOf, targetOf, type SkipReason } from './eligibility';
import type { ReplaySettings } from './options';

/** A record for which nothing is sent. */
export interface Unsent {
  entry: StoredEntry;
  outcome: SkipReason | 'notEdited' | 'failed';
  error?: Error;
}

export type Prepared = ReplayCopy | Unsent;

export const isCopy = (prepared: Prepared): prepared is ReplayCopy => 'message' in prepared;

/** As `search`, but after a failed request it goes on from where it was. */
export async function* searchPatiently(
  { archive, waitForArchive, signal }: ReplaySettings,
  filter: ArchiveFilter,
  options: ListOptions = {},
): AsyncGenerator<StoredEntry> {
  let { after } = options;
  const start = (): AsyncGenerator<StoredEntry> =>
    search(archive.store, filter, { onUnreadable() {}, ...options, after, signal });
  let entries = start();
  const restart = (): Promise<IteratorResult<StoredEntry>> => (entries = start()).next();
  for (;;) {
    const next = await entries.next().catch(() => waitForArchive(restart, signal));
    if (next.done) return;
    after = next.value.id;
    yield next.value;
  }
}

function preparedFrom(entry: StoredEntry, reading: Reading, settings: ReplaySettings): Prepared {
  if (reading instanceof UnreadableRecordError) return { entry, outcome: 'failed', error: reading };
  const skipReason = reading && skipReasonOf(reading.entry, settings);
  if (!reading || skipReason) return { entry, outcome: skipReason ?? 'claimed' };
  try {
    return replayCopyOf(reading, targetOf(reading.entry, settings) as string, settings);
  } catch (error) {
    if (error instanceof EditRefusedError) return { entry, outcome: 'notEdited', error };
    if (error instanceof UnreadableRecordError) return { entry, outcome: 'failed', error };
    throw error;
  }
}

/** Reads the records afresh, since the list that named them may be minutes old, and makes their copies. */
export async function prepare(
  entries: StoredEntry[],
  settings: ReplaySettings,
): Promise<Prepared[]> {
  const { archive, waitForArchive, signal } = settings;
  const readings = await waitForArchive(() => archive.store.readAll(entries), signal);
  return entries.map((entry, index) => preparedFrom(entry, readings[index], settings));
}
