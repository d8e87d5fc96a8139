import { checkOptions, is } from '@holdfast/core';

import { recordRun, runRules } from '../runs/recorder';
import type { RunOptions } from '../runs/run';
import { bulkRules, inBulk, type BulkOptions } from './bulk';
import { checkFilter, deadLetteredBy, isTime, type ArchiveFilter } from './filter';
import { requireOneOrigin } from './origins';
import { isClaimed } from './record';
import type { RecordStore, StoredEntry } from './store';

/** The options of `archive.prune`. */
export interface PruneOptions
  extends BulkOptions, RunOptions, Pick<ArchiveFilter, 'source' | 'host' | 'asOf'> {
  /** Records dead-lettered before this time. Where that time is not known, archived before it. */
  before: Date;
  /** Also deletes records that nobody has dealt with, whose messages are then gone. Default false. */
  includeArchived?: boolean;
  /** Only counts. Default false. */
  dryRun?: boolean;
}

// Younger rows may belong to a record that is being written.
const LEFTOVER_AGE_MS = 86_400_000;

export async function prune(store: RecordStore, options: PruneOptions): Promise<number> {
  checkOptions('archive.prune', options, {
    ...bulkRules,
    ...runRules,
    before: is.required(isTime),
    source: is.text,
    host: is.either(is.text, is.listOf(is.text)),
    asOf: isTime,
    includeArchived: is.boolean,
    dryRun: is.boolean,
  });
  const { before, source, host, asOf, why, by, signal } = options;
  const filter = checkFilter('archive.prune', {
    source,
    host,
    until: before,
    status: options.includeArchived ? undefined : ['replayed', 'discarded'],
    asOf,
  });
  if (options.includeArchived) await requireOneOrigin('archive.prune', store, filter);
  // A message that was enqueued long ago may have been dead-lettered only just now.
  const due = (entries: StoredEntry[]): StoredEntry[] =>
    entries.filter((entry) => deadLetteredBy(entry) < before && !isClaimed(entry, Date.now()));
  if (options.dryRun) return inBulk(store, filter, options, async (entries) => due(entries).length);

  return recordRun(store, { kind: 'prune', filter, why, by, signal }, async (run) => {
    const totals = (run.totals = { deleted: 0 });
    await inBulk(store, filter, options, async (entries) => {
      const old = due(entries);
      for (const entry of old) run.sources.add(entry.source);
      const count = await store.remove(old);
      totals.deleted += count;
      return count;
    });
    if (!signal?.aborted) await store.sweep(filter.source, new Date(Date.now() - LEFTOVER_AGE_MS));
    return totals.deleted;
  });
}
