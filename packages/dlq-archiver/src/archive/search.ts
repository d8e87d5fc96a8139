// The one way from a filter to its records, for every listing and every action.
import { is, log, notify, optionError, type Rules } from '@holdfast/core';
import { decodeMessage } from '@holdfast/service-bus';

import { mapFewAtOnce } from '../batches';
import { senderView } from '../dead-letter';
import { listOf, matches, type ArchiveFilter } from './filter';
import { compareIds, isRecordId, isShortId, shortIdOf } from './ids';
import { matchMessage, needsMessage } from './message-filter';
import {
  asUnreadable,
  UnreadableRecordError,
  UnsearchedBodyError,
  type ArchivedMessage,
} from './record';
import type {
  Reading,
  RecordStore,
  Scanned,
  ScanOptions,
  StoredEntry,
  StoredRecord,
} from './store';

/** What everything that reads through records takes. */
export interface SearchOptions {
  /** Makes the search reject with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Called for each record that is passed over: it is damaged, or the filter needs a body that
   * cannot be read (`UnsearchedBodyError`). By default one warning is logged for them all.
   */
  onUnreadable?: (error: UnreadableRecordError) => void;
  /** Called with the number of records read so far, whether or not they matched. */
  onScan?: (count: number) => void;
}

/** The options of `archive.list`. */
export interface ListOptions extends SearchOptions {
  /** A record's id. The listing goes on from the next, even if that record has gone. */
  after?: string;
}

export const searchRules: Rules<SearchOptions> = {
  signal: is.signal,
  onUnreadable: is.function,
  onScan: is.function,
};

export const listRules: Rules<ListOptions> = {
  ...searchRules,
  after: is.rule("a record's id", (id) => typeof id === 'string' && isRecordId(id)),
};

/** An entry, with its message if the scan brought that along. */
export type Found = Exclude<Scanned, Error>;

export interface InnerOptions extends ListOptions, Pick<ScanOptions, 'exceptHosts'> {
  /** The most rows that the caller will want. */
  pageSize?: number;
  /** Has the scan bring messages along, though the filter needs none. */
  withMessages?: boolean;
}

export const messageOf = ({ entry, bytes }: StoredRecord): ArchivedMessage =>
  senderView(decodeMessage(bytes), entry);

async function* candidates(
  store: RecordStore,
  filter: ArchiveFilter,
  { after, pageSize, signal, exceptHosts, withMessages = needsMessage(filter) }: InnerOptions,
): AsyncGenerator<Scanned> {
  const ids = [...new Set(listOf(filter.id))];
  if (ids.length === 0 || ids.some(isShortId)) {
    yield* store.scan(filter, { after, pageSize, signal, exceptHosts, withMessages });
    return;
  }
  const ahead = ids.filter((id) => isRecordId(id) && (!after || compareIds(id, after) > 0));
  const found = await mapFewAtOnce(ahead.sort(compareIds), (id) =>
    store.find(id).then((entry) => entry && { entry }, asUnreadable),
  );
  yield* found.filter((scanned) => scanned !== undefined);
}

/** A scan brings along all but large messages. An edited record matches by either of its bodies. */
async function testMessage(
  store: RecordStore,
  { entry, bytes }: Found,
  filter: ArchiveFilter,
): Promise<boolean | UnreadableRecordError> {
  const isWhole = bytes && !entry.editedIn;
  const record: Reading = isWhole
    ? { entry, bytes }
    : await store.read(entry.id).catch(asUnreadable);
  if (!record || record instanceof UnreadableRecordError) return record ?? false;
  const message = messageOf(record);
  const match = matchMessage(message, filter, entry.system);
  if (match !== true && record.edit) {
    const edited = {
      ...message,
      body: record.edit,
      contentEncoding: 'gzip',
      contentType: undefined,
    };
    if (matchMessage(edited, filter) === true) return true;
  }
  return typeof match === 'boolean' ? match : new UnsearchedBodyError(entry.id, match.unsearched);
}

/** The entries that match a checked filter, by source and then oldest first. */
export async function* search(
  store: RecordStore,
  filter: ArchiveFilter,
  options?: InnerOptions,
): AsyncGenerator<StoredEntry> {
  for await (const { entry } of searchRows(store, filter, options)) yield entry;
}

/** As `search`, with whatever else the scan has read. */
export async function* searchRows(
  store: RecordStore,
  filter: ArchiveFilter,
  options: InnerOptions = {},
): AsyncGenerator<Found> {
  const { signal, onScan } = options;
  const ids = filter.id && new Set(listOf(filter.id));
  const isNamed = ({ id }: StoredEntry): boolean => !ids || ids.has(id) || ids.has(shortIdOf(id));
  const passed = { count: 0, first: '' };
  const onUnreadable =
    options.onUnreadable ??
    ((error: Error): void => {
      if (passed.count++ === 0) passed.first = error.message;
    });
  let scanned = 0;
  try {
    for await (const found of candidates(store, filter, options)) {
      signal?.throwIfAborted();
      if (onScan) notify(onScan, ++scanned);
      if (found instanceof UnreadableRecordError) {
        onUnreadable(found);
      } else if (isNamed(found.entry) && matches(found.entry, filter)) {
        const outcome = !needsMessage(filter) || (await testMessage(store, found, filter));
        if (outcome === true) yield found;
        else if (outcome) onUnreadable(outcome);
      }
    }
  } finally {
    if (passed.count > 0)
      log(undefined, 'warn', passed, 'Records that could not be read were skipped');
  }
}

/** The whole id that `id` is, or is short for. */
export async function fullIdOf(owner: string, store: RecordStore, id: string): Promise<string> {
  if (!is.text.accepts(id)) throw optionError(owner, 'id', is.text.must, id);
  if (!isShortId(id)) return id;
  for await (const entry of search(store, { id }, { onUnreadable() {} })) return entry.id;
  return id;
}
