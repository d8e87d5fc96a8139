import { output } from '@azure/functions';
import { constant } from '@holdfast/backoff';
import { serviceBusQueue, serviceBusTopic } from '@holdfast/functions';
import { eventually } from '@holdfast/test-support';

import { SettlementClient } from '../src/host/settlement-client';
import { EMPTY, orders, startBus } from './setup';

// An invocation then holds a session for 400 ms, or for 200 ms if handing it back is free.
const hostJson = { functionTimeout: '00:00:00.6' };
const inSessions = { ...orders, sessions: true };
const sessionQueue = (maxDeliveryCount = 3) => ({
  queues: { orders: { requiresSession: true, maxDeliveryCount }, out: {} },
});
const steps = (...names) => names.map((name) => ({ sessionId: name[0], body: name }));
// A try that is due just as the time ends is parked, which must not take its usual half minute.
const every = (delayMs: number) => ({ backoff: constant({ delayMs, jitter: 0 }), maxParkMs: 50 });

/** A handler that fails A1 until its attempt `until`. */
function failing(until: number) {
  const runs = [];
  function handler(name, { attempt, idempotencyKey }) {
    runs.push({ run: `${name} try ${attempt}`, at: Date.now(), idempotencyKey });
    if (name === 'A1' && attempt < until) throw new Error('down');
  }
  return { handler, runs, tries: () => runs.map(({ run }) => run) };
}

afterEach(() => jest.restoreAllMocks());

describe.each(['one', 'many'] as const)('cardinality %s', (cardinality) => {
  test('waits outlast the deliveries, and keep order, attempts, delays and keys', async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1', 'A2'));
    const { handler, runs, tries } = failing(3);
    const options = { ...inSessions, cardinality, retry: every(1_200), handler };
    const host = await bus.host(() => serviceBusQueue('process', options), { hostJson });

    await bus.holds(EMPTY);
    expect(tries()).toEqual(['A1 try 1', 'A1 try 2', 'A1 try 3', 'A2 try 1']);
    expect(new Set(runs.slice(0, 3).map((run) => run.idempotencyKey)).size).toBe(1);
    const tookMs = runs[2].at - runs[0].at;
    expect(tookMs).toBeGreaterThanOrEqual(2_390);
    expect(host.invocations.filter(({ status }) => status === 'failed')).toHaveLength(1);
    // More hand-backs than deliveries, but each only after its turn.
    expect(host.invocations.length).toBeGreaterThan(3);
    expect(host.invocations.length).toBeLessThan(tookMs / 190 + 3);
  });

  test('maxAgeMs bounds the waiting', async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1', 'A2'));
    const retry = { ...every(500), maxAttempts: 1_000, maxAgeMs: 1_500 };
    const options = { ...inSessions, cardinality, retry, handler: failing(Infinity).handler };
    await bus.host(() => serviceBusQueue('process', options), { hostJson });

    await bus.holds({ ...EMPTY, deadLettered: 1 });
    expect(await bus.deadLetters()).toMatchObject([{ deadLetterReason: 'MaxAgeExceeded' }]);
  });

  test('a waiting session makes way for a healthy one', async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1'));
    await bus.send(steps('B1'));
    const { handler, tries } = failing(Infinity);
    const options = { ...inSessions, cardinality, retry: every(3_600_000), handler };
    await bus.host(() => serviceBusQueue('process', options), {
      hostJson: { ...hostJson, extensions: { serviceBus: { maxConcurrentSessions: 1 } } },
    });

    await eventually(() => expect(tries()).toEqual(['A1 try 1', 'B1 try 1']));
    expect(bus.broker.counts('orders').deadLettered).toBe(0);
  });

  test('a host that cannot release gets the message abandoned, and order holds', async () => {
    jest.spyOn(SettlementClient.prototype, 'releaseSession').mockResolvedValue(false);
    const bus = await startBus(sessionQueue(10));
    await bus.send(steps('A1', 'A2'));
    const { handler, tries } = failing(2);
    const options = { ...inSessions, cardinality, retry: every(1_450), handler };
    const host = await bus.host(() => serviceBusQueue('process', options), { hostJson });

    await bus.holds(EMPTY);
    expect(tries()).toEqual(['A1 try 1', 'A1 try 2', 'A2 try 1']);
    expect(host.invocations.slice(0, 2).map(({ status }) => status)).toEqual(['failed', 'failed']);
  });

  test('a release that the host agrees to but does not make lets no message pass', async () => {
    jest.spyOn(SettlementClient.prototype, 'releaseSession').mockResolvedValue(true);
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1', 'A2', 'A3'));
    const { handler, tries } = failing(2);
    const options = { ...inSessions, cardinality, retry: every(1_500), handler };
    await bus.host(() => serviceBusQueue('process', options), {
      hostJson: { ...hostJson, extensions: { serviceBus: { maxMessageBatchSize: 2 } } },
    });

    await bus.holds(EMPTY);
    expect(tries()).toEqual(['A1 try 1', 'A1 try 2', 'A2 try 1', 'A3 try 1']);
  });

  test('a completion that fails gives the message back', async () => {
    const bus = await startBus(sessionQueue());
    await bus.send(steps('A1'));
    bus.broker.refuse({ operation: 'settle', error: 'UnauthorizedAccess', times: 1 });
    const options = { ...inSessions, cardinality, handler() {} };
    const host = await bus.host(() => serviceBusQueue('process', options));

    const invocations = await host.invoked('process', 2);
    expect(invocations.map(({ status }) => status)).toEqual(['failed', 'succeeded']);
    await bus.holds(EMPTY);
  });
});

