import { setTimeout as sleep } from 'node:timers/promises';

import { constant } from '@holdfast/backoff';
import { PermanentError, TransientError } from '@holdfast/classification';
import { serviceBusQueue, serviceBusTopic } from '@holdfast/functions';
import { memoryInbox } from '@holdfast/inbox';
import { eventually } from '@holdfast/test-support';

import { noteSessionOf } from '../../service-bus/src/sessions/note';
import { EMPTY, linesOf, orders, soon, startBus } from './setup';

const inSessions = { ...orders, sessions: true };
const sessionQueue = (options = {}) => ({
  queues: { orders: { requiresSession: true, ...options } },
});
const steps = (...names) => names.map((name) => ({ sessionId: name[0], body: { name } }));
const anHour = constant({ delayMs: 3_600_000 });

test('a failing message is retried in place, its session waits and another flows', async () => {
  const bus = await startBus(sessionQueue());
  await bus.send(steps('A1', 'A2'));
  await bus.send(steps('B1', 'B2'));
  const done = [];
  function handler({ name }) {
    if (name === 'A1' && !done.includes('B2')) throw new Error('later');
    done.push(name);
  }
  const retry = { ...soon, maxAttempts: 1_000 };
  await bus.host(() => serviceBusQueue('process', { ...inSessions, retry, handler }));

  await bus.holds(EMPTY);
  expect(done).toEqual(['B1', 'B2', 'A1', 'A2']);
  expect(bus.broker.stats()).toMatchObject({ messagesSent: 4, deliveries: 4 });
});

test('without its note, a message counts each delivery as an attempt', async () => {
  const bus = await startBus(sessionQueue());
  await bus.send(steps('A1', 'A2'));
  await bus.client.acceptSession('orders', noteSessionOf('A'));
  const runs = [];
  function handler({ name }, { attempt }) {
    runs.push(`${name} try ${attempt}`);
    if (name === 'A1') throw new Error('down');
  }
  const retry = { backoff: anHour, maxAttempts: 4 };
  const host = await bus.host(() => serviceBusQueue('process', { ...inSessions, retry, handler }), {
    hostJson: {
      extensions: { serviceBus: { maxAutoLockRenewalDuration: '00:00:00' } },
      functionTimeout: '00:00:02',
    },
  });

  const invocations = await host.invoked('process', 5);
  expect(invocations.map(({ status }) => status).join()).toBe(
    'failed,failed,failed,succeeded,succeeded',
  );
  expect(runs).toEqual(['A1 try 1', 'A1 try 2', 'A1 try 3', 'A1 try 4', 'A2 try 1']);
  expect(await bus.deadLetters()).toMatchObject([{ deadLetterReason: 'RetriesExhausted' }]);
});

test("a session's batch runs in order, and stops at a failure that must wait", async () => {
  const bus = await startBus(sessionQueue());
  await bus.send(steps('A1', 'A2', 'A3', 'A4', 'A5'));
  const runs = [];
  function handler({ name }, { attempt }) {
    runs.push(name);
    if (name === 'A2') throw new PermanentError('never');
    if (name === 'A3' && attempt === 1) throw new Error('later');
  }
  const retry = { backoff: constant({ delayMs: 2_500, jitter: 0 }) };
  const options = { ...inSessions, cardinality: 'many', retry, handler };
  const host = await bus.host(() => serviceBusQueue('process', options), {
    hostJson: { functionTimeout: '00:00:03' },
  });

  await bus.holds({ ...EMPTY, deadLettered: 1 });
  const [first] = host.invocations;
  expect(first.error.message).toMatch(/goes back to the broker with 2 more/);
  expect(runs).toEqual(['A1', 'A2', 'A3', 'A3', 'A4', 'A5']);
});

describe('a handler is not started with less time than the slowest has taken', () => {
  const hostJson = { functionTimeout: '00:00:03' };
  function charging(runs, failures = 0) {
    return ({ name }, { once }) =>
      once('charge', async ({ signal }) => {
        await sleep(800, undefined, { signal });
        runs.push(name);
        if (failures-- > 0) throw new TransientError('Busy', { mayHaveSucceeded: false });
      });
  }

  test("in a session's batch", async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1', 'A2', 'A3', 'A4'));
    const runs = [];
    const options = { cardinality: 'many', inbox: memoryInbox(), handler: charging(runs) };
    await bus.host(() => serviceBusQueue('process', { ...inSessions, ...options }), { hostJson });

    await bus.holds({ active: 0, locked: 0 });
    expect(runs).toEqual(['A1', 'A2', 'A3', 'A4']);
    expect(await bus.deadLetters()).toEqual([]);
  });

  test('in a retry in place', async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1'));
    const runs = [];
    const retry = { backoff: constant({ delayMs: 700, jitter: 0 }), maxParkMs: 100 };
    const options = { retry, inbox: memoryInbox(), handler: charging(runs, 1) };
    await bus.host(() => serviceBusQueue('process', { ...inSessions, ...options }), { hostJson });

    await bus.holds({ active: 0, locked: 0 });
    expect(runs).toEqual(['A1', 'A1']);
    expect(await bus.deadLetters()).toEqual([]);
  });
});

test("a waiting session keeps its lock when the host's own renewal has ended", async () => {
  const bus = await startBus(sessionQueue({ lockDurationMs: 6_000 }));
  await bus.send(steps('A1', 'A2'));
  const runs = [];
  async function handler({ name }, { attempt }) {
    runs.push(`${name} try ${attempt}`);
    if (name === 'A1') await sleep(4_500);
    else if (attempt === 1) throw new Error('later');
  }
  // The host renews once, at 3 s, which holds the lock until 9 s. The retry is due at 9.3 s.
  const retry = { backoff: constant({ delayMs: 4_800, jitter: 0 }) };
  await bus.host(() => serviceBusQueue('process', { ...inSessions, retry, handler }), {
    hostJson: { extensions: { serviceBus: { maxAutoLockRenewalDuration: '00:00:08.9' } } },
  });

  await bus.holds(EMPTY);
  expect(runs).toEqual(['A1 try 1', 'A2 try 1', 'A2 try 2']);
  expect(bus.broker.stats().deliveries).toBe(2);
});

