import { ServiceBusClient } from '@azure/service-bus';
import { sleep, telemetry } from '@holdfast/core';
import { drainDeadLetters, memoryArchive } from '@holdfast/dlq-archiver';
import { receiverOptions } from '@holdfast/service-bus';
import { answerError, answerRows, eventually, fc } from '@holdfast/test-support';
import rhea from 'rhea';

import { numbered, useArchiveFixture } from './support/fixture';
import { drainClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const NONE = { archived: 0, retried: 0, rescheduled: 0, discarded: 0, failed: 0, locked: 0 };
const logged = (text) => fixture.lines.filter(({ msg }) => msg.includes(text));
const deadLetterReceiver = () =>
  fixture.client.createReceiver('orders/$DeadLetterQueue', receiverOptions);

test('archives everything, with one alert and telemetry that adds up', async () => {
  await fixture.deadLetter(numbered(250, (n) => ({ description: `order ${n} broke` })));
  const [alerts, events] = [[], []];
  const listening = telemetry.on((event) => event.type === 'dead-letters' && events.push(event));

  const totals = await fixture.drain({ alerts: (alert) => alerts.push(alert) });

  listening.dispose();
  expect(totals).toEqual({ ...NONE, archived: 250 });
  expect(fixture.deadLettered()).toBe(0);
  expect(alerts).toMatchObject([
    {
      status: 'firing',
      count: 250,
      causes: [{ cause: 'Broken: order <n> broke', count: 250 }],
      nextCommand: 'holdfast dlq stats --source orders',
    },
  ]);
  expect(events.reduce((sum, { count }) => sum + count, 0)).toBe(250);
  expect(events[0]).toMatchObject({ source: 'orders', action: 'archived' });
  expect(await fixture.drain()).toEqual(NONE);
});

test('two messages with one id give two records, and two archivers give each one record', async () => {
  await fixture.deadLetter(numbered(400, (n) => ({ messageId: `m-${n % 200}` })));

  const [one, other] = await Promise.all([fixture.drain(), fixture.drain()]);

  expect(one.archived + other.archived).toBe(400);
  expect(await fixture.entries()).toHaveLength(400);
  expect(await fixture.entries({ messageId: 'm-7' })).toHaveLength(2);
});

test('a dead letter that comes again leaves its record as it is', async () => {
  await fixture.deadLetter(numbered(3));
  const refusal = fixture.broker.refuse({ operation: 'settle', error: 'MessageLockLost' });
  const draining = fixture.drain();
  await eventually(async () => expect(await fixture.entries()).toHaveLength(3));
  await fixture.archive.discard({ filter: { messageId: 'm-1' }, reason: 'seen' });

  refusal.dispose();
  fixture.broker.expireLocks('orders');

  expect(await draining).toEqual({ ...NONE, archived: 3 });
  expect((await fixture.entries()).map(({ status }) => status)).toEqual([
    'archived',
    'discarded',
    'archived',
  ]);
});

test("takes the broker's own dead letters, and those that lack a reason or an id, or are deferred", async () => {
  fixture.broker.createQueue('strict', { maxDeliveryCount: 1, deadLetterOnExpiry: true });
  await fixture.send([{ body: 'abandoned' }], 'strict');
  await fixture.send([{ body: { a: 1 }, bodyType: 'value' }], 'strict');
  const receiver = fixture.client.createReceiver('strict', receiverOptions);
  const [abandoned, bare] = await receiver.receiveMessages(2);
  await receiver.abandonMessage(abandoned);
  await receiver.deadLetterMessage(bare);
  await fixture.send([{ body: 'expired', timeToLive: 1 }], 'strict');
  await eventually(() => expect(fixture.deadLettered('strict')).toBe(3));
  const deferrer = fixture.client.createReceiver('strict/$DeadLetterQueue', receiverOptions);
  await deferrer.deferMessage((await deferrer.receiveMessages(1))[0]);

  expect(await fixture.drain({ queueName: 'strict' })).toEqual({ ...NONE, archived: 3 });

  expect(await fixture.entries()).toMatchObject([
    { reason: 'MaxDeliveryCountExceeded' },
    { reason: 'Unknown' },
    { reason: 'TTLExpiredException', expiresAt: expect.any(Date) },
  ]);
  await fixture.replay({ canary: 0, filter: { reason: 'Unknown' } });
  expect((await fixture.peek('strict'))[0]._rawAmqpMessage).toMatchObject({
    bodyType: 'value',
    body: { a: 1 },
  });
});

test('whatever its counters hold, a dead letter is archived once and can be replayed', async () => {
  const names = ['Attempt', 'FailedAttempts', 'Replays', 'Triages', 'MessageId', 'ErrorType']
    .concat(['EnqueuedAt', 'FirstFailedAt', 'DeadLetteredAt', 'ExpiresAt', 'Format'])
    .map((name) => `holdfast${name}`);
  const value = fc.oneof(
    fc.maxSafeInteger(),
    fc.double().map(rhea.types.wrap_double),
    fc.string(),
    fc.boolean(),
    fc.date({ noInvalidDate: true }),
  );
  const samples = fc.sample(fc.dictionary(fc.constantFrom(...names), value), {
    seed: 5,
    numRuns: 100,
  });
  const messages = numbered(samples.length, (index) => ({
    applicationProperties: { ...samples[index], holdfastSource: 'orders' },
  }));

  expect(await fixture.archived(messages)).toHaveLength(messages.length);

  await fixture.replay({ canary: 0, includeExpired: true });
  const bodiesOf = (all) => all.map(({ body }) => String(body)).sort();
  expect(bodiesOf(await fixture.peek())).toEqual(bodiesOf(messages));
});

test("reads a subscription's, its retry queue's and the transfer dead-letter queues as one source", async () => {
  fixture.broker.createTopic('events', { subscriptions: { billing: {} } });
  fixture.broker.createQueue('billing-retry');
  fixture.broker.createQueue('gone');
  fixture.broker.createQueue('relay', { forwardTo: 'gone' });
  fixture.broker.deleteEntity('gone');
  await fixture.deadLetter(numbered(1), { to: 'events', from: 'events/subscriptions/billing' });
  await fixture.deadLetter(numbered(1), { to: 'billing-retry' });
  await fixture.send(numbered(1), 'relay');

  await fixture.drain({
    topicName: 'events',
    subscriptionName: 'billing',
    retryQueue: 'billing-retry',
  });
  await fixture.drain({ queueName: 'relay' });

  const ofSubscription = { source: 'events/subscriptions/billing', target: 'billing-retry' };
  expect(await fixture.entries()).toMatchObject([
    { ...ofSubscription, foundIn: 'events/Subscriptions/billing/$DeadLetterQueue' },
    { ...ofSubscription, foundIn: 'billing-retry/$DeadLetterQueue' },
    { source: 'relay', foundIn: 'relay/$Transfer/$DeadLetterQueue' },
  ]);
  expect(fixture.broker.counts('relay').transferDeadLettered).toBe(0);
});

describe('with the table down', () => {
  const writesFail = () => {
    fixture.proxy.intercept = ({ isBatch }, response) =>
      isBatch && answerError(response, 503, 'ServerBusy');
  };

  test('it pauses, holds few locks, completes nothing, and then goes on', async () => {
    await fixture.deadLetter(numbered(450));
    writesFail();
    const draining = fixture.drain();
    await eventually(() => expect(logged('draining is paused')).toHaveLength(1));

    expect(fixture.broker.stats()).toMatchObject({ completed: 0, abandoned: 0 });
    expect(fixture.broker.counts('orders/$DeadLetterQueue').locked).toBeLessThanOrEqual(400);
    fixture.broker.expireLocks('orders');
    fixture.proxy.comeBack();

    expect(await draining).toEqual({ ...NONE, archived: 450 });
    expect(await fixture.entries()).toHaveLength(450);
  });

  test('it gives up after maxPauseMs, and hands back what it held', async () => {
    await fixture.deadLetter(numbered(20));
    writesFail();

    await expect(fixture.drain({ maxPauseMs: 0 })).rejects.toThrow('ServerBusy');

    expect(fixture.broker.counts('orders/$DeadLetterQueue')).toMatchObject({
      active: 20,
      locked: 0,
    });
  });

  test.each([
    ['at the start', () => fixture.proxy.goDown()],
    ['while writing', writesFail],
  ])('a signal ends it cleanly %s', async (_when, fail) => {
    await fixture.deadLetter(numbered(20));
    fail();
    const stop = new AbortController();
    const draining = fixture.drain({ signal: stop.signal });
    await eventually(() => expect(logged('draining is paused')).toHaveLength(1));

    stop.abort();

    expect(await draining).toEqual(NONE);
    expect(fixture.broker.counts('orders/$DeadLetterQueue')).toMatchObject({
      active: 20,
      locked: 0,
    });
  });
});

test.each([
  ['fails without saying why', [503]],
  ['confirms no row', []],
  ['confirms only some rows', [204]],
  ['refuses a row', [204, 500]],
])('nothing is completed after a transaction that is accepted but %s', async (_what, statuses) => {
  await fixture.deadLetter(numbered(1));
  fixture.proxy.intercept = ({ isBatch }, response) => isBatch && answerRows(response, statuses);

  await expect(fixture.drain({ maxPauseMs: 0 })).rejects.toThrow('did not confirm');

  expect(fixture.deadLettered()).toBe(1);
});

test('dead letters that the table refuses stay, and do not stall the link for the rest', async () => {
  await fixture.deadLetter(
    numbered(2_400, (n) => (n === 0 || n === 15 ? { reason: 'Cursed' } : {})),
  );
  fixture.proxy.intercept = ({ isBatch, body, entities }, response) => {
    if (body.includes('Cursed')) return answerError(response, 400, 'InvalidInput');
    return isBatch && answerRows(response, Array(entities.length).fill(204));
  };

  expect(await fixture.drain()).toEqual({ ...NONE, archived: 2_398, failed: 2 });

  expect(fixture.broker.counts('orders/$DeadLetterQueue')).toMatchObject({ active: 2, locked: 0 });
  expect(
    logged('refused a dead letter')
      .map(({ messageId }) => messageId)
      .sort(),
  ).toEqual(['m-0', 'm-15']);
});

test('once the table has refused 500, it rejects and hands them all back', async () => {
  await fixture.deadLetter(numbered(500));
  fixture.proxy.intercept = ({ isBatch }, response) =>
    isBatch && answerError(response, 400, 'InvalidInput');

  await expect(fixture.drain()).rejects.toThrow(/refused 500 dead letters.*InvalidInput/);

  expect(fixture.broker.counts('orders/$DeadLetterQueue')).toMatchObject({
    active: 500,
    locked: 0,
  });
});

test('it waits for a dead letter that someone else has locked', async () => {
  await fixture.deadLetter(numbered(2));
  const receiver = deadLetterReceiver();
  const [held] = await receiver.receiveMessages(1);
  const draining = fixture.drain();
  await eventually(() => expect(fixture.deadLettered()).toBe(1));

  await receiver.abandonMessage(held);

  expect(await draining).toEqual({ ...NONE, archived: 2 });
});

test('it reports one that stays locked for longer than it may wait', async () => {
  await fixture.deadLetter(numbered(2));
  await deadLetterReceiver().receiveMessages(1);
  const clock = drainClock(() => clock.advance(30_000));

  expect(await fixture.drain({ clock })).toEqual({ ...NONE, archived: 1, locked: 1 });
  expect(clock.monotonic()).toBe(90_000);
  expect(logged('another receiver has locked')).toHaveLength(1);
});

test('time spent on a slow batch does not count as waiting for locks', async () => {
  await fixture.deadLetter(numbered(1));
  const clock = drainClock();
  let batches = 0;
  fixture.proxy.intercept = async ({ isBatch }) => {
    if (!isBatch || batches++ > 0) return;
    await clock.advance(3_100);
    fixture.broker.expireLocks('orders');
  };

  expect(await fixture.drain({ maxPauseMs: 1_000, clock })).toEqual({ ...NONE, archived: 1 });
});

describe('with dead letters arriving as fast as they are archived', () => {
  const billing = { topicName: 'events', subscriptionName: 'billing', retryQueue: 'billing-retry' };
  const route = { to: 'events', from: 'events/subscriptions/billing' };
  let clock;

  /** Each write takes 20 seconds, in which as many arrive as it holds. */
  async function keepArriving(count, meanwhile = () => {}) {
    let turn = Promise.resolve();
    await fixture.deadLetter(numbered(count), route);
    fixture.proxy.intercept = async ({ isBatch, body, entities }) => {
      if (!isBatch || body.includes('billing-retry/')) return;
      if (clock.monotonic() < 40_000) await clock.advance(20_000);
      turn = turn.then(() => fixture.deadLetter(numbered(entities.length / 2), route));
      await turn;
      await meanwhile();
    };
  }

  beforeEach(async () => {
    clock = drainClock();
    await fixture.restartBroker({ clock: clock.passive });
    const settings = { lockDurationMs: 300_000 };
    fixture.broker.createTopic('events', { subscriptions: { billing: settings } });
    fixture.broker.createQueue('billing-retry', settings);
  });

  test.each([1, 250])('a drain ends, having taken the %d that it found', async (count) => {
    await keepArriving(count);
    const found = await fixture.peek(`${route.from}/$DeadLetterQueue`);

    const totals = await fixture.drain({ ...billing, clock });

    expect(totals).toEqual({ ...NONE, archived: (await fixture.entries()).length });
    const [oldestLeft] = await fixture.peek(`${route.from}/$DeadLetterQueue`);
    expect(oldestLeft.sequenceNumber.greaterThan(found.at(-1).sequenceNumber)).toBe(true);
    expect(logged('still arriving')).toHaveLength(1);
  });

  test("a continuous one does not neglect the source's other queues", async () => {
    const stop = new AbortController();
    let late;
    await keepArriving(
      1,
      () => (late ??= fixture.deadLetter(numbered(1), { to: 'billing-retry' })),
    );
    const draining = fixture.drain({ ...billing, clock, continuous: true, signal: stop.signal });

    await eventually(async () =>
      expect(await fixture.entries()).toContainEqual(
        expect.objectContaining({ foundIn: 'billing-retry/$DeadLetterQueue' }),
      ),
    ).finally(() => stop.abort());

    await draining;
    expect(logged('still arriving')).toEqual([]);
  });
});

test('a continuous drain takes what comes, through a lost connection, until its signal', async () => {
  const stop = new AbortController();
  const draining = fixture.drain({ continuous: true, signal: stop.signal, clock: drainClock() });
  await fixture.deadLetter(numbered(2));
  await eventually(() => expect(fixture.deadLettered()).toBe(0));
  await fixture.client.close();
  fixture.broker.dropConnections();
  fixture.client = new ServiceBusClient(fixture.connection);
  await fixture.deadLetter(numbered(3));
  await eventually(() => expect(fixture.deadLettered()).toBe(0));
  await eventually(() => expect(logged('New dead letters in orders')).toHaveLength(1));

  stop.abort();

  expect(await draining).toEqual({ ...NONE, archived: 5 });
});

test('a signal ends it though the broker has gone silent', async () => {
  const stop = new AbortController();
  fixture.broker.setLatency(600_000);
  const draining = fixture.drain({ signal: stop.signal });
  await eventually(() => expect(fixture.broker.stats().connectionsOpened).toBe(1));

  stop.abort();

  expect(await draining).toEqual(NONE);
});

test('a peek that a signal cuts short opens no connection that would keep the process alive', async () => {
  const stop = new AbortController();
  fixture.broker.setLatency(50);
  const draining = fixture.drain({ signal: stop.signal });
  await eventually(() => expect(fixture.broker.stats().connectionsOpened).toBe(1));

  stop.abort();
  await draining;

  // Long enough for the SDK to try the peek again.
  await sleep(1_000);
  expect(fixture.broker.stats().connectionsOpened).toBe(1);
});

test('bad set-ups are refused before anything is received', async () => {
  const elsewhere = Object.assign(Object.create(fixture.client), {
    fullyQualifiedNamespace: 'localhost.example',
    createReceiver: jest.fn(),
  });
  const intoMemory = { connection: elsewhere, queueName: 'orders', archive: memoryArchive() };

  await expect(drainDeadLetters(intoMemory)).rejects.toThrow('would be lost. Use tableArchive()');
  expect(elsewhere.createReceiver).not.toHaveBeenCalled();
  await expect(fixture.drain({ queueName: 'missing' })).rejects.toThrow('could not be found');
  await expect(fixture.drain({ continuous: true })).rejects.toThrow('signal must be given');
  await expect(fixture.drain({ storageQueue: 'jobs' })).rejects.toThrow('not both');
  await expect(fixture.drain({ archive: {} })).rejects.toThrow('an archive from tableArchive()');
});

test('an alert quotes no body, though the description of an unreadable one does', async () => {
  await fixture.work(() => {});
  await fixture.send(['Ann owes', 'Bob owes'].map((text) => ({ body: Buffer.from(text) })));
  await eventually(() => expect(fixture.deadLettered()).toBe(2));

  await fixture.drain();

  expect((await fixture.entries())[0].description).toContain('owes');
  expect(JSON.stringify(fixture.lines)).not.toContain('owes');
  expect(fixture.lines.at(-1).alert.causes).toEqual([{ cause: 'UnreadableBody', count: 2 }]);
  expect((await fixture.archive.stats()).causes).toMatchObject([{ count: 2 }]);
});
