import { ServiceBusClient } from '@azure/service-bus';
import { constant } from '@holdfast/backoff';
import {
  cancelRetries,
  drainDeadLetters,
  hurryRetries,
  listRetries,
  memoryArchive,
  replay,
} from '@holdfast/dlq-archiver';
import { RetryLater } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { eventually, memoryLogger } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { memoryInbox } from '../../inbox/src';
import { collect } from './support/fixture';

const HOUR_MS = 3_600_000;
const { logger } = memoryLogger();
let broker, client, archive, options, workers;

beforeEach(async () => {
  broker = await startLocalBroker({
    queues: {
      orders: { duplicateDetectionWindowMs: HOUR_MS },
      plain: {},
      split: { partitioned: true, duplicateDetectionWindowMs: HOUR_MS },
      'billing-retry': {},
    },
    topics: { events: { subscriptions: { billing: {} } } },
  });
  client = new ServiceBusClient(broker.connectionString);
  archive = memoryArchive();
  options = { connection: broker.connectionString, source: 'orders', logger };
  workers = [];
});
afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(workers.map((worker) => worker.stop()));
  await client.close();
  await broker.close();
});

async function work(handler, source: object = { queueName: 'orders' }) {
  const { connection } = options;
  const retry = { backoff: constant({ delayMs: HOUR_MS }) };
  const worker = await startWorker({ connection, logger, retry, handler, ...source });
  workers.push(worker);
  return worker;
}

/** Leaves `count` copies waiting, as a worker does. */
async function leaveWaiting(
  count,
  {
    queue = 'orders',
    to = queue,
    source = { queueName: queue } as object,
    afterMs = (_n) => HOUR_MS,
  } = {},
) {
  const before = broker.counts(queue).scheduled;
  for (let n = 0; n < count; n++) await broker.send(to, { messageId: `m-${n}`, body: { n } });
  const worker = await work(({ n }) => {
    throw new RetryLater('Not yet.', { afterMs: afterMs(n) });
  }, source);
  await eventually(() =>
    expect(broker.counts(queue)).toMatchObject({ scheduled: before + count, locked: 0 }),
  );
  await worker.stop();
}

async function handled(count, source?) {
  const seen = [];
  await work((body, { idempotencyKey }) => void seen.push({ ...body, idempotencyKey }), source);
  await eventually(() => expect(seen).toHaveLength(count));
  return seen;
}

/** Runs `hook` in place of each cancellation, with the real one to call. */
function aroundCancel(hook) {
  const prototype = Object.getPrototypeOf(client.createSender('orders'));
  const real = prototype.cancelScheduledMessages;
  return jest.spyOn(prototype, 'cancelScheduledMessages').mockImplementation(function (numbers) {
    return hook(
      () => real.call(this, numbers),
      numbers,
      (some) => real.call(this, some),
    );
  });
}

const numbersOf = (items) => items.map(({ n }) => n).sort((a, b) => a - b);
const upTo = (count) => [...Array(count).keys()];

test('lists what waits, from a cursor, and not a copy that has come due', async () => {
  await leaveWaiting(12);
  const all = await collect(listRetries(options));
  expect(all.map(({ messageId }) => messageId).sort()).toEqual(
    upTo(12)
      .map((n) => `m-${n}`)
      .sort(),
  );
  expect(all[0].dueAt.getTime() - Date.now()).toBeGreaterThan(HOUR_MS / 2);
  expect(await collect(listRetries({ ...options, after: all[9].cursor }))).toEqual(all.slice(10));
  expect(await collect(listRetries({ ...options, source: undefined }))).toEqual(all);

  await leaveWaiting(1, { queue: 'plain', afterMs: () => 1_500 });
  await eventually(() => expect(broker.counts('plain').active).toBe(1));
  expect(await collect(listRetries({ ...options, source: 'plain' }))).toEqual([]);
});

