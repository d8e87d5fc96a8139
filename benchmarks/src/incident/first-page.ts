import assert from 'node:assert';

import { TableClient } from '@azure/data-tables';
import { startAzurite } from '@holdfast/test-support/azurite';
import { memoryArchive, tableArchive, type Archive } from 'holdfast/dlq';

import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { fill, scaled } from './filled-archive';

const FEW = 1_000;
const MANY = scaled(100_000);
const PAGE = 50;
const ROUNDS = 9;
const TIME = { unit: 'ms', better: 'lower' } as const;

async function firstPage(archive: Archive, source: string): Promise<void> {
  const ids: string[] = [];
  for await (const { id } of archive.list({ source })) if (ids.push(id) === PAGE) break;
  assert.equal(ids.length, PAGE);
}

async function firstFigures(archive: Archive, source: string): Promise<void> {
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(archive.stats({ source }, options), { name: 'AbortError' });
}

const JOBS = { 'First page of a list': firstPage, 'First figures of stats': firstFigures };

const timed = (work: () => Promise<unknown>) => async (): Promise<number> => {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
};

async function bySize(
  where: string,
  broker: BrokerProcess,
  [small, large]: [Archive, Archive],
): Promise<{ rows: Row[]; source: string }> {
  const [smallSource, source] = [await fill(small, broker, FEW), await fill(large, broker, MANY)];
  const rows: Row[] = [];
  for (const [name, job] of Object.entries(JOBS)) {
    const { few, many } = await interleaved(ROUNDS, {
      few: timed(() => job(small, smallSource)),
      many: timed(() => job(large, source)),
    });
    rows.push({
      ...TIME,
      name: `${name}, ${MANY.toLocaleString('en-US')} records ${where}`,
      ours: many,
      peer: { name: 'with 1,000', value: few },
      target: 0.5,
    });
  }
  return { rows, source };
}

/** Azurite reads its whole table for every request, so one bare request is the least that a page can take. */
async function besideOneRequest(
  archive: Archive,
  table: TableClient,
  source: string,
): Promise<Row> {
  const filter = `PartitionKey eq '${source}' and RowKey ge 'e_' and RowKey lt 'e_~'`;
  const rows = (): ReturnType<TableClient['listEntities']> =>
    table.listEntities({ queryOptions: { filter, select: ['RowKey'] } });
  const { ours, bare } = await interleaved(ROUNDS, {
    ours: timed(() => firstPage(archive, source)),
    bare: timed(() => rows().byPage({ maxPageSize: PAGE }).next()),
  });
  return {
    ...TIME,
    name: `First page of a list, ${MANY.toLocaleString('en-US')} records in Azurite`,
    ours,
    peer: { name: `one bare query for ${PAGE} keys`, value: bare },
  };
}

export async function firstPageRows(): Promise<Row[]> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  const { connectionString: connection } = azurite;
  const small = tableArchive({ connection, tableName: 'small' });
  const large = tableArchive({ connection, tableName: 'large' });
  const table = TableClient.fromConnectionString(connection, 'large', {
    allowInsecureConnection: true,
  });
  try {
    const inMemory = await bySize('in memory', broker, [memoryArchive(), memoryArchive()]);
    const { rows, source } = await bySize('in Azurite', broker, [small, large]);
    return [...inMemory.rows, ...rows, await besideOneRequest(large, table, source)];
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}
