import { checkOptions, is, OptionError } from '@holdfast/core';
import { handlerRules, type Inbox } from '@holdfast/recovery';
import { decodeMessage } from '@holdfast/service-bus';

import { batches, mapFewAtOnce, MESSAGES_AT_ONCE } from '../batches';
import { stepsIdsIn } from '../dead-letter';
import { recordRun } from '../runs/recorder';
import { bulkRules, inBulk, type BulkOptions } from './bulk';
import { checkFilter, listOf, type ArchiveFilter } from './filter';
import { requireOneOrigin } from './origins';
import { isClaimed, UnreadableRecordError } from './record';
import { countPassed, type PassedOver } from './stats';
import type { RecordStore, StoredEntry } from './store';

/** The options of `archive.erase`. */
export interface EraseOptions extends BulkOptions {
  /** Which records, of any status. It must name some: an empty filter is refused. */
  filter: ArchiveFilter;
  /** Kept with the run, but for any value of the filter that it repeats. */
  why: string;
  /** The handlers' inbox, whose results are erased too, or `false` if no handler uses `once`. */
  inbox: Inbox | false;
  /** Only counts. Default false. */
  dryRun?: boolean;
}

/** What `archive.erase` gives. It has not looked in any queue, where more of the same may wait. */
export interface EraseResult extends PassedOver {
  matched: number;
  erased: number;
  /** Left for another run, because a replay is sending them or one of their steps is running. */
  busy: number;
  /** The steps whose results were erased from the inbox. */
  steps: number;
  /** The sources of the records that matched. */
  sources: string[];
  /** Absent for a dry run. */
  runId?: string;
}

type Totals = Omit<EraseResult, 'sources' | 'runId'>;

const rules = {
  ...bulkRules,
  filter: is.required(is.object),
  why: is.required(is.text),
  // Only a record leads to its steps, so a forgotten inbox cannot be made up for later.
  inbox: is.required(
    is.either(
      handlerRules.inbox,
      is.rule('false if no handler uses once', (value) => value === false),
    ),
  ),
  dryRun: is.boolean,
};

/** People write "request from zoe@example.com", and the run would then keep what was erased. */
function withoutValuesOf(filter: ArchiveFilter, why: string): string {
  const { where = {}, containing, errorText, messageId, correlationId, id, reason } = filter;
  const values = [...Object.values(where), containing, errorText, messageId, correlationId];
  const patterns = [...values, ...listOf(id), ...listOf(reason)]
    .flatMap((value) => value?.trim().normalize() || [])
    .sort((one, other) => other.length - one.length)
    .map((value) => value.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (patterns.length === 0) return why;
  return why.normalize().replace(new RegExp(patterns.join('|'), 'giu'), '***');
}

/** Erases the steps' results, and gives the entries that may now go. */
async function eraseSteps(
  store: RecordStore,
  inbox: Inbox,
  entries: StoredEntry[],
  { totals, onUnreadable }: { totals: Totals; onUnreadable(error: UnreadableRecordError): void },
): Promise<StoredEntry[]> {
  const running = new Set<StoredEntry>();
  for await (const batch of batches<StoredEntry>(entries, MESSAGES_AT_ONCE)) {
    const readings = await store.readAll(batch);
    await mapFewAtOnce([...batch.entries()], async ([index, entry]) => {
      const reading = readings[index];
      if (reading instanceof UnreadableRecordError) {
        const message = `${reading.message} Its steps in the inbox could not be looked up.`;
        onUnreadable(new UnreadableRecordError(message));
      } else if (reading) {
        for (const stepsId of stepsIdsIn(decodeMessage(reading.bytes), entry)) {
          const steps = await inbox.erase(stepsId);
          totals.steps += steps.erased;
          if (steps.running > 0) running.add(entry);
        }
      }
    });
  }
  totals.busy += running.size;
  return entries.filter((entry) => !running.has(entry));
}

/**
 * Only a record's message leads to its steps, so they go first. A record then goes in one
 * transaction. Wherever a run is cut short, the same filter finds what is left.
 */
export async function erase(store: RecordStore, options: EraseOptions): Promise<EraseResult> {
  checkOptions('archive.erase', options, rules);
  const { inbox, dryRun, by, signal } = options;
  const filter = checkFilter('archive.erase', options.filter);
  const { asOf, ignoreArchivedAt, ...criteria } = filter;
  const names = Object.entries(criteria).flatMap(([name, value]) => (value ? name : []));
  if (names.length === 0)
    throw new OptionError('archive.erase: filter must say which records, but is empty.');
  await requireOneOrigin('archive.erase', store, filter);

  const totals = { matched: 0, erased: 0, busy: 0, steps: 0, unreadable: 0, unsearched: 0 };
  function onUnreadable(error: UnreadableRecordError): void {
    countPassed(totals, error);
    options.onUnreadable?.(error);
  }

  async function eraseAll(sources: Set<string>): Promise<EraseResult> {
    await inBulk(store, filter, { ...options, onUnreadable }, async (entries) => {
      totals.matched += entries.length;
      for (const { source } of entries) sources.add(source);
      if (dryRun) return entries.length;
      let free = entries.filter((entry) => !isClaimed(entry, Date.now()));
      totals.busy += entries.length - free.length;
      if (inbox) free = await eraseSteps(store, inbox, free, { totals, onUnreadable });
      const count = await store.remove(free);
      totals.erased += count;
      return count;
    });
    return { ...totals, sources: [...sources] };
  }

  if (dryRun) return eraseAll(new Set());
  const scope = Object.fromEntries(names.map((name) => [name, '(not kept)']));
  const why = withoutValuesOf(filter, options.why);
  return recordRun(
    store,
    { kind: 'erase', filter: scope, sources: [], why, by, signal },
    async (run) => {
      run.totals = totals;
      return { ...(await eraseAll(run.sources)), runId: run.id };
    },
  );
}
