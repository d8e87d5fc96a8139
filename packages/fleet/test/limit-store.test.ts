import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';

import { TableClient } from '@azure/data-tables';
import { tableLimitStore } from '@holdfast/fleet';
import { rateLimit } from '@holdfast/policies';
import { eventually, memoryLogger, startAzurite, startTableProxy } from '@holdfast/test-support';

import { startVirtualTime } from '../../testing/src/virtual-time';
import fixture from './fixtures/limit-format-1.json';
import { mostWithin } from './limited-fleet';

let azurite;
const limiters = [];
beforeAll(async () => (azurite = await startAzurite()));
afterEach(() => limiters.splice(0).forEach((limiter) => limiter.retire()));
afterAll(() => azurite.close());

async function tableWith(tableName, row) {
  const options = { allowInsecureConnection: true };
  const table = TableClient.fromConnectionString(azurite.connectionString, tableName, options);
  await table.createTable();
  await table.createEntity(row);
  return () => table.getEntity(row.partitionKey, row.rowKey);
}

/** How many of a burst of calls start at once. */
async function burst(tableName, connection = azurite.connectionString) {
  const { logger, lines } = memoryLogger();
  const store = tableLimitStore({ connection, tableName, logger, timeoutMs: 20_000 });
  const limiter = rateLimit({ name: 'vendor', limit: 100, perMs: 1_000, maxWaitMs: 0, store });
  limiters.push(limiter);
  const calls = Array.from({ length: 100 }, () => limiter.execute(() => {}));
  const started = (await Promise.allSettled(calls)).filter(({ status }) => status === 'fulfilled');
  return { started: started.length, lines };
}

test('a row of format 1 is read and written: the lapsed lease goes, and the live one stands', async () => {
  const read = await tableWith('formatone', fixture);
  expect(await burst('formatone')).toEqual({ started: 91, lines: [] });
  const row = await read();
  expect(row).toMatchObject({ format: 1, name: fixture.name });
  expect(JSON.parse(row.holders)).toEqual([
    { id: 'Tm9_aW1l', share: 7, used: 7, demand: 10, renewedAt: expect.any(Number) },
    { id: expect.any(String), share: 91, used: 0, demand: 100 },
  ]);
});

test('a row of a later format is neither obeyed nor overwritten', async () => {
  const read = await tableWith('newer', { ...fixture, format: 2 });
  const { started, lines } = await burst('newer');
  expect(started).toBe(5);
  expect(lines).toMatchObject([{ error: { message: expect.stringContaining('it has format 2') } }]);
  expect(await read()).toMatchObject({ format: 2 });
});

test.each([
  ['damaged', { holders: '[{"id":"a","share":-5,"used":0,"demand":1}]' }, 'not a list of leases'],
  ['garbled', { holders: '{' }, 'not a list of leases'],
  ['mislabelled', { format: 'x' }, 'it has format x'],
])('a %s row is replaced, with a warning', async (tableName, columns, problem) => {
  const read = await tableWith(tableName, { ...fixture, ...columns });
  const { started, lines } = await burst(tableName);
  expect(started).toBe(100);
  expect(lines).toMatchObject([{ error: { message: expect.stringContaining(problem) } }]);
  const { format, holders } = await read();
  expect([format, JSON.parse(holders)]).toMatchObject([1, [{ share: 100 }]]);
});

test('with the table down, a new instance takes a small share', async () => {
  const proxy = await startTableProxy(azurite.connectionString);
  proxy.goDown();
  const result = await burst('down', proxy.connectionString).finally(() => proxy.close());
  expect(result).toMatchObject({ started: 5, lines: [{ level: 'warn', share: 5 }] });
});

test('a limiter that outlives one virtual time keeps its share in the next', async () => {
  const store = tableLimitStore({ connection: azurite.connectionString, tableName: 'outlives' });
  const limiter = rateLimit({ name: 'vendor', limit: 100, perMs: 1_000, store });
  limiters.push(limiter);
  for (const skippedMs of [0, 60_000]) {
    const time = startVirtualTime();
    try {
      await time.advance(skippedMs);
      const call = limiter.execute(() => 'started').catch((error) => error);
      await time.advance(6_000);
      expect(await call).toBe('started');
    } finally {
      time.stop();
    }
  }
}, 60_000);

test('bad options are refused at construction', () => {
  expect(() => tableLimitStore({})).toThrow(/^tableLimitStore: connection must be/);
  const connection = azurite.connectionString;
  expect(() => tableLimitStore({ connection, timeoutMs: 0 })).toThrow(/timeoutMs must be/);
});

test('processes never exceed the quota together, and one that is done exits by itself', async () => {
  const instances = [Infinity, Infinity, 25].map((calls) => {
    const env = { TABLES: azurite.connectionString, CALLS: String(calls) };
    const script = path.join(__dirname, 'limited-instance.js');
    const child = spawn(process.execPath, [script], { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const starts = [];
    createInterface(child.stdout).on('line', (line) => starts.push(Number(line)));
    return { child, starts, closed: once(child, 'close') };
  });
  try {
    expect(await instances[2].closed).toEqual([0, null]);
    await eventually(() => {
      for (const { starts } of instances) expect(starts.length).toBeGreaterThanOrEqual(25);
    }, 60_000);
  } finally {
    for (const { child } of instances) child.kill('SIGKILL');
    await Promise.all(instances.map(({ closed }) => closed));
  }
  const all = instances.flatMap(({ starts }) => starts).sort((a, b) => a - b);
  expect(mostWithin(all, 1_000)).toBeLessThanOrEqual(30);
}, 120_000);