test("a user's scheduled messages are never touched, even with a copy's properties", async () => {
  await leaveWaiting(1);
  const [copy] = await client.createReceiver('orders').peekMessages(1);
  const scheduledEnqueueTimeUtc = new Date(Date.now() + HOUR_MS);
  const { applicationProperties, messageId } = copy;
  await client.createSender('orders').sendMessages([
    { body: 1, messageId: 'a'.repeat(32), scheduledEnqueueTimeUtc },
    { body: 2, messageId: 'reminder', applicationProperties, scheduledEnqueueTimeUtc },
  ]);
  await client
    .createSender('plain')
    .sendMessages({ body: 3, messageId, applicationProperties, scheduledEnqueueTimeUtc });

  const result = await cancelRetries({ ...options, source: undefined, archive, why: 'test' });
  expect(result).toMatchObject({ matched: 1, done: 1 });
  expect([broker.counts('orders').scheduled, broker.counts('plain').scheduled]).toEqual([2, 1]);
});

test('hurried copies get past duplicate detection, with their counters as they were', async () => {
  await leaveWaiting(130);
  const [before] = await client.createReceiver('orders').peekMessages(1);
  const result = await hurryRetries({ ...options, archive, by: 'ann', why: 'the API is back' });

  expect(result).toMatchObject({ matched: 130, done: 130, pending: 0, stopped: undefined });
  expect(broker.counts('orders')).toMatchObject({ scheduled: 0, active: 130 });
  const [after] = await client
    .createReceiver('orders')
    .peekMessages(1, { fromSequenceNumber: before.sequenceNumber });
  expect(after.applicationProperties).toEqual(before.applicationProperties);
  expect(numbersOf(await handled(130))).toEqual(upTo(130));
  expect(await archive.run(result.runId)).toMatchObject({
    kind: 'hurry',
    by: 'ann',
    state: 'finished',
    sources: ['orders'],
    totals: { done: 130 },
  });
});

test('a message that fails again at once is hurried only once', async () => {
  await leaveWaiting(120);
  let runs = 0;
  await work(() => {
    runs++;
    throw new RetryLater('Not yet.', { afterMs: HOUR_MS });
  });
  expect(await hurryRetries(options)).toMatchObject({ matched: 120, done: 120 });
  await eventually(() =>
    expect(broker.counts('orders')).toMatchObject({ scheduled: 120, active: 0 }),
  );
  expect(runs).toBe(120);
});

