import { circuitBreaker, type CircuitRecord, type CircuitStore } from '@holdfast/circuit-breaker';
import { tableClient } from '@holdfast/connections';
import { systemClock } from '@holdfast/core';
import { CircuitAdmin, tableCircuitStore } from '@holdfast/fleet';
import { memoryCircuitStore } from '@holdfast/rehearsal';
import {
  eventually,
  fc,
  memoryLogger,
  startAzurite,
  startHttpServer,
  type Azurite,
} from '@holdfast/test-support';

import { columnsOf, recordIn } from '../src/circuit-rows';

const { signal } = new AbortController();
const changedAt = Date.UTC(2030, 0, 1);
const closed: CircuitRecord = { state: 'closed', changedAt, changedBy: 'a' };
const open: CircuitRecord = {
  state: 'open',
  changedAt,
  changedBy: 'b',
  openedAt: changedAt - 1,
  until: changedAt + 30_001,
  openings: 2,
  openMs: 30_000.5,
  reservedMs: 60_000,
  cause: "Error: it's\ndown",
};

let azurite: Azurite;
let tables = 0;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite.close());

const newTable = () => ({ connection: azurite.connectionString, tableName: `circuits${++tables}` });

describe.each<[string, () => CircuitStore]>([
  ['Table Storage', () => tableCircuitStore(newTable())],
  ["the rehearsal's store", () => memoryCircuitStore(systemClock)],
])('%s', (_, newStore) => {
  test('keeps a record under any name', async () => {
    const store = newStore();
    for (const name of ['payments', "https://api/v1?a#b'"]) {
      expect(await store.read(name, signal)).toBeUndefined();
      const version = await store.write(name, open, undefined, signal);
      expect(await store.read(name, signal)).toEqual({ record: open, version });
    }
  });

  test('lets one of many writers win, whether creating or replacing', async () => {
    const store = newStore();
    const race = async (record: CircuitRecord, version?: string) => {
      const writes = Array.from({ length: 5 }, () => store.write('a', record, version, signal));
      return (await Promise.all(writes)).filter(Boolean);
    };
    const created = await race(open);
    const replaced = await race(closed, created[0]);

    expect([created.length, replaced.length]).toEqual([1, 1]);
    expect(await store.read('a', signal)).toEqual({ record: closed, version: replaced[0] });
    expect(await store.write('absent', closed, replaced[0], signal)).toBeUndefined();
  });
});

test('a row of format 1 reads as it is documented, whatever columns are added', async () => {
  const options = newTable();
  const table = tableClient(options.connection, options.tableName);
  await table.createTable();
  await table.createEntity({
    partitionKey: 'circuit',
    rowKey: 'df384ae97c77ad3001626aab01f2eb2aad176448109165df1d64c57b7091cd1c',
    format: 1,
    name: 'payments',
    state: 'isolated',
    changedAt: new Date(),
    changedBy: 'operator',
    addedLater: true,
  });
  const breaker = circuitBreaker({
    name: 'payments',
    store: tableCircuitStore({ ...options, timeoutMs: 20_000 }),
  });
  await expect(breaker.execute(() => 'ok')).rejects.toThrow('is isolated');
});

test.each([{ format: 2 }, { state: 'ajar' }, { until: 'soon' }, { openings: -1 }])(
  'a row with %j is neither obeyed nor overwritten, until an operator resets it',
  async (damage) => {
    const options = newTable();
    const { logger, lines } = memoryLogger();
    const store = tableCircuitStore({ ...options, logger, refreshMs: 10, timeoutMs: 20_000 });
    const admin = new CircuitAdmin(options);
    const table = tableClient(options.connection, options.tableName);
    await admin.isolate('payments');
    const { partitionKey, rowKey } = (await table.listEntities().next()).value;
    await table.updateEntity({ partitionKey, rowKey, ...damage });

    const breaker = circuitBreaker({ name: 'payments', store, failureThreshold: 1 });
    await expect(breaker.execute(() => Promise.reject(new Error('Down')))).rejects.toThrow('Down');
    expect(await admin.list()).toMatchObject([{ name: 'payments', state: 'unreadable' }]);
    expect(lines).toMatchObject([{ level: 'warn', error: { type: 'UnreadableRowError' } }]);

    await admin.reset('payments');
    await eventually(() => expect([breaker.state, lines.length]).toEqual([expect.any(String), 2]));
  },
);

test('a table that never answers delays one call, and its key reaches no log', async () => {
  const silent = await startHttpServer(() => {});
  const { logger, lines } = memoryLogger();
  const connection = `AccountName=a;AccountKey=c2VjcmV0;TableEndpoint=${silent.url}/a`;
  const store = tableCircuitStore({ connection, logger, timeoutMs: 200 });
  const breaker = circuitBreaker({ name: 'payments', store });
  try {
    await expect(breaker.execute(() => 'ok')).resolves.toBe('ok');
    const work = jest.fn();
    void breaker.execute(work);
    expect(work).toHaveBeenCalled();
    expect(JSON.stringify(lines)).toContain('did not answer within 200 ms');
    expect(JSON.stringify(lines)).not.toContain('c2VjcmV0');
  } finally {
    await silent.close();
  }
});

test('any row gives a record that can be written again, or a clear error', () => {
  const column = fc.constantFrom('state', 'changedAt', 'openedAt', 'until', 'openings', 'cause');
  const value = fc.oneof(fc.string(), fc.double(), fc.boolean(), fc.date());
  fc.assert(
    fc.property(column, value, (name, damaged) => {
      const row = { ...columnsOf(open), format: 1, name: 'a', etag: '1', [name]: damaged };
      let outcome: unknown;
      try {
        outcome = Object.values(columnsOf(recordIn(row))).some((one) =>
          Number.isNaN(one?.valueOf()),
        );
      } catch (error) {
        outcome = (error as Error).name;
      }
      expect([false, 'UnreadableRowError']).toContain(outcome);
    }),
    { seed: 7 },
  );
});
