// Azurite reads its whole table for every request, which Azure does not. So its own time grows with
// the table, and each growth is given both in all and as holdfast's CPU time.
import assert from 'node:assert';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';
import { tableArchive } from 'holdfast/dlq';

import { startBrokerProcess } from '../harness/broker';
import { inNewProcess } from '../harness/measure';
import type { Row } from '../harness/report';
import { fill, scaled } from './filled-archive';
import type { Cost } from './search-child';

const FEW = scaled(2_000);
const MANY = scaled(20_000);
// Linear growth is a ratio of 1. This leaves room for noise.
const TARGET = 0.8;

type Costs = Record<'search' | 'erase', Cost>;

async function costsAt(count: number): Promise<Costs> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  const { connectionString: connection } = azurite;
  const child = path.join(__dirname, 'search-child.js');
  const run = (job: string): Promise<Cost> =>
    inNewProcess(child, job, connection, 'letters', String(count));
  try {
    await fill(tableArchive({ connection, tableName: 'letters' }), broker, count);
    const costs = { search: await run('search'), erase: await run('erase') };
    assert.deepEqual([costs.search.found, costs.erase.found], [1, count]);
    return costs;
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}

function growth(job: string, few: Cost, many: Cost): Row[] {
  const row = (what: string, unit: string, of: (cost: Cost, count: number) => number): Row => ({
    name: `${job} ${MANY.toLocaleString('en-US')} records by a field: ${what}`,
    unit,
    better: 'lower',
    ours: of(many, MANY),
    peer: { name: `of ${FEW.toLocaleString('en-US')}`, value: of(few, FEW) },
    target: TARGET,
  });
  return [
    row('time, with Azurite', 'µs/record', ({ ms }, count) => (ms * 1_000) / count),
    row('own CPU time', 'µs/record', ({ cpuMs }, count) => (cpuMs * 1_000) / count),
    row('peak live memory', 'MiB', ({ peakBytes }) => peakBytes / 2 ** 20),
  ];
}

export async function searchRows(): Promise<Row[]> {
  const [few, many] = [await costsAt(FEW), await costsAt(MANY)];
  return [
    ...growth('Searching', few.search, many.search),
    ...growth('Erasing', few.erase, many.erase),
  ];
}
