import { isDate } from 'node:util/types';

import { odataLiteral, type Row, type RowKeys, type Table } from '@holdfast/connections';
import { is, safeText } from '@holdfast/core';

import { UnreadableRecordError } from '../archive/record';
import { isRunId, type Run, type RunStore } from './run';

const FORMAT = 1;
const PAGE_SIZE = 100;
// With names of the greatest length, more would not fit in a property.
const MAX_SOURCES = 100;

/** No source's partition has a tilde. */
export const RUNS_PARTITION = '~runs';

const HEX = '0123456789abcdef';

/** Each digit is counted down, so that the newest run has the first key. */
function keysOf(id: string): RowKeys {
  const reversed = id.replace(/[\da-f]/g, (digit) => HEX.charAt(15 - HEX.indexOf(digit)));
  return { partitionKey: RUNS_PARTITION, rowKey: `r_${reversed}` };
}

function rowOf({ sources, hosts, scope, totals, ...run }: Run): Row {
  return {
    ...keysOf(run.id),
    format: FORMAT,
    ...Object.fromEntries(Object.entries(run).filter(([, value]) => value !== undefined)),
    sources: JSON.stringify(sources.length > MAX_SOURCES ? [] : sources),
    hosts: JSON.stringify(hosts),
    scope: JSON.stringify(scope),
    totals: JSON.stringify(totals),
  };
}

function parsed(json: unknown): unknown {
  try {
    return JSON.parse(String(json));
  } catch {
    return undefined;
  }
}

const isTextList = (value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

function runOf(row: Row): Run | UnreadableRecordError {
  const { id, kind, by, why, state, stopReason, target, startedAt, updatedAt } = row;
  const [sources, hosts, scope, totals] = [row.sources, row.hosts, row.scope, row.totals].map(
    parsed,
  );
  const isSound =
    [id, kind, by, state, why ?? '', stopReason ?? '', target ?? ''].every(
      (text) => typeof text === 'string',
    ) &&
    [startedAt, updatedAt].every(isDate) &&
    [sources, hosts, scope].every(isTextList) &&
    is.object.accepts(totals) &&
    Object.values(totals as object).every(Number.isFinite);
  const run = { id, kind, by, why, state, stopReason, target, startedAt, updatedAt };
  if (row.format === FORMAT && isSound) return { ...run, sources, hosts, scope, totals } as Run;
  const problem = row.format === FORMAT ? 'was changed outside holdfast' : 'needs a later holdfast';
  return new UnreadableRecordError(
    `The run in the archive's row "${safeText(row.rowKey, 100)}" ${problem}.`,
  );
}

export function tableRuns(table: Table): RunStore {
  return {
    put: (run) => table.createIfMissing(() => table.put(rowOf(run))),
    async get(id) {
      const row = isRunId(id) ? await table.get(keysOf(id)) : undefined;
      const run = row && runOf(row);
      if (run instanceof UnreadableRecordError) throw run;
      return run;
    },
    async *list(after = '', onUnreadable) {
      const from = odataLiteral(keysOf(after).rowKey);
      const filter = `PartitionKey eq '${RUNS_PARTITION}' and RowKey gt ${from} and RowKey lt 's'`;
      for await (const row of table.query({ filter }, PAGE_SIZE)) {
        const run = runOf(row);
        if (run instanceof UnreadableRecordError) onUnreadable?.(run);
        else yield run;
      }
    },
  };
}
