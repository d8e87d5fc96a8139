import { checkOptions, is, safeText } from '@holdfast/core';
import { handlerRules, type Inbox, type StepSummary } from '@holdfast/recovery';
import { decodeMessage } from '@holdfast/service-bus';

import { BATCH_BYTES, batches } from '../batches';
import { stepsIdIn } from '../dead-letter';
import { RunNotFoundError, type Run, type RunListOptions } from '../runs/run';
import { checkFilter, deadLetteredBy, isTime, type ArchiveFilter } from './filter';
import {
  isClaimed,
  RecordNotFoundError,
  UnreadableRecordError,
  type ArchiveEntry,
  type ArchiveRecord,
} from './record';
import { fullIdOf, listRules, messageOf, search, searchRules, type ListOptions, type SearchOptions } from './search';
import { countPassed, StatsCounter, type ArchiveStats } from './stats';
import type { RecordStore, StoredEntry, StoredRecord } from './store';

/** The options of `archive.stats`. */
export interface StatsOptions extends SearchOptions {
  /** Called with the figures so far: after the first page, and then five times a second. */
  onProgress?: (soFar: ArchiveStats) => void;
}

/** What `discard`, `prune` and `erase` share. */
export interface BulkOptions extends Pick<SearchOptions, 'onUnreadable'> {
  /** Stops it after the batch in hand. */
  signal?: AbortSignal;
  /** Called with the number done so far. */
  onProgress?: (count: number) => void;
}

/** The options of `archive.discard`. */
export interface DiscardOptions extends BulkOptions {
  filter: ArchiveFilter;
  /** Why, for whoever reads the record later. */
  reason: string;
}

/** The options of `archive.prune`. */
export interface PruneOptions extends BulkOptions, Pick<ArchiveFilter, 'source' | 'asOf'> {
  /** Records dead-lettered before this time. */
  before: Date;
  /** Also deletes records that nobody has dealt with, whose messages are then gone. Default false. */
  includeArchived?: boolean;
  /** Only counts. Default false. */
  dryRun?: boolean;
}

const bulkRules = { signal: is.signal, onProgress: is.function, onUnreadable: is.function };
const BULK_BATCH = { count: 200 };
// The first batch is small, so that it comes at once.
const RECORDS_BATCH = { first: 100, later: 250 };
const MAX_DISCARD_REASON = 1_024;
// Younger rows may belong to a record that is being written.
const LEFTOVER_AGE_MS = 86_400_000;

function rethrow(error: Error): never {
  throw error;
}

const withoutEtag = ({ etag, ...entry }: StoredEntry): ArchiveEntry => entry;

const recordOf = (stored: StoredRecord): ArchiveRecord => ({
  ...withoutEtag(stored.entry),
  message: messageOf(stored),
});

export const discardText = (reason: string): string => safeText(reason, MAX_DISCARD_REASON);

export { search };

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
    return recordOf(await this.require('archive.get', id));
  }

  /** What the inbox knows of the steps that the record's message ran under `once`, oldest first. */
  async steps(id: string, inbox: Inbox): Promise<StepSummary[]> {
    checkOptions('archive.steps', { inbox }, { inbox: is.required(handlerRules.inbox) });
    const { entry, bytes } = await this.require('archive.steps', id);
    return inbox.stepsOf(stepsIdIn(decodeMessage(bytes), entry));
  }

  private async require(owner: string, id: string): Promise<StoredRecord> {
    const stored = await this.store.read(await fullIdOf(owner, this.store, id));
    if (stored) return stored;
    throw new RecordNotFoundError(`The archive has no record "${safeText(id, 400)}".`);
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
    const weight = { max: BATCH_BYTES, of: (entry: StoredEntry) => entry.sizeBytes };
    const limits = { count: RECORDS_BATCH.first, weight };
    for await (const batch of batches(entries, limits)) {
      limits.count = RECORDS_BATCH.later;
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
    const entries = search(this.store, filter, { pageSize: limit });
    let count = 0;
    while (count < limit && !(await entries.next()).done) count++;
    return count;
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
  async discard(options: DiscardOptions): Promise<number> {
    const rules = { ...bulkRules, filter: is.required(is.object), reason: is.required(is.text) };
    checkOptions('archive.discard', options, rules);
    const filter = checkFilter('archive.discard', options.filter);
    const discardReason = discardText(options.reason);
    return this.inBulk({ status: 'archived', ...filter }, options, async (entries) => {
      const waiting = entries.filter(({ status }) => status === 'archived');
      const change = { status: 'discarded', discardReason, discardedAt: new Date() } as const;
      return (await this.store.update(waiting, () => change)).length;
    });
  }

  /** Deletes old records that were replayed or discarded. Gives how many. */
  async prune(options: PruneOptions): Promise<number> {
    checkOptions('archive.prune', options, {
      ...bulkRules,
      before: is.required(isTime),
      source: is.text,
      asOf: isTime,
      includeArchived: is.boolean,
      dryRun: is.boolean,
    });
    const filter = checkFilter('archive.prune', {
      source: options.source,
      until: options.before,
      status: options.includeArchived ? undefined : ['replayed', 'discarded'],
      asOf: options.asOf,
    });
    const count = await this.inBulk(filter, options, async (entries) => {
      // A message that was enqueued long ago may have been dead-lettered only just now.
      const old = entries.filter((entry) => deadLetteredBy(entry) < options.before);
      return options.dryRun ? old.length : this.store.remove(old);
    });
    if (!options.dryRun && !options.signal?.aborted)
      await this.store.sweep(filter.source, new Date(Date.now() - LEFTOVER_AGE_MS));
    return count;
  }

  private async inBulk(
    filter: ArchiveFilter,
    { signal, onProgress, onUnreadable }: BulkOptions,
    work: (entries: StoredEntry[]) => Promise<number>,
  ): Promise<number> {
    let count = 0;
    for await (const batch of batches(search(this.store, filter, { onUnreadable }), BULK_BATCH)) {
      if (signal?.aborted) break;
      count += await work(batch.filter((entry) => !isClaimed(entry, Date.now())));
      onProgress?.(count);
    }
    return count;
  }
}

export const isArchive = is.rule(
  'an archive from tableArchive() or memoryArchive()',
  (value) => typeof (value as Archive | null)?.store?.insert === 'function',
);
