import { checkOptions, is, safeText } from '@holdfast/core';

import { recordRun } from '../runs/recorder';
import { bulkRules, inBulk, type BulkOptions } from './bulk';
import { checkFilter, type ArchiveFilter } from './filter';
import { requireOneOrigin } from './origins';
import { isClaimed } from './record';
import type { RecordStore } from './store';

/** The options of `archive.discard`. */
export interface DiscardOptions extends BulkOptions {
  filter: ArchiveFilter;
  /** Why, for whoever reads the record or the run later. */
  reason: string;
}

const MAX_DISCARD_REASON = 1_024;

export const discardText = (reason: string): string => safeText(reason, MAX_DISCARD_REASON);

export async function discard(store: RecordStore, options: DiscardOptions): Promise<number> {
  const rules = { ...bulkRules, filter: is.required(is.object), reason: is.required(is.text) };
  checkOptions('archive.discard', options, rules);
  const { reason: why, by, signal } = options;
  const given = checkFilter('archive.discard', options.filter);
  const filter = { ...given, status: given.status ?? 'archived' };
  await requireOneOrigin('archive.discard', store, filter);
  return recordRun(store, { kind: 'discard', filter, why, by, signal }, (run) => {
    const totals = (run.totals = { discarded: 0 });
    return inBulk(store, filter, options, async (entries) => {
      const discardedAt = new Date();
      const waiting = entries.filter(
        (entry) => entry.status === 'archived' && !isClaimed(entry, discardedAt.getTime()),
      );
      const change = { status: 'discarded', discardReason: discardText(why), discardedAt } as const;
      const { length } = await store.update(waiting, (entry) => ({
        ...change,
        ...run.stamp(entry),
      }));
      totals.discarded += length;
      return length;
    });
  });
}
