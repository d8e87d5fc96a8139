import { checkOptions, is, optionError, safeText } from '@holdfast/core';
import { handlerRules, type Inbox, type StepSummary } from '@holdfast/recovery';
import { decodeMessage } from '@holdfast/service-bus';

import { BATCH_BYTES, batches, mapFewAtOnce } from '../batches';
import { senderView, stepsIdIn } from '../dead-letter';
import { RunNotFoundError, type Run, type RunListOptions } from '../runs/run';
import { checkFilter, isTime, listOf, matches, type ArchiveFilter } from './filter';
import {
  isClaimed,
  RecordNotFoundError,
  UnreadableRecordError,
  type ArchiveEntry,
  type ArchiveRecord,
} from './record';
import { summarize, type ArchiveStats } from './stats';
import type { RecordStore, StoredEntry, StoredRecord } from './store';

/** What `discard` and `prune` share. */
export interface BulkOptions {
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

const bulkRules = { signal: is.signal, onProgress: is.function };
const BULK_BATCH = { count: 200 };
const MAX_DISCARD_REASON = 1_024;
// Younger rows may belong to a record that is being written.
const LEFTOVER_AGE_MS = 86_400_000;

const withoutEtag = ({ etag, ...entry }: StoredEntry): ArchiveEntry => entry;

const recordOf = ({ entry, bytes }: StoredRecord): ArchiveRecord => ({
  ...withoutEtag(entry),
  message: senderView(decodeMessage(bytes), entry),
});

export const discardText = (reason: string): string => safeText(reason, MAX_DISCARD_REASON);

/** The entries that match a checked filter. */
export async function* search(
  store: RecordStore,
  filter: ArchiveFilter,
  pageSize?: number,
): AsyncGenerator<StoredEntry> {
  const entries = filter.id
    ? await mapFewAtOnce([...new Set(listOf(filter.id))], (id) => store.find(id))
    : store.scan(filter, pageSize);
  for await (const entry of entries) if (entry && matches(entry, filter)) yield entry;
}

/** Dead letters, kept whole. Make one with `tableArchive` or `memoryArchive`. */
export class Archive {
  /** @internal */
  readonly store: RecordStore;

  /** @internal */
  constructor(store: RecordStore) {
    this.store = store;
  }

  /** Streams entries by source, oldest first. It fetches no message. */
  async *list(filter?: ArchiveFilter): AsyncGenerator<ArchiveEntry> {
    const checked = checkFilter('archive.list', filter);
    for await (const entry of search(this.store, checked)) yield withoutEtag(entry);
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
    if (!is.text.accepts(id)) throw optionError(owner, 'id', is.text.must, id);
    const stored = await this.store.read(id);
    if (stored) return stored;
    throw new RecordNotFoundError(`The archive has no record "${safeText(id, 400)}".`);
  }

  /** As `list`, with messages. An unreadable record ends the stream, unless `onUnreadable` is given. */
  async *records(
    filter?: ArchiveFilter,
    onUnreadable?: (error: UnreadableRecordError) => void,
  ): AsyncGenerator<ArchiveRecord> {
    const entries = search(this.store, checkFilter('archive.records', filter));
    const weight = { max: BATCH_BYTES, of: (entry: StoredEntry) => entry.sizeBytes };
    for await (const batch of batches(entries, { count: 250, weight })) {
      for (const reading of await this.store.readAll(batch)) {
        if (reading instanceof UnreadableRecordError) {
          if (!onUnreadable) throw reading;
          onUnreadable(reading);
        } else if (reading) {
          yield recordOf(reading);
        }
      }
    }
  }

  /** Counts by status, source, cause and time. It fetches no message. */
  async stats(filter?: ArchiveFilter): Promise<ArchiveStats> {
    return summarize(search(this.store, checkFilter('archive.stats', filter)));
  }

  /** How many of a source's records are still `archived`, counting no further than `limit`. */
  async countUnresolved(source: string, limit: number): Promise<number> {
    const owner = 'archive.countUnresolved';
    const rules = { source: is.required(is.text), limit: is.required(is.integer(1)) };
    checkOptions(owner, { source, limit }, rules);
    const filter = checkFilter(owner, { source, status: 'archived' });
    const entries = search(this.store, filter, limit);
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
    if (options.dryRun) return this.inBulk(filter, options, async ({ length }) => length);
    const count = await this.inBulk(filter, options, (entries) => this.store.remove(entries));
    if (!options.signal?.aborted)
      await this.store.sweep(filter.source, new Date(Date.now() - LEFTOVER_AGE_MS));
    return count;
  }

  private async inBulk(
    filter: ArchiveFilter,
    { signal, onProgress }: BulkOptions,
    work: (entries: StoredEntry[]) => Promise<number>,
  ): Promise<number> {
    let count = 0;
    for await (const batch of batches(search(this.store, filter), BULK_BATCH)) {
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
