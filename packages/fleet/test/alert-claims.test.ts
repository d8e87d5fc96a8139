import { tableClient } from '@holdfast/connections';
import { tableAlertClaims } from '@holdfast/fleet';
import { manualClock } from '@holdfast/rehearsal';
import { fc, startAzurite, type Azurite } from '@holdfast/test-support';

const HOUR = 3_600_000;

let azurite: Azurite;
let tables = 0;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite.close());

function fleetOf(size: number) {
  const clock = manualClock();
  const options = { connection: azurite.connectionString, tableName: `claims${++tables}`, clock };
  const instances = Array.from({ length: size }, () => tableAlertClaims(options));
  const winners = async <T>(claim: (claims: (typeof instances)[number]) => Promise<T>) =>
    (await Promise.all(instances.map(claim))).filter(Boolean);
  return { clock, winners, table: tableClient(options.connection, options.tableName) };
}

test('one of many instances announces, reminds of and resolves an incident', async () => {
  const { clock, winners } = fleetOf(6);
  const since = new Date(clock.now());
  const raise = () => winners((claims) => claims.raise('dead-letters:orders', HOUR));
  const resolve = () => winners((claims) => claims.resolve('dead-letters:orders', 60_000));

  expect(await resolve()).toEqual([]);
  expect(await raise()).toEqual([{ status: 'firing', since }]);
  await clock.advance(HOUR - 1);
  expect(await raise()).toEqual([]);
  expect(await resolve()).toEqual([]);
  await clock.advance(1);
  expect(await raise()).toEqual([{ status: 'reminder', since }]);
  await clock.advance(60_000);
  expect(await resolve()).toEqual([{ since }]);
  expect(await raise()).toEqual([{ status: 'firing', since: new Date(clock.now()) }]);
});

test('any text is a key of its own', async () => {
  const { winners } = fleetOf(1);
  for (const key of ["a/b\\c#d?e'f%20", 'Orders', 'orders', '注文\n', 'x'.repeat(40_000)]) {
    expect(await winners((claims) => claims.raise(key, HOUR))).toHaveLength(1);
    expect(await winners((claims) => claims.raise(key, HOUR))).toHaveLength(0);
  }
});

test('a row of a later format is refused and left alone', async () => {
  const { winners, table } = fleetOf(1);
  await winners((claims) => claims.raise('orders', HOUR));
  const { value: row } = await table.listEntities().next();
  await table.updateEntity({ partitionKey: row.partitionKey, rowKey: row.rowKey, format: 2 });

  await expect(winners((claims) => claims.raise('orders', 0))).rejects.toThrow('it has format 2');
  expect(await table.getEntity(row.partitionKey, row.rowKey)).toMatchObject({ format: 2 });
});

test('a damaged row is replaced by the next alert', async () => {
  const { winners, table } = fleetOf(1);
  const raise = () => winners((claims) => claims.raise('orders', 0));
  await raise();
  const { value: row } = await table.listEntities().next();
  const column = fc.constantFrom('since', 'announcedAt', 'raisedAt');
  const value = fc.oneof(fc.string(), fc.boolean(), fc.integer(), fc.constant(undefined));
  await fc.assert(
    fc.asyncProperty(column, value, async (name, damaged) => {
      await table.upsertEntity({ ...row, [name]: damaged }, 'Replace');
      expect(await raise()).toHaveLength(1);
      const [{ status, since }] = await raise();
      expect([status, Number.isNaN(+since)]).toEqual(['reminder', false]);
    }),
    { seed: 7, numRuns: 25 },
  );
});

test('a table name that Azure would refuse is refused at once', () => {
  expect(() =>
    tableAlertClaims({ connection: azurite.connectionString, tableName: 'my-alerts' }),
  ).toThrow('tableName must be 3 to 63 letters and digits');
});
