import { checkOptions, is, optionError, safeText } from '@holdfast/core';
import { handlerRules, type Inbox, type StepSummary } from '@holdfast/recovery';
import { decodeMessage } from '@holdfast/service-bus';

import { batches, MESSAGES_AT_ONCE } from '../batches';
import { stepsIdsIn } from '../dead-letter';
import { RunNotFoundError, type Run, type RunListOptions } from '../runs/run';
import { discard, type DiscardOptions } from './discard';
import { erase, type EraseOptions, type EraseResult } from './erase';
import { checkFilter, type ArchiveFilter } from './filter';
import { unexpectedHosts } from './origins';
import { prune, type PruneOptions } from './prune';
import {
  RecordNotFoundError,
  UnreadableRecordError,
  type ArchiveEntry,
  type ArchiveRecord,
} from './record';
import {
  fullIdOf,
  listRules,
  messageOf,
  search,
  searchRules,
  type ListOptions,
  type SearchOptions,
} from './search';
import { countPassed, StatsCounter, type ArchiveStats } from './stats';
import type { RecordStore, StoredEntry, StoredRecord } from './store';

/** The options of `archive.stats`. */
export interface StatsOptions extends SearchOptions {
  /** Called with the figures so far: after the first page, and then five times a second. */
  onProgress?: (soFar: ArchiveStats) => void;
}

// Small, so that it comes at once.
const FIRST_BATCH = 100;

function rethrow(error: Error): never {
  throw error;
}

const withoutEtag = ({ etag, ...entry }: StoredEntry): ArchiveEntry => entry;

const recordOf = (stored: StoredRecord): ArchiveRecord => ({
  ...withoutEtag(stored.entry),
  message: messageOf(stored),
});

/** The record with this whole or short id. */
export async function requireRecord(
  owner: string,
  store: RecordStore,
  id: string,
): Promise<StoredRecord> {
  const stored = await store.read(await fullIdOf(owner, store, id));
  if (stored) return stored;
  throw new RecordNotFoundError(`The archive has no record "${safeText(id, 400)}".`);
}

/** Dead letters, kept whole. Make one with `tableArchive` or `memoryArchive`. */
export class Archive {
  /** @internal */
  readonly store: RecordStore;

  /** @internal */
  constructor(store: RecordStore) {
    this.store = store;
  }

  /** Streams entries by source, oldest first. It fetches messages only for `where` and `containing`. */
  async *list(filter?: ArchiveFilter, options: ListOptions = {}): AsyncGenerator<ArchiveEntry> {
    checkOptions('archive.list', options, listRules);
    const checked = checkFilter('archive.list', filter);
    for await (const entry of search(this.store, checked, options)) yield withoutEtag(entry);
  }

  /** The names of the sources that have records. */
  sources(options: Pick<SearchOptions, 'signal'> = {}): Promise<string[]> {
    return this.store.sources(options.signal);
  }

  /** The record with its message. Rejects with `RecordNotFoundError` or `UnreadableRecordError`. */
  async get(id: string): Promise<ArchiveRecord> {
    return recordOf(await requireRecord('archive.get', this.store, id));
  }

  /** What the inbox knows of the steps that the record's message ran under `once`, oldest first. */
  async steps(id: string, inbox: Inbox): Promise<StepSummary[]> {
    checkOptions('archive.steps', { inbox }, { inbox: is.required(handlerRules.inbox) });
    const { entry, bytes } = await requireRecord('archive.steps', this.store, id);
    const stepsIds = stepsIdsIn(decodeMessage(bytes), entry);
    const steps = await Promise.all(stepsIds.map((stepsId) => inbox.stepsOf(stepsId)));
    return steps.flat().sort((one, other) => +one.startedAt - +other.startedAt);
  }

