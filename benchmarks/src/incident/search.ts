import assert from 'node:assert';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';
import { tableArchive } from 'holdfast/dlq';

import { startBrokerProcess } from '../harness/broker';
import { inNewProcess } from '../harness/measure';
import type { Row } from '../harness/report';
import { growth, type Cost } from './cost';
import { fill, scaled } from './filled-archive';

const FEW = scaled(2_000);
const MANY = scaled(20_000);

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

export async function searchRows(): Promise<Row[]> {
  const [few, many] = [await costsAt(FEW), await costsAt(MANY)];
  const records = `${MANY.toLocaleString('en-US')} records`;
  return [
    ...growth(`Searching ${records} by a field`, [FEW, few.search], [MANY, many.search]),
    ...growth(`Erasing ${records} by a field`, [FEW, few.erase], [MANY, many.erase]),
  ];
}
