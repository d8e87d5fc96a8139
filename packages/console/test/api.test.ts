import path from 'node:path';

import { memoryArchive } from '@holdfast/dlq-archiver';
import { memoryCircuits } from '@holdfast/fleet';
import { memoryInbox } from '@holdfast/inbox';
import { exponential } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { eventually, refusedConnection } from '@holdfast/test-support';
import { startLocalBroker, type LocalBroker } from '@holdfast/testing';

import { startConsole, type Backend } from '../src';
import { consoleApi } from '../src/api/api';
import { Jobs } from '../src/jobs/jobs';
import { clientOf } from './client';
import { deadLetter, logger, orders } from './dead-letters';
import { DIST } from './launch';

const ARCHIVE = { action: 'archive', selection: {} };
const REPLAY = { action: 'replay', selection: { source: 'orders' } };
const AT_ONCE = { canary: 0, ratePerSecond: 10_000 };

let broker: LocalBroker;
let backend: Backend;
const servers: { close(): Promise<void> }[] = [];

beforeEach(async () => {
  broker = await startLocalBroker({ queues: { orders: {}, refunds: {} } });
  backend = {
    target: { namespace: 'shop' },
    connection: broker.connectionString,
    archive: memoryArchive(),
    inbox: memoryInbox(),
    circuits: memoryCircuits().controls,
    logger,
  };
});
afterEach(async () => {
  await Promise.all(servers.splice(0).map((server) => server.close()));
  await broker.close();
});

async function serve(readOnly = false) {
  const server = await startConsole({
    backend,
    readOnly,
    pageFolder: path.join(DIST, 'console-page'),
  });
  servers.push(server);
  return clientOf(server.url);
}

async function serveArchived(messages: Parameters<typeof deadLetter>[1]) {
  const client = await serve();
  await deadLetter(broker, messages);
  await client.run(ARCHIVE);
  return client;
}

test.each(['replay', 'discard', 'erase'])(
  '%s acts on what was previewed, and not on what came since',
  async (action) => {
    const { post, get, run, ended } = await serveArchived(orders(6));
    const { id: search } = await post('searches', { where: { customer: 'c0' } });
    const preview = await post('preview', { action, selection: { source: 'orders', search } });
    await deadLetter(broker, orders(4, 6));
    await run(ARCHIVE);
    const job = await ended(
      await post('start', { preview: preview.id, why: 'A test', ...AT_ONCE }),
    );

    expect(preview).toMatchObject({ count: 3, targets: [{ name: 'orders' }] });
    expect(job).toMatchObject({ state: 'finished', done: 3 });
    expect((await get('archiveStats')).total).toBe(7);
    expect((await get('runs')).items).toMatchObject([{ kind: action, why: 'A test' }]);
  },
);

test.each([
  ['replayed', 'replay'],
  ['discarded', 'discard'],
])(
  'a replay of %s records leaves out those that became so after its preview',
  async (status, action) => {
    const { post, run, ended } = await serveArchived(orders(5));
    const { id: search } = await post('searches', { messageId: 'order-0' });
    const settings = { why: 'A test', ...AT_ONCE };
    await run({ action, selection: { search } }, settings);
    const preview = await post('preview', { action: 'replay', selection: { status } });
    await run({ action, selection: {} }, settings);

    expect(preview.count).toBe(1);
    expect(await ended(await post('start', { preview: preview.id, ...AT_ONCE }))).toMatchObject({
      done: 1,
    });
  },
);

test('archiving leaves alone a queue that the preview did not name', async () => {
  const { post, ended } = await serve();
  await deadLetter(broker, orders(2));
  const preview = await post('preview', ARCHIVE);
  await deadLetter(broker, orders(1), 'refunds');
  await ended(await post('start', { preview: preview.id }));

  expect(preview.targets).toEqual([{ name: 'orders', count: 2 }]);
  expect(broker.deadLetters().map(({ entity }) => entity)).toEqual(['refunds']);
});

test('hurrying takes the retries that were previewed', async () => {
  const { post, get, ended } = await serve();
  const hour = 3_600_000;
  async function failOnce(count: number, from: number): Promise<void> {
    const retry = { backoff: exponential({ initialMs: hour }), minParkMs: hour, maxParkMs: hour };
    const worker = await startWorker({
      connection: broker.connectionString,
      queueName: 'orders',
      retry,
      logger,
      handler: () => Promise.reject(refusedConnection()),
    });
    broker.send('orders', orders(count, from));
    await eventually(() => expect(broker.counts('orders').scheduled).toBe(from + count));
    await worker.stop();
  }
  await failOnce(2, 0);
  const preview = await post('preview', { action: 'hurry', selection: {} });
  await failOnce(1, 2);

  expect(await ended(await post('start', { preview: preview.id }))).toMatchObject({
    done: 2,
    preview: { targets: [{ name: 'orders' }] },
  });
  expect(broker.counts('orders')).toMatchObject({ active: 2, scheduled: 1 });
  expect((await get('retries')).items).toMatchObject([{ messageId: 'order-2' }]);
});

test('a preview starts one job, and its selection cannot be changed', async () => {
  const { post, ended } = await serveArchived(orders(2));
  const { id: preview } = await post('preview', { ...REPLAY, action: 'discard' });
  const kindOf = async (input: object) =>
    (await post('start', { preview, ...input })).failure?.kind;

  expect(await kindOf({})).toBe('invalid');
  expect(await kindOf({ why: 'A test', filter: {} })).toBe('invalid');
  await ended(await post('start', { preview, why: 'A test' }));
  expect(await kindOf({ why: 'A test' })).toBe('gone');
});

