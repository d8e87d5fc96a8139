import { text } from 'node:stream/consumers';

import { classify } from '@holdfast/classification';
import { tableClient } from '@holdfast/connections';
import { systemClock } from '@holdfast/core';
import { tableInbox } from '@holdfast/inbox';
import { stepsIdOf } from '@holdfast/recovery';
import {
  answerError,
  failureOf,
  hang,
  lostConnection,
  memoryLogger,
  refusedConnection,
  startAzurite,
  startTableProxy,
  type Azurite,
} from '@holdfast/test-support';

import formatOne from './fixtures/format-1.json';

const DAY_MS = 86_400_000;

let azurite: Azurite;
let proxy: Awaited<ReturnType<typeof startTableProxy>>;
let tables = 0;
beforeAll(async () => {
  azurite = await startAzurite();
  proxy = await startTableProxy(azurite.connectionString);
});
afterEach(() => {
  proxy.comeBack();
  expect(proxy.violations).toEqual([]);
});
afterAll(() => Promise.all([proxy.close(), azurite.close()]));

async function newTable() {
  const tableName = `inbox${++tables}`;
  const table = tableClient(azurite.connectionString, tableName);
  await table.createTable();
  const open = (now = Date.now, connection = proxy.connectionString) =>
    tableInbox({
      connection,
      tableName,
      logger: memoryLogger().logger,
      clock: { ...systemClock, now },
    });
  async function rows() {
    const found = [];
    for await (const { etag, timestamp, ...row } of table.listEntities()) found.push(row);
    return found;
  }
  proxy.requests.length = 0;
  return { table, open, rows };
}

const many = <Result>(count: number, step: (key: string) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => step(`order ${index}`)));

test('a lone step takes two requests, and steps at once share transactions', async () => {
  const inbox = (await newTable()).open();
  await inbox.once('alone', () => 1);
  expect(proxy.requests.map(({ method }) => method)).toEqual(['POST', 'PUT']);
  await many(600, (key) => inbox.once(key, () => key));
  expect(proxy.requests.length).toBeLessThan(120);
});

test('duplicates cost two requests each', async () => {
  const inbox = (await newTable()).open();
  const first = await many(200, (key) => inbox.once(key, () => key));
  proxy.requests.length = 0;
  expect(await many(200, (key) => inbox.once(key, hang))).toEqual(first);
  expect(proxy.requests.length).toBeLessThanOrEqual(420);
});

test("the largest results stay within Azure's limits", async () => {
  const { open, rows } = await newTable();
  const inbox = open();
  await many(240, (key) => inbox.once(key, () => '€'.repeat(31_998)));
  expect((await rows()).filter(({ state }) => state === 'finished')).toHaveLength(240);
});

test.each(['running', 'finished'])(
  'the lost answer to a transaction of %s rows costs no step',
  async (state) => {
    const { open, rows } = await newTable();
    const inbox = open();
    let lost = 0;
    proxy.intercept = async ({ isBatch, entities, pass }, response) => {
      if (!isBatch || entities[0].state !== state || lost > 0) return false;
      lost++;
      await text(await pass());
      return response.destroy();
    };
    const work = jest.fn();
    await many(100, (key) => inbox.once(key, work));
    expect(lost).toBe(1);
    expect(work).toHaveBeenCalledTimes(100);
    expect((await rows()).filter((row) => row.state === 'finished')).toHaveLength(100);
  },
);

test('a request that hangs does not hold up its partition', async () => {
  const inbox = (await newTable()).open();
  let resume: (answered: false) => void;
  proxy.intercept = ({ isBatch }) =>
    isBatch && !resume && new Promise((resolve) => (resume = resolve));
  const first = many(100, (key) => inbox.once(key, () => 1));
  await many(100, (key) =>
    new Promise((resolve) => setTimeout(resolve, 50)).then(() =>
      inbox.once(`later ${key}`, () => 1),
    ),
  );
  resume(false);
  await first;
});

