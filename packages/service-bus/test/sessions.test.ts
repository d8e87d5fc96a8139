import { constant } from '@holdfast/backoff';
import { eventually } from '@holdfast/test-support';

import { muchLater, soon, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();

async function queueWith(names, options = {}) {
  rig.bus.createQueue('orders', { requiresSession: true, ...options });
  await rig.send(
    'orders',
    names.map((body) => ({ body, sessionId: body[0] })),
  );
}

const sessionWorker = (options) => rig.worker({ queueName: 'orders', sessions: true, ...options });

test('a waiting session holds no slot and keeps its order, while others flow', async () => {
  await queueWith(['A1', 'A2', 'B1', 'B2']);
  const done = [];
  await sessionWorker({
    concurrency: 1,
    retry: { ...soon, maxAttempts: 10_000 },
    handler(name) {
      if (name === 'A1' && !done.includes('B2')) throw unavailable();
      done.push(name);
    },
  });

  await eventually(() => expect(done).toEqual(['B1', 'B2', 'A1', 'A2']));
  expect(rig.bus.stats()).toMatchObject({ messagesSent: 4, abandoned: 0 });
});

test('the lock is renewed through a wait that is longer than it', async () => {
  await queueWith(['A1'], { lockDurationMs: 2_000 });
  const attempts = [];
  await sessionWorker({
    retry: { backoff: constant({ delayMs: 3_000, jitter: 0 }) },
    handler(_name, { attempt }) {
      attempts.push(attempt);
      if (attempt === 1) throw unavailable();
    },
  });

  await rig.emptied('orders');
  expect(attempts).toEqual([1, 2]);
  expect(rig.bus.stats().deliveries).toBe(1);
});

test('a stop hands a waiting session back by closing it, which spends no delivery', async () => {
  await queueWith(['A1', 'A2']);
  const worker = await sessionWorker({
    retry: muchLater,
    stopGraceMs: 600_000,
    handler: () => Promise.reject(unavailable()),
  });
  await eventually(() => expect(rig.logs.lines).toHaveLength(1));
  await worker.stop();

  const session = await rig.client.acceptSession('orders', 'A');
  expect(await session.receiveMessages(2)).toMatchObject([
    { body: 'A1', deliveryCount: 0 },
    { body: 'A2', deliveryCount: 0 },
  ]);
  expect(rig.bus.stats().abandoned).toBe(0);
});

test('a busy session makes way for the others', async () => {
  await queueWith([...Array(1_000).fill('A'), 'B']);
  const done = [];
  await sessionWorker({
    concurrency: 1,
    async handler(name) {
      await new Promise((resolve) => setTimeout(resolve, 10));
      done.push(name);
    },
  });

  await eventually(() => expect(done).toContain('B'));
  expect(done.indexOf('B')).toBeLessThan(500);
});

test('order holds across two workers, failures, lost locks and dropped connections', async () => {
  const sessions = [...'ABCDEF'];
  await queueWith(
    Array.from({ length: 120 }, (_, index) => `${sessions[index % 6]}${Math.floor(index / 6)}`),
    { lockDurationMs: 2_000 },
  );
  const done = Object.fromEntries(sessions.map((session) => [session, []]));
  let runs = 0;
  const handler = (name) => {
    if (++runs === 30) rig.bus.expireLocks('orders');
    if (runs === 80) rig.bus.dropConnections();
    if (runs % 7 === 0) throw unavailable();
    const handled = done[name[0]];
    // A repeat of the latest message is allowed; a step back is not.
    if (handled.at(-1) !== name) handled.push(name);
  };
  await Promise.all([1, 2].map(() => sessionWorker({ concurrency: 2, retry: soon, handler })));

  await eventually(
    () => expect(rig.bus.counts('orders')).toMatchObject({ active: 0, locked: 0, deadLettered: 0 }),
    25_000,
  );
  for (const session of sessions)
    expect(done[session]).toEqual(Array.from({ length: 20 }, (_, index) => `${session}${index}`));
});

test('a subscription with sessions needs no retry queue', async () => {
  rig.bus.createTopic('events', { subscriptions: { billing: { requiresSession: true } } });
  await rig.sendNumbers('events', 3, { sessionId: 'A' });
  const done = [];
  await rig.worker({
    topicName: 'events',
    subscriptionName: 'billing',
    sessions: true,
    handler: (number) => done.push(number),
  });
  await eventually(() => expect(done).toEqual([0, 1, 2]));
});

test.each([true, false])(
  'sessions: %s on the other kind of queue is refused with the fix',
  async (sessions) => {
    rig.bus.createQueue('orders', { requiresSession: !sessions });
    await expect(sessionWorker({ sessions, handler: jest.fn() })).rejects.toThrow(
      /Set sessions: true if, and only if/,
    );
  },
);

test('a lock that lapses under a settlement does not hold up the worker', async () => {
  await queueWith(['A1', 'A2']);
  const handler = jest.fn().mockImplementationOnce(() => rig.bus.expireLocks('orders'));
  await sessionWorker({ concurrency: 1, handler });

  await rig.emptied('orders');
  expect(handler.mock.calls.map(([name]) => name)).toEqual(['A1', 'A1', 'A2']);
});

test('a message that keeps coming back spends its delay unlocked, where no crash counts against it', async () => {
  await queueWith(['A1']);
  const session = await rig.client.acceptSession('orders', 'A');
  for (let time = 0; time < 2; time++)
    await session.abandonMessage((await session.receiveMessages(1))[0]);
  await session.close();
  const handler = jest.fn();
  await sessionWorker({ retry: { backoff: constant({ delayMs: 4_000, jitter: 0 }) }, handler });

  await eventually(() => expect(rig.logs.lines[0]).toMatchObject({ failureKind: 'no-verdict' }));
  await eventually(() => expect(rig.bus.counts('orders')).toMatchObject({ active: 1, locked: 0 }));
  expect(handler).not.toHaveBeenCalled();
  await rig.emptied('orders');
  expect(handler).toHaveBeenCalledTimes(1);
});