test('an unknown search or a mistaken selection is refused, and never widened', async () => {
  const { post } = await serveArchived(orders(2));
  const kindOf = async (selection: object) =>
    (await post('preview', { action: 'erase', selection })).failure?.kind;

  expect(await kindOf({ source: 'orders', search: 'of another launch' })).toBe('gone');
  for (const mistake of [{ search: '' }, { id: '' }, { since: 'soon' }, { customer: 'c0' }])
    expect(await kindOf({ source: 'orders', ...mistake })).toBe('invalid');
  expect(await kindOf({})).toBe('invalid');
});

test('a console for some sources neither reads nor changes the others as part of "all"', async () => {
  await serveArchived(orders(2));
  await deadLetter(broker, orders(1), 'refunds');
  backend.sources = ['refunds'];
  const { get, post, run } = await serve();
  const { id: search } = await post('searches', { containing: 'c0' });

  for (const list of ['records', 'archiveStats', 'deadLetters', 'retries'])
    expect((await get(list)).failure?.message).toContain('Choose one');
  for (const action of ['replay', 'discard', 'erase', 'hurry', 'cancel'])
    expect((await post('preview', { action, selection: { search } })).failure?.message).toContain(
      'Choose one',
    );
  expect(await run(ARCHIVE)).toMatchObject({ done: 1 });
  expect((await get('archiveStats', { source: 'refunds' })).total).toBe(1);
});

test('erasing takes records of any status, and no job or run quotes the search', async () => {
  const { post, get, run } = await serveArchived(orders(4));
  await run(REPLAY, AT_ONCE);
  const { id: search } = await post('searches', { containing: '"c1"' });

  expect(await run({ action: 'erase', selection: { search } }, { why: 'Asked' })).toMatchObject({
    done: 2,
  });
  expect((await get('archiveStats', { status: 'any' })).total).toBe(2);
  expect(JSON.stringify([await get('jobs'), await get('runs')])).not.toContain('c1\\"');
});

test('pages hold every record once, and no body', async () => {
  const { get } = await serve();
  await deadLetter(broker, orders(100));

  for (const list of ['deadLetters', 'records']) {
    if (list === 'records') await (await serve()).run(ARCHIVE);
    const first = await get(list, { source: 'orders' });
    const second = await get(list, { source: 'orders', after: first.next });
    expect(new Set([...first.items, ...second.items].map(({ messageId }) => messageId)).size).toBe(
      100,
    );
    expect([first.items.length, second.next]).toEqual([50, undefined]);
    expect(JSON.stringify(first)).not.toContain('customer');
  }
});

test("a run's outcomes go on past the first page, and a page holds one kind", async () => {
  const { get, run } = await serveArchived(orders(110));
  const { runId: id = '' } = await run(REPLAY, AT_ONCE);
  const [first] = (await get('outcomes', { id })).groups;
  const { outcome } = first;
  const second = await get('outcomePage', { id, outcome, after: first.items.at(-1).id });
  const third = await get('outcomePage', { id, outcome, after: second.next });

  const ids = [first, second, third].flatMap(({ items }) => items.map((item) => item.messageId));
  expect([first.count, ids.length, new Set(ids).size, third.next]).toEqual([
    110,
    110,
    110,
    undefined,
  ]);
  expect((await get('outcomePage', { id, outcome: 'dead' })).items).toEqual([]);
});

test('a body is laid out with exact numbers and masked secrets, and the editor gets it whole', async () => {
  const body = Buffer.from('{"id":12345678901234567890,"link":"https://a.example/?sig=c2VjcmV0"}');
  const { get, post } = await serveArchived([
    { body, applicationProperties: { password: 'c2VjcmV0' } },
  ]);
  const [{ id }] = (await get('records')).items;
  const { message } = await get('record', { id });

  expect(message.body.text).toContain('{\n  "id": 12345678901234567890,\n');
  expect(
    JSON.stringify([message, await post('diffs', { selection: { id }, patch: '{"id":1}' })]),
  ).not.toContain('c2VjcmV0');
  expect((await post('editableText', { id })).text).toContain('sig=c2VjcmV0');
});

test('only the latest drafts are kept, and one that is undone is forgotten', async () => {
  const { post } = await serve();
  for (let index = 0; index < 21; index++) await post('keepDraft', { key: `k${index}`, text: '' });
  await post('keepDraft', { key: 'k2' });

  const drafts = await Promise.all(['k0', 'k1', 'k2'].map((key) => post('draft', { key })));
  expect(drafts).toEqual([{}, { text: '' }, {}]);
});

test('a job that the broker refuses says why, and loses nothing', async () => {
  const { get, run } = await serveArchived(orders(3));
  broker.deleteEntity('orders');

  expect(await run(REPLAY, AT_ONCE)).toMatchObject({
    state: 'failed',
    done: 0,
    failure: { message: expect.stringContaining('orders') },
  });
  expect((await get('archiveStats')).total).toBe(3);
});

test('a read-only console refuses each of its actions', async () => {
  const { post, get } = await serve(true);
  const { actions, privateReads } = consoleApi(backend, new Jobs(), true);

  expect(Object.keys(privateReads)).toEqual(['searches']);
  for (const name of Object.keys(actions))
    expect((await post(name, { name: 'payments' })).failure.kind).toBe('read-only');
  expect((await get('status')).circuits).toEqual([]);
});

test('circuits that cannot be read leave the rest of the overview', async () => {
  jest.spyOn(backend.circuits!, 'list').mockRejectedValue(refusedConnection());
  const { entities, problems } = await (await serve()).get('status');

  expect(entities).toHaveLength(2);
  expect(problems).toEqual([
    expect.stringMatching(/^The circuits could not be read.*ECONNREFUSED/),
  ]);
});
