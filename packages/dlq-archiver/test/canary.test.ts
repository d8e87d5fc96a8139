import { ServiceBusError } from '@azure/service-bus';
import { circuitBreaker, PermanentError } from '@holdfast/policies';
import { fromSdk, receiverOptions } from '@holdfast/service-bus';
import { answerError, deferred, eventually } from '@holdfast/test-support';
import Long from 'long';

import { busFailureWatcher } from '../src/transports/bus-failure-watcher';
import { endOf } from '../src/transports/positions';
import { numbered, useArchiveFixture } from './support/fixture';
import { skippingClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const clientWith = (methods) => Object.assign(Object.create(fixture.client), methods);

const isolated = circuitBreaker({ name: 'payments' });
beforeAll(() => isolated.isolate());

const failWith = (error) => () => Promise.reject(error);
const stoppedAfterCanary = (reason, text) => ({
  matched: 40,
  sent: 10,
  pending: 30,
  stopped: { reason, message: expect.stringContaining(text) },
});

const consumed = (queue = 'orders') =>
  eventually(() => expect(fixture.broker.counts(queue)).toMatchObject({ active: 0, locked: 0 }));

/** Holds back the replay's peeks until the archiver has taken the failures out of their sight. */
function behindAnArchiver(options = {}, source = undefined) {
  const queue = options.target ?? 'orders';
  let archiving;
  async function archiveFailures() {
    await consumed(queue);
    if (fixture.deadLettered(queue) > 0) await fixture.drain(source ?? { queueName: queue });
  }
  const createReceiver = (...given) => {
    const receiver = fixture.client.createReceiver(...given);
    return {
      close: () => receiver.close(),
      async peekMessages(...query) {
        await (archiving = Promise.resolve(archiving).then(archiveFailures));
        return receiver.peekMessages(...query);
      },
    };
  };
  const createSender = (name) => fixture.client.createSender(name);
  const clock = skippingClock(() => archiving);
  return fixture.replay({
    ...options,
    clock,
    connection: clientWith({ createReceiver, createSender }),
  });
}

test.each([
  ['rescheduled', failWith(new Error('down')), 'log has the error: look for "m-'],
  ['parked', () => isolated.execute(() => {}), 'rescheduled or parked'],
  ['dead-lettered', failWith(new PermanentError('no such card')), '"PermanentError: no such card"'],
])('a canary that is %s stops the replay', async (_fate, handler, text) => {
  await fixture.archived(numbered(40));
  await fixture.work(handler, { retry: { minParkMs: 200 } });

  expect(await fixture.replay()).toMatchObject(stoppedAfterCanary('canary-failed', text));

  expect(await fixture.archive.countUnresolved('orders', 100)).toBe(30);
});

test.each([undefined, 'other'])(
  'so does one that was archived before any peek (target: %s)',
  async (target) => {
    fixture.broker.createQueue('other');
    await fixture.archived(numbered(40));
    const handler = ({ n }) =>
      n >= 5 ? Promise.reject(new PermanentError('no such card')) : undefined;
    await fixture.work(handler, { queueName: target ?? 'orders' });

    expect(await behindAnArchiver({ target })).toMatchObject(
      stoppedAfterCanary('canary-failed', 'no such card'),
    );
  },
);

test("and one whose record is under another name for the queue's source", async () => {
  const billing = { topicName: 'events', subscriptionName: 'billing', retryQueue: 'other' };
  fixture.broker.createTopic('events', { subscriptions: { billing: {} } });
  fixture.broker.createQueue('other');
  await fixture.archived(numbered(40));
  await fixture.work(failWith(new PermanentError('no such card')), billing);

  expect(await behindAnArchiver({ target: 'other' }, billing)).toMatchObject(
    stoppedAfterCanary('canary-failed', 'dead-lettered again'),
  );
});

test('a canary that expires in its queue has not succeeded', async () => {
  const clock = skippingClock();
  await fixture.restartBroker({ clock: clock.passive });
  fixture.broker.createQueue('brief', { defaultTimeToLiveMs: 5_000 });
  await fixture.archived(numbered(40));

  expect(await fixture.replay({ target: 'brief', canary: 10, clock })).toMatchObject(
    stoppedAfterCanary('canary-failed', 'expired in brief'),
  );
});

test.each(['forwardTo', 'forwardDeadLettersTo'])(
  'a queue with %s would hide a failure, and is sent to only without a canary',
  async (setting) => {
    fixture.broker.createQueue('elsewhere');
    fixture.broker.createQueue('relay', { [setting]: 'elsewhere' });
    await fixture.archived(numbered(20));

    await expect(fixture.replay({ target: 'relay', canary: 10 })).rejects.toThrow(
      'A canary cannot be watched in relay',
    );

    expect(await fixture.replay({ target: 'relay', canary: 0 })).toMatchObject({ sent: 20 });
  },
);

test('with nobody consuming there is no verdict, and the backlog is not read', async () => {
  await fixture.archived(numbered(40));
  await fixture.send(numbered(3_000));
  const peeksBefore = fixture.broker.stats().peeks;

  const result = await fixture.replay({ canary: 10, canaryTimeoutMs: 1 });

  expect(result).toMatchObject(
    stoppedAfterCanary('canary-timeout', '10 of 10 may still be in orders'),
  );
  expect(fixture.broker.stats().peeks - peeksBefore).toBeLessThan(35);
});

test("other messages' failures, and earlier ones of the same id, do not fail the canary", async () => {
  await fixture.archived(numbered(40));
  await fixture.deadLetter(numbered(5));
  await fixture.work(({ isStranger }) =>
    isStranger ? Promise.reject(new Error('down')) : undefined,
  );
  const strangers = numbered(15, () => ({ body: { isStranger: true } }));
  let sending;

  const result = await fixture.replay({ onProgress: () => (sending ??= fixture.send(strangers)) });

  await sending;
  expect(result).toMatchObject({ sent: 40 });
  expect(result.stopped).toBeUndefined();
});

test('each queue gets a canary of its own, sessions included', async () => {
  fixture.broker.createQueue('zebra', { requiresSession: true, deadLetterOnExpiry: true });
  await fixture.send(
    numbered(5, () => ({ sessionId: 's', timeToLive: 1 })),
    'zebra',
  );
  await fixture.archived(numbered(5));
  await fixture.drain({ queueName: 'zebra' });
  await fixture.work(() => {});
  await fixture.work(failWith(new PermanentError('no')), { queueName: 'zebra', sessions: true });

  expect(await fixture.replay({ canary: 2, includeExpired: true })).toMatchObject({
    sent: 7,
    stopped: { reason: 'canary-failed', message: expect.stringContaining('in zebra') },
  });
});

test('nothing is sent if the canary could not be watched', async () => {
  await fixture.archived(numbered(20));
  const connection = fixture.broker.connectionStringWith({ rights: ['Send'] });

  await expect(fixture.replay({ connection, canary: 10 })).rejects.toThrow(
    'may listen as well as send',
  );

  expect(await fixture.peek()).toEqual([]);
});

describe('failures that come after the canary', () => {
  const failFrom =
    (first, error) =>
    ({ n }) =>
      n >= first ? Promise.reject(error) : undefined;

  test.each([
    ['rescheduled', new Error('down'), (fixture) => fixture.replay],
    ['dead-lettered', new PermanentError('no'), (fixture) => fixture.replay],
    ['archived', new PermanentError('no'), () => behindAnArchiver],
  ])('stop it when they are %s', async (_fate, error, replayOf) => {
    await fixture.archived(numbered(600));
    await fixture.work(failFrom(20, error));

    const { matched, sent, pending, stopped } = await replayOf(fixture)({
      ratePerSecond: 40,
      clock: skippingClock(consumed),
    });

    expect(stopped.reason).toBe('failures');
    expect(pending).toBeGreaterThan(0);
    expect([matched, sent + pending]).toEqual([600, 600]);
  });

  test('do not stop it while they are few', async () => {
    await fixture.archived(numbered(100));
    await fixture.work(({ n }) =>
      n % 10 === 5 && n > 10 ? Promise.reject(new Error('down')) : undefined,
    );

    expect(
      await fixture.replay({ ratePerSecond: 60, clock: skippingClock(consumed) }),
    ).toMatchObject({ sent: 100, pending: 0 });
  });
});

test('what an earlier replay sent does not stop this one when it fails', async () => {
  await fixture.archived(numbered(70, (n) => ({ reason: n < 10 ? 'Hopeless' : 'Outage' })));
  await fixture.replay({ filter: { reason: 'Hopeless' }, canary: 0 });
  const { promise: isUnderWay, resolve } = deferred();
  await fixture.work(async ({ n }) => {
    if (n === 25) resolve();
    if (n >= 10) return;
    await isUnderWay;
    throw new Error('down');
  });

  const clock = skippingClock(() =>
    eventually(() => expect(fixture.broker.counts('orders').active).toBe(0)),
  );

  const result = await fixture.replay({ filter: { reason: 'Outage' }, ratePerSecond: 25, clock });

  expect(fixture.broker.counts('orders').scheduled).toBe(10);
  expect(result).toMatchObject({ sent: 60, pending: 0 });
});

test('the end of a queue is found exactly, whatever its length', async () => {
  const receiver = fixture.client.createReceiver('orders', receiverOptions);
  let length = 0;
  expect(await endOf(receiver)).toBe(0n);
  for (const more of [1, 1, 254, 1, 1, 600]) {
    await fixture.send(numbered(more));
    length += more;
    expect(await endOf(receiver)).toBe(BigInt(length + 1));
  }
});

test('a repeat that duplicate detection drops is not taken for a canary that succeeded', async () => {
  fixture.broker.createQueue('strict', { duplicateDetectionWindowMs: 60_000 });
  await fixture.archived(numbered(40));
  await fixture.work(failWith(new Error('down')), { queueName: 'strict' });
  const options = { target: 'strict', maxFailures: 0 };
  // The table fails between the send and the mark, so the claims are left to lapse.
  fixture.proxy.intercept = ({ body }, response) =>
    body.includes('replayedAt') && answerError(response, 403, 'No');
  await fixture.replay({ ...options, leaseMs: 1_000 });
  fixture.proxy.comeBack();
  await eventually(() => expect(fixture.broker.counts('strict').scheduled).toBe(10));
  const clock = skippingClock(() => consumed('strict'));
  await clock.advance(1_000);

  expect(await fixture.replay({ ...options, clock })).toMatchObject({
    sent: 20,
    stopped: { reason: 'canary-failed' },
  });
});

test('nor is the repeat of a send that timed out, but had arrived', async () => {
  fixture.broker.createQueue('strict', { duplicateDetectionWindowMs: 60_000 });
  await fixture.archived(numbered(40));
  await fixture.work(failWith(new Error('down')), { queueName: 'strict' });
  const options = { target: 'strict', maxFailures: 0 };
  const createSender = (queue) => {
    const sender = fixture.client.createSender(queue);
    return {
      close: () => sender.close(),
      createMessageBatch: () => sender.createMessageBatch(),
      async sendMessages(messages) {
        await sender.sendMessages(messages);
        throw new ServiceBusError('No answer.', 'ServiceTimeout');
      },
    };
  };
  const createReceiver = (...given) => fixture.client.createReceiver(...given);
  await expect(
    fixture.replay({
      ...options,
      connection: clientWith({ createReceiver, createSender }),
      leaseMs: 1_000,
    }),
  ).rejects.toThrow('No answer.');
  await eventually(() => expect(fixture.broker.counts('strict').scheduled).toBe(10));
  // A refusal in between does not make it certain that they never arrived.
  const refusal = fixture.broker.refuse({ operation: 'send', error: 'MessagingEntityDisabled' });
  await expect(fixture.replay(options)).rejects.toThrow('MessagingEntityDisabled');
  refusal.dispose();

  expect(await fixture.replay(options)).toMatchObject({
    sent: 20,
    stopped: { reason: 'canary-failed' },
  });
});

describe('in a partitioned queue', () => {
  /** The local broker has no partitions, so a queue of its own stands in for each. */
  function partitioned(...queues) {
    const receivers = queues.map((queue) => fixture.client.createReceiver(queue, receiverOptions));
    return {
      async peekMessages(count, { fromSequenceNumber }) {
        for (const [index, receiver] of receivers.entries()) {
          const base = Long.fromNumber(51 + index).shiftLeft(48);
          const from = fromSequenceNumber.lessThan(base) ? base : fromSequenceNumber;
          const page = await receiver.peekMessages(count, { fromSequenceNumber: from.sub(base) });
          for (const message of page) {
            message.sequenceNumber = message.sequenceNumber.add(base);
            const bytes = Buffer.from(message.sequenceNumber.toBytesBE());
            message._rawAmqpMessage.messageAnnotations['x-opt-sequence-number'] = bytes;
          }
          if (page.length > 0) return page;
        }
        return [];
      },
    };
  }

  test.each([
    ['before a short backlog', 5, ['orders', 'backlog']],
    ['before a long one', 1_100, ['orders', 'backlog']],
    ['after a long one', 1_100, ['backlog', 'orders']],
  ])('a failure is found in a partition %s', async (_where, backlog, partitions) => {
    fixture.broker.createQueue('backlog');
    await fixture.archived(numbered(1));
    await fixture.send(numbered(backlog), 'backlog');
    const watcher = await busFailureWatcher(partitioned(...partitions));
    expect(await watcher.recentFailures()).toEqual([]);
    await fixture.replay({ canary: 0, maxFailures: 0 });
    const copy = fromSdk((await fixture.peek())[0]);
    await fixture.work(failWith(new Error('down')));
    await eventually(() =>
      expect(fixture.broker.counts('orders')).toMatchObject({ scheduled: 1, active: 0, locked: 0 }),
    );

    const failures = [...(await watcher.recentFailures()), ...(await watcher.recentFailures())];

    expect(failures[0]).toMatchObject({ state: 'retrying' });
    expect(await watcher.findCopies([copy])).toMatchObject([{ state: 'retrying' }]);
  });
});

test("failures are found behind a flood of other messages' dead letters", async () => {
  await fixture.archived(numbered(1));
  const [queue, deadLetters] = ['orders', 'orders/$DeadLetterQueue'].map((path) =>
    fixture.client.createReceiver(path, receiverOptions),
  );
  const watcher = await busFailureWatcher(queue, deadLetters);
  await fixture.deadLetter(numbered(1_100));
  await fixture.replay({ canary: 0, maxFailures: 0 });
  await fixture.work(failWith(new PermanentError('no')));
  await eventually(() => expect(fixture.deadLettered()).toBe(1_101));

  const failures = [...(await watcher.recentFailures()), ...(await watcher.recentFailures())];

  expect(failures).toMatchObject([{ state: 'dead-lettered' }]);
});

test('a signal ends the wait for the canary though a peek hangs', async () => {
  await fixture.archived(numbered(20));
  const stop = new AbortController();
  const createReceiver = () => ({
    close: async () => {},
    async peekMessages() {
      if (fixture.broker.counts('orders').active === 0) return [];
      stop.abort();
      return new Promise(() => {});
    },
  });
  const createSender = (queue) => fixture.client.createSender(queue);

  expect(
    await fixture.replay({
      connection: clientWith({ createReceiver, createSender }),
      canary: 10,
      signal: stop.signal,
    }),
  ).toMatchObject({ sent: 10, stopped: { reason: 'aborted' } });
}, 10_000);
