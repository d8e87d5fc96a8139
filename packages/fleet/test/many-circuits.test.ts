import { tableClient } from '@holdfast/connections';
import { CircuitAdmin, tableCircuitStore } from '@holdfast/fleet';
import { circuitBreaker, keyed } from '@holdfast/policies';
import {
  answerError,
  eventually,
  memoryLogger,
  startAzurite,
  startTableProxy,
  type Azurite,
} from '@holdfast/test-support';

const { signal } = new AbortController();

let azurite: Azurite;
let proxy;
let tables = 0;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite.close());
beforeEach(async () => (proxy = await startTableProxy(azurite.connectionString)));
afterEach(() => proxy.close());

function setUp(refreshMs = 200) {
  const tableName = `many${++tables}`;
  const { logger, lines } = memoryLogger();
  const connection = proxy.connectionString;
  const store = tableCircuitStore({ connection, tableName, logger, refreshMs, timeoutMs: 20_000 });
  return {
    store,
    lines,
    tenants: keyed((key) => circuitBreaker({ name: `tenant-${key}`, store })),
    admin: new CircuitAdmin({ connection: azurite.connectionString, tableName }),
    table: tableClient(azurite.connectionString, tableName),
  };
}

test('1,000 keys follow an operator with one query a refresh, from before the table exists', async () => {
  const { tenants, admin, lines } = setUp();
  const startedAt = performance.now();
  const keys = Array.from({ length: 1_000 }, (_, key) => key);
  const unclosed = () => keys.filter((key) => tenants.get(key).state !== 'closed');
  await Promise.all(keys.map((key) => tenants.get(key).execute(() => 'ok')));

  await admin.isolate('tenant-7');
  await eventually(() => expect(unclosed()).toEqual([7]));
  await admin.isolate('tenant-999');
  await admin.reset('tenant-7');
  await eventually(() => expect(unclosed()).toEqual([999]));

  const refreshes = (performance.now() - startedAt) / 200;
  expect(proxy.requests.length).toBeLessThanOrEqual(refreshes + 2);
  expect(proxy.requests.at(-1).filter).toMatch(/^PartitionKey eq 'circuit' and Timestamp ge /);
  expect([lines, proxy.violations]).toEqual([[], []]);
});

test('a damaged row troubles only its own breaker', async () => {
  const { tenants, admin, table, lines } = setUp();
  await admin.isolate('tenant-0');
  const { partitionKey, rowKey } = (await table.listEntities().next()).value;
  await table.updateEntity({ partitionKey, rowKey, format: 2 });
  await admin.isolate('tenant-1');

  const calls = [0, 1, 2, 3].map((key) =>
    tenants
      .get(key)
      .execute(() => 'ok')
      .catch(({ name }) => name),
  );
  expect(await Promise.all(calls)).toEqual(['ok', 'CircuitOpenError', 'ok', 'ok']);
  expect(lines).toMatchObject([{ circuit: 'tenant-0', error: { type: 'UnreadableRowError' } }]);
});

test('a listing that is cut short goes on at its next page, and then catches up', async () => {
  const { store, admin, table } = setUp();
  await admin.isolate('payments');
  // Their keys sort after any hash, so the circuit is on the first page.
  for (let batch = 0; batch < 10; batch++) {
    const rowAt = (_, row) => ['create', { partitionKey: 'circuit', rowKey: `z${batch}-${row}` }];
    await table.submitTransaction(Array.from({ length: 100 }, rowAt));
  }
  const isLaterPage = ({ query }) => query.has('NextRowKey');
  proxy.intercept = (request, response) =>
    isLaterPage(request) && answerError(response, 503, 'ServerBusy');
  await expect(store.readAll(signal)).rejects.toThrow();
  proxy.comeBack();
  proxy.requests.length = 0;
  await admin.reset('payments');

  expect((await store.readAll(signal)).get('payments').record.state).toBe('closed');
  expect(isLaterPage(proxy.requests[0])).toBe(true);
});

test('a deleted row is missed no longer than until it is read by name, or ten minutes', async () => {
  const { store, admin, table } = setUp();
  await Promise.all([admin.isolate('a'), admin.isolate('b')]);
  await store.readAll(signal);
  for await (const { partitionKey, rowKey } of table.listEntities())
    await table.deleteEntity(partitionKey, rowKey);

  await store.read('a', signal);
  expect((await store.readAll(signal)).get('a')).toBeUndefined();
  const later = jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 600_000);
  const circuits = await store.readAll(signal).finally(() => later.mockRestore());
  expect(circuits.get('b')).toBeUndefined();
});