test("a subscription's cancelled retries are replayed under the keys that they had", async () => {
  const source = { topicName: 'events', subscriptionName: 'billing', retryQueue: 'billing-retry' };
  await leaveWaiting(4, { queue: 'billing-retry', to: 'events', source });
  const filter = { messageId: 'm-2' };
  const [{ id }] = await collect(listRetries({ ...options, source, filter }));

  await cancelRetries({
    ...options,
    source: 'billing-retry',
    filter: { messageId: 'm-1' },
    archive,
    why: 'a',
  });
  await cancelRetries({ ...options, source, filter, archive, why: 'the customer left' });
  expect(await archive.get(id)).toMatchObject({
    source: 'events/subscriptions/billing',
    status: 'discarded',
    reason: 'RetryCancelled',
    description: 'the customer left',
  });
  expect(broker.counts('billing-retry').scheduled).toBe(2);

  const sending = { connection: options.connection, archive, canary: 0, logger };
  expect(await replay(sending)).toMatchObject({ matched: 0 });
  await replay({ ...sending, filter: { status: 'discarded' } });
  await broker.send('events', { messageId: 'm-1', body: { n: 1 } });
  await broker.send('events', { messageId: 'm-2', body: { n: 2 } });
  const seen = await handled(4, source);
  expect(new Set(seen.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(2);
});

describe("steps under the handler's own key are found and erased", () => {
  let inbox;
  beforeEach(async () => {
    inbox = memoryInbox();
    await broker.send('orders', { body: { email: 'zoe@example.org' } });
    const worker = await work(
      async ({ email }, { once }) => {
        await once('mail', () => email);
        throw new RetryLater('Not yet.', { afterMs: HOUR_MS });
      },
      { queueName: 'orders', inbox, idempotencyKey: ({ email }) => email },
    );
    await eventually(() =>
      expect(broker.counts('orders')).toMatchObject({ scheduled: 1, locked: 0 }),
    );
    await worker.stop();
  });

  async function expectErased(filter) {
    const [{ id }] = await collect(archive.list(filter));
    expect(await archive.steps(id, inbox)).toMatchObject([{ name: 'mail', state: 'finished' }]);
    expect(await archive.erase({ filter, why: 'test', inbox })).toMatchObject({ steps: 1 });
  }

  test('from a cancelled retry', async () => {
    await cancelRetries({ ...options, archive, why: 'test' });
    await expectErased({ reason: 'RetryCancelled' });
  });

  test('from a replay that was dead-lettered before any handler got it', async () => {
    const { connection } = options;
    await cancelRetries({ ...options, archive, why: 'test' });
    await replay({ connection, archive, filter: { status: 'discarded' }, canary: 0, logger });
    const receiver = client.createReceiver('orders');
    const [message] = await receiver.receiveMessages(1);
    await receiver.deadLetterMessage(message, {
      deadLetterReason: 'ByHand',
      deadLetterErrorDescription: '',
    });
    await drainDeadLetters({ connection, queueName: 'orders', archive, logger });
    await expectErased({ reason: 'ByHand' });
  });
});

test('a queue that forwards does not keep the namespace from being listed', async () => {
  broker.createQueue('front', { forwardTo: 'plain' });
  const scheduledEnqueueTimeUtc = new Date(Date.now() + HOUR_MS);
  await client.createSender('front').sendMessages({ body: 1, scheduledEnqueueTimeUtc });
  await leaveWaiting(2);
  expect(broker.counts('front').scheduled).toBe(1);
  expect(await collect(listRetries({ ...options, source: undefined }))).toHaveLength(2);
});

test('every partition is hurried and cancelled', async () => {
  await leaveWaiting(40, { queue: 'split' });
  const split = { ...options, source: 'split' };
  const cancelled = await cancelRetries({
    ...split,
    filter: { containing: '"n":1' },
    archive,
    why: 'test',
  });
  expect(cancelled).toMatchObject({ matched: 11, done: 11 });
  expect(await hurryRetries(split)).toMatchObject({ matched: 29, done: 29 });
  expect(broker.counts('split')).toMatchObject({ scheduled: 0, active: 29 });
});

test('a copy that is about to come due is left alone', async () => {
  await leaveWaiting(4, { afterMs: (n) => (n < 3 ? HOUR_MS : 19_000) });
  const result = await cancelRetries({ ...options, archive, why: 'test' });
  expect(result).toMatchObject({ matched: 4, done: 3, due: 1 });
  expect(await collect(archive.list())).toHaveLength(3);
});

test('a dry run changes nothing, and its ids bound the real one', async () => {
  await leaveWaiting(3, { queue: 'plain' });
  const plain = { ...options, source: 'plain' };
  const { ids, ...plan } = await hurryRetries({ ...plain, dryRun: true });
  expect(plan).toMatchObject({ matched: 3, pending: 3, done: 0 });
  await leaveWaiting(2, { queue: 'plain' });

  expect(await hurryRetries({ ...plain, ids })).toMatchObject({ matched: 3, done: 3 });
  expect(await hurryRetries({ ...plain, ids })).toMatchObject({ matched: 3, done: 0, due: 3 });
  expect(broker.counts('plain')).toMatchObject({ scheduled: 2, active: 3 });
});

test('one number that the broker no longer knows spoils nothing, and its record is kept', async () => {
  await leaveWaiting(10);
  aroundCancel(async (cancel, numbers, cancelOnly) => {
    if (numbers.length > 1) await cancelOnly([numbers[4]]);
    return cancel();
  });
  const result = await cancelRetries({ ...options, archive, why: 'test' });
  expect(result).toMatchObject({ matched: 10, done: 9, inDoubt: 1 });
  expect(broker.counts('orders').scheduled).toBe(0);
  expect(await collect(archive.list({ status: 'discarded' }))).toHaveLength(10);
});

describe.each([
  ['before the cancellation', async () => {}],
  ['after the cancellation', (cancel) => cancel()],
])('a run that dies %s, and is run again,', (_when, step) => {
  function dieInSecondBatch() {
    let calls = 0;
    return aroundCancel(async (cancel) => {
      if (++calls === 1) return cancel();
      if (calls === 2) await step(cancel);
      throw new Error('killed');
    });
  }

  test('hurries each message once', async () => {
    await leaveWaiting(8);
    const dying = dieInSecondBatch();
    expect(await hurryRetries(options)).toMatchObject({
      done: 1,
      inDoubt: 7,
      stopped: { reason: 'error' },
    });
    dying.mockRestore();
    await hurryRetries(options);
    expect(broker.counts('orders')).toMatchObject({ scheduled: 0, active: 8 });
  });

  test('archives each message once', async () => {
    await leaveWaiting(8);
    const dying = dieInSecondBatch();
    await cancelRetries({ ...options, archive, why: 'test' });
    dying.mockRestore();
    await cancelRetries({ ...options, archive, why: 'test' });
    expect(broker.counts('orders')).toMatchObject({ scheduled: 0, active: 0 });
    const records = await collect(archive.records());
    expect(numbersOf(records.map(({ message }) => JSON.parse(message.body)))).toEqual(upTo(8));
  });
});

test('nothing is cancelled that could not be sent or stored', async () => {
  await leaveWaiting(5);
  broker.refuse({ operation: 'send', error: 'QuotaExceeded' });
  expect(await hurryRetries(options)).toMatchObject({
    done: 0,
    pending: 5,
    stopped: { reason: 'error' },
  });

  const insert = jest.spyOn(archive.store, 'insert').mockRejectedValue(new Error('down'));
  const cancel = () => cancelRetries({ ...options, archive, why: 'test' });
  expect(await cancel()).toMatchObject({
    done: 0,
    pending: 5,
    stopped: { message: 'Error: down' },
  });
  insert.mockImplementation(
    async (records) => new Map(records.map(({ entry }) => [entry.id, new Error('too big')])),
  );
  expect(await cancel()).toMatchObject({ done: 0, failed: 5 });
  expect(broker.counts('orders').scheduled).toBe(5);
});

test('two who cancel at once leave one record of each', async () => {
  await leaveWaiting(30);
  await Promise.all([1, 2].map(() => cancelRetries({ ...options, archive, why: 'test' })));
  expect(broker.counts('orders').scheduled).toBe(0);
  expect(await collect(archive.list())).toHaveLength(30);
});

test('an abort ends it between batches', async () => {
  await leaveWaiting(6);
  const controller = new AbortController();
  const result = await hurryRetries({
    ...options,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  expect(result).toMatchObject({ done: 1, pending: 5, stopped: { reason: 'aborted' } });
  expect(broker.counts('orders')).toMatchObject({ scheduled: 5, active: 1 });
});

test.each([
  [{ source: 'events/subscriptions/billing' }, 'wait in its retry queue'],
  [{ source: { storageQueue: 'jobs' } }, 'waits by being hidden'],
  [{ filter: { reason: 'Timeout' } }, 'cannot be filtered by reason'],
  [{ after: 'page 2' }, 'a cursor that it gave'],
  [{ source: 'odrers' }, 'could not be found'],
])('%j is refused with the cause', async (given, cause) => {
  await expect(collect(listRetries({ ...options, ...given }))).rejects.toThrow(cause);
});