test('a batch that has no time for all its messages leaves the rest without using a delivery', async () => {
  const bus = await startBus(sessionQueue(1));
  await bus.send(steps('A1', 'A2', 'A3'));
  const runs = [];
  function handler(name) {
    runs.push(name);
    // Busy, so that the time is over before the deadline's timer can cut it short.
    for (const until = Date.now() + 450; Date.now() < until;);
  }
  const options = { ...inSessions, cardinality: 'many', handler } as const;
  await bus.host(() => serviceBusQueue('process', options), { hostJson });

  await bus.holds(EMPTY);
  expect(runs).toEqual(['A1', 'A2', 'A3']);
});

test('two subscriptions wait in sessions of one id, each in its order', async () => {
  const subscriptions = { billing: { requiresSession: true }, shipping: { requiresSession: true } };
  const bus = await startBus({ topics: { events: { subscriptions } } });
  await bus.send(steps('A1', 'A2'), 'events');
  const apps = { billing: failing(3), shipping: failing(3) };
  const source = { connection: 'Bus', topicName: 'events', sessions: true, retry: every(1_500) };
  function load() {
    for (const [name, { handler }] of Object.entries(apps))
      serviceBusTopic(name, { ...source, subscriptionName: name, handler });
  }
  await bus.host(load, { hostJson });

  for (const [name, { tries }] of Object.entries(apps)) {
    await bus.holds(EMPTY, `events/subscriptions/${name}`);
    expect(tries()).toEqual(['A1 try 1', 'A1 try 2', 'A1 try 3', 'A2 try 1']);
  }
});

test('with an output binding the host completes, so a failed write loses nothing', async () => {
  const bus = await startBus(sessionQueue(10));
  await bus.send(steps('A1'));
  bus.broker.refuse({ operation: 'send', entity: 'out', error: 'UnauthorizedAccess', times: 1 });
  const out = output.serviceBusQueue({ connection: 'Bus', queueName: 'out' });
  await bus.host(() => serviceBusQueue('process', { ...inSessions, return: out, handler: String }));

  await bus.holds({ active: 1 }, 'out');
  await bus.holds(EMPTY);
});

test('with several processes, a session is handed back by abandoning', async () => {
  const bus = await startBus(sessionQueue());
  await bus.send(steps('A1'));
  const options = { ...inSessions, retry: every(3_600_000), handler: failing(2).handler };
  const settings = { FUNCTIONS_WORKER_PROCESS_COUNT: '2' };
  await bus.host(() => serviceBusQueue('process', options), { hostJson, settings });

  await bus.holds({ deadLettered: 1 });
  expect(await bus.deadLetters()).toMatchObject([{ deadLetterReason: 'MaxDeliveryCountExceeded' }]);
});
