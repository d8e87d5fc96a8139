// Acting on every record that a filter matches: what discard, prune and erase share.
import { is, notify, type Rules } from '@holdfast/core';

import { batches } from '../batches';
import { runRules } from '../runs/recorder';
import type { RunOptions } from '../runs/run';
import type { ArchiveFilter } from './filter';
import { search, type SearchOptions } from './search';
import type { RecordStore, StoredEntry } from './store';

/** What `discard`, `prune` and `erase` share. */
export interface BulkOptions extends Pick<SearchOptions, 'onUnreadable'>, Pick<RunOptions, 'by'> {
  /** Stops it after the batch in hand. */
  signal?: AbortSignal;
  /** Called with the number done so far. */
  onProgress?: (count: number) => void;
}

export const bulkRules: Rules<BulkOptions> = {
  signal: is.signal,
  onProgress: is.function,
  onUnreadable: is.function,
  by: runRules.by,
};

const BATCH = { count: 200 };

/** Adds up what `work` gives for each batch. An abort resolves with the count so far. */
export async function inBulk(
  store: RecordStore,
  filter: ArchiveFilter,
  { signal, onProgress, onUnreadable }: BulkOptions,
  work: (entries: StoredEntry[]) => Promise<number>,
): Promise<number> {
  let count = 0;
  try {
    for await (const batch of batches(search(store, filter, { signal, onUnreadable }), BATCH)) {
      if (signal?.aborted) break;
      count += await work(batch);
      if (onProgress) notify(onProgress, count);
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  return count;
}