  /**
   * As `list`, with messages. It must not leave one out unnoticed, so an unreadable record ends the
   * stream unless there is an `onUnreadable`, which may be given in place of the options.
   */
  async *records(
    filter?: ArchiveFilter,
    given: ListOptions | ListOptions['onUnreadable'] = {},
  ): AsyncGenerator<ArchiveRecord> {
    const options = typeof given === 'function' ? { onUnreadable: given } : given;
    checkOptions('archive.records', options, listRules);
    const { onUnreadable = rethrow } = options;
    const checked = checkFilter('archive.records', filter);
    const entries = search(this.store, checked, { ...options, onUnreadable });
    const limits = { ...MESSAGES_AT_ONCE, count: FIRST_BATCH };
    for await (const batch of batches<StoredEntry>(entries, limits)) {
      limits.count = MESSAGES_AT_ONCE.count;
      for (const reading of await this.store.readAll(batch)) {
        if (reading instanceof UnreadableRecordError) onUnreadable(reading);
        else if (reading) yield recordOf(reading);
      }
    }
  }

  /** Counts by status, source, cause and time. */
  async stats(filter?: ArchiveFilter, options: StatsOptions = {}): Promise<ArchiveStats> {
    checkOptions('archive.stats', options, { ...searchRules, onProgress: is.function });
    const counter = new StatsCounter(options.onProgress);
    const entries = search(this.store, checkFilter('archive.stats', filter), {
      signal: options.signal,
      onScan(count) {
        counter.scanned(count);
        options.onScan?.(count);
      },
      onUnreadable(error) {
        countPassed(counter.passed, error);
        options.onUnreadable?.(error);
      },
    });
    for await (const entry of entries) counter.add(entry);
    return counter.result();
  }

  /** How many of a source's records are still `archived`, counting no further than `limit`. */
  async countUnresolved(source: string, limit: number): Promise<number> {
    const owner = 'archive.countUnresolved';
    const rules = { source: is.required(is.text), limit: is.required(is.integer(1)) };
    checkOptions(owner, { source, limit }, rules);
    const filter = checkFilter(owner, { source, status: 'archived' });
    let count = 0;
    // A damaged row waits for someone too.
    const options = { pageSize: limit, onUnreadable: () => count++ };
    const entries = search(this.store, filter, options);
    while (count < limit && !(await entries.next()).done) count++;
    await entries.return(undefined);
    return Math.min(count, limit);
  }

  /** @internal */
  unexpectedHosts(filter: ArchiveFilter, namespace?: string): Promise<string[]> {
    return unexpectedHosts(this.store, checkFilter('archive', filter), namespace);
  }

  /** Streams who replayed, discarded or erased what, newest first. `after` is a run's id. */
  async *runs(options: RunListOptions = {}): AsyncGenerator<Run> {
    checkOptions('archive.runs', options, { after: is.text, onUnreadable: is.function });
    yield* this.store.runs.list(options.after, options.onUnreadable);
  }

  /** Rejects with `RunNotFoundError` if there is none with this id. */
  async run(id: string): Promise<Run> {
    if (!is.text.accepts(id)) throw optionError('archive.run', 'id', is.text.must, id);
    const run = await this.store.runs.get(id);
    if (run) return run;
    throw new RunNotFoundError(`The archive has no run "${safeText(id, 100)}".`);
  }

  /** Marks `archived` records as discarded, but for those being replayed. Gives how many. */
  discard(options: DiscardOptions): Promise<number> {
    return discard(this.store, options);
  }

  /** Deletes old records that were replayed or discarded. Gives how many. */
  prune(options: PruneOptions): Promise<number> {
    return prune(this.store, options);
  }

  /** Deletes records for good, with their edits and their steps' results. It is safe to interrupt and repeat. */
  erase(options: EraseOptions): Promise<EraseResult> {
    return erase(this.store, options);
  }
}

export const isArchive = is.rule(
  'an archive from tableArchive() or memoryArchive()',
  (value) => typeof (value as Archive | null)?.store?.insert === 'function',
);