test('a waiting message stops once its session is lost, so that it cannot run out of order', async () => {
  // The loss shows at the next renewal, which a long lock puts off for 20 seconds.
  const bus = await startBus(sessionQueue({ lockDurationMs: 6_000 }));
  await bus.send(steps('A1'));
  const handler = jest.fn().mockRejectedValueOnce(new Error('later'));
  const host = await bus.host(
    () => serviceBusQueue('process', { ...inSessions, retry: { backoff: anHour }, handler }),
    { hostJson: { extensions: { serviceBus: { maxConcurrentSessions: 1 } } } },
  );
  await eventually(() => expect(handler).toHaveBeenCalled());
  bus.broker.expireLocks('orders');

  const [lost] = await host.invoked('process');
  expect(linesOf(lost).at(-1).action).toBe('release');
});

test.each([
  ['before', 0],
  ['after', 1_000],
])(
  'nor does it run again when the same host accepts that session anew, %s its note is written',
  async (_when, lostAfterMs) => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1'));
    const handler = jest.fn().mockRejectedValueOnce(new Error('later'));
    const retry = { backoff: constant({ delayMs: 2_500, jitter: 0 }) };
    const host = await bus.host(() =>
      serviceBusQueue('process', { ...inSessions, retry, handler }),
    );
    await eventually(() => expect(handler).toHaveBeenCalled());
    await sleep(lostAfterMs);
    bus.broker.expireLocks('orders');

    await bus.holds(EMPTY);
    const [first] = handler.mock.calls.map(([, { invocation }]) => invocation.invocationId);
    await eventually(() =>
      expect(host.invocations.find(({ invocationId }) => invocationId === first)).toMatchObject({
        status: 'failed',
      }),
    );
    expect(handler).toHaveBeenCalledTimes(2);
  },
);

test('nor when its wait ends before the next renewal is due', async () => {
  const bus = await startBus(sessionQueue());
  await bus.send(steps('A1', 'A2'));
  const runs = [];
  function handler({ name }) {
    if (runs.push(name) > 1) return;
    bus.broker.expireLocks('orders');
    throw new Error('later');
  }
  const retry = { backoff: constant({ delayMs: 1_500, jitter: 0 }) };
  const host = await bus.host(() => serviceBusQueue('process', { ...inSessions, retry, handler }));

  // If the lost holder's note is written first, the next holder takes more invocations to wait it out.
  await bus.holds(EMPTY);
  await eventually(() => expect(host.invocations.map(({ status }) => status)).toContain('failed'));
  expect(runs).toEqual(['A1', 'A1', 'A2']);
});

test("without its note, a session's batch spends one delivery on each whole lock", async () => {
  const bus = await startBus(sessionQueue({ lockDurationMs: 2_000 }));
  await bus.send(steps('A1'));
  await bus.client.acceptSession('orders', noteSessionOf('A'));
  const startedAt = [];
  const handler = () => (startedAt.push(Date.now()), Promise.reject(new Error('down')));
  const options = { ...inSessions, cardinality: 'many', retry: { backoff: anHour }, handler };
  await bus.host(() => serviceBusQueue('process', options));

  await eventually(() => expect(startedAt.length).toBeGreaterThanOrEqual(3));
  expect(startedAt[2] - startedAt[0]).toBeGreaterThan(3_000);
  expect(bus.broker.stats().deliveries).toBe(startedAt.length);
});

test('a subscription with sessions needs no retry queue', async () => {
  const subscriptions = { billing: { requiresSession: true } };
  const bus = await startBus({ topics: { events: { subscriptions } } });
  const attempts = [];
  function handler(_body, { attempt }) {
    attempts.push(attempt);
    if (attempt === 1) throw new Error('later');
  }
  const source = { connection: 'Bus', topicName: 'events', subscriptionName: 'billing' };
  const host = await bus.host(() =>
    serviceBusTopic('bill', { ...source, sessions: true, retry: soon, handler }),
  );
  await bus.send(steps('A1'), 'events');

  await eventually(() => expect(attempts).toEqual([1, 2]));
  expect(host.functionNames).toEqual(['bill']);
});

test('a session waits out its delay when another subscription is done with a session of the same id', async () => {
  const subscriptions = { billing: { requiresSession: true }, shipping: { requiresSession: true } };
  const bus = await startBus({ topics: { events: { subscriptions } } });
  const source = { connection: 'Bus', topicName: 'events', sessions: true };
  const startedAt = [];
  function bill() {
    if (startedAt.push(performance.now()) === 1) throw new Error('later');
  }
  const host = await bus.host(() => {
    // Longer than a lock is believed to last when no renewal has answered.
    const retry = { backoff: constant({ delayMs: 7_000, jitter: 0 }) };
    serviceBusTopic('bill', { ...source, subscriptionName: 'billing', retry, handler: bill });
    serviceBusTopic('ship', {
      ...source,
      subscriptionName: 'shipping',
      handler: () => eventually(() => expect(startedAt).not.toEqual([])),
    });
  });
  await bus.send(steps('A1'), 'events');

  expect((await host.invoked('bill', 2)).at(-1).status).toBe('succeeded');
  expect(startedAt).toHaveLength(2);
  expect(startedAt[1] - startedAt[0]).toBeGreaterThanOrEqual(6_500);
});