test('a refused right blocks the step, and says so', async () => {
  const inbox = (await newTable()).open();
  proxy.intercept = (_request, response) =>
    answerError(response, 403, 'AuthorizationPermissionMismatch');
  const error = await failureOf(inbox.once('charge', hang));
  expect(classify(error).kind).toBe('blocked');
  expect((error as Error).message).toContain('AuthorizationPermissionMismatch');
});

describe('sweeping', () => {
  const inNinetyOneDays = () => Date.now() + 91 * DAY_MS;

  test('takes few requests, and is left to one instance', async () => {
    const { open, rows } = await newTable();
    const inbox = open();
    await many(600, (key) => inbox.once(key, () => 1));
    proxy.requests.length = 0;
    await open(inNinetyOneDays).sweep();
    expect((await rows()).map(({ rowKey }) => rowKey)).toEqual(Array(4).fill('sweep'));
    expect(proxy.requests.length).toBeLessThan(30);

    proxy.requests.length = 0;
    await open(inNinetyOneDays).sweep();
    expect(proxy.requests.map(({ method }) => method)).toEqual(Array(4).fill('GET'));
  });

  test('cannot erase a step that ran anew while a stalled sweep held its name', async () => {
    const { open } = await newTable();
    await open().once('charge', () => 'old');
    const other = open(() => inNinetyOneDays() + DAY_MS, azurite.connectionString);
    let results = '';
    proxy.intercept = async ({ isBatch, body }) => {
      if (!isBatch || !body.includes('DELETE')) return false;
      await other.sweep();
      results += await other.once('charge', () => 'new');
      return false;
    };
    await open(inNinetyOneDays).sweep();
    expect(results).toBe('new');
    expect(await other.once('charge', () => 'a third run')).toBe('new');
  });
});

describe('format 1', () => {
  const now = () => Date.UTC(2030, 0, 1);
  const step = (name: string) => ({
    stepsId: stepsIdOf('orders', 'order-1'),
    name,
    source: 'orders',
    messageId: 'message-1',
  });

  async function tableOfFixture(change = {}) {
    const made = await newTable();
    for (const row of formatOne) {
      const dates = Object.entries(row)
        .filter(([column]) => /At$|Until$/.test(column))
        .map(([column, at]) => [column, new Date(at)]);
      await made.table.createEntity({ ...row, ...Object.fromEntries(dates), ...change });
    }
    return made;
  }

  test('is what this release writes', async () => {
    const { open, rows } = await newTable();
    const inbox = open(now);
    await Promise.allSettled([
      inbox.run(step('charge'), ({ key }) => ({ id: 'ch_1', key })),
      inbox.run(step('ship'), () => Promise.reject(lostConnection())),
      inbox.run(step('reserve'), () => Promise.reject(refusedConnection())),
      inbox.run(step('invoice'), () => 1n),
    ]);
    let written;
    await inbox.run(step('mail'), async () => void (written = await rows()));
    const anyOwner = formatOne.map((row) => ({ ...row, owner: expect.any(String) }));
    expect(JSON.parse(JSON.stringify(written))).toEqual(anyOwner);
  });

  test('is still read', async () => {
    const inbox = (await tableOfFixture()).open(now);
    const steps = await inbox.steps({ source: 'Orders', idempotencyKey: 'order-1' });
    expect(Object.fromEntries(steps.map(({ name, state }) => [name, state]))).toEqual({
      charge: 'finished',
      ship: 'in-doubt',
      invoice: 'result-lost',
      mail: 'running',
    });
    expect(await inbox.run(step('charge'), hang)).toMatchObject({ id: 'ch_1' });
    expect(await inbox.run(step('reserve'), () => 'free')).toBe('free');
  });

  test('a row of a later format blocks its step, and is neither changed nor swept', async () => {
    const { open, rows } = await tableOfFixture({ format: 2 });
    const before = await rows();
    const inbox = open(() => now() + 365 * DAY_MS);
    const error = await failureOf(inbox.run({ ...step('ship'), idempotent: true }, hang));
    expect(classify(error).kind).toBe('blocked');
    expect((error as Error).message).toContain('it has format 2, and this release knows 1');
    await inbox.sweep();
    expect((await rows()).filter(({ rowKey }) => rowKey !== 'sweep')).toEqual(before);
  });
});
