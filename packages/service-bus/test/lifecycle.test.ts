import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

import { circuitBreaker } from '@holdfast/policies';
import { deferred, eventually } from '@holdfast/test-support';

import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';
const program = (name) => path.join(__dirname, 'programs', name);

describe('starting', () => {
  const handler = jest.fn();

  test('rejects for a missing entity, and leaves no connection open', async () => {
    await expect(rig.worker({ queueName, handler })).rejects.toThrow(
      /Cannot open "orders". It does not exist/,
    );
    await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(0));
  });

  test('rejects for a topic that is named as a queue', async () => {
    rig.bus.createTopic('events', {});
    await expect(rig.worker({ queueName: 'events', handler })).rejects.toThrow(
      /Cannot open "events". If it is a topic, give topicName, subscriptionName/,
    );
  });

  test('advises sessions though the error also has the word "topic"', async () => {
    rig.bus.createQueue('from-topic', { requiresSession: true });
    await expect(rig.worker({ queueName: 'from-topic', handler })).rejects.toThrow(
      /Cannot open "from-topic". Set sessions: true/,
    );
  });

  test('rejects for a bad key, without showing it', async () => {
    rig.bus.createQueue(queueName);
    const connection = rig.bus.connectionString.replace(
      /SharedAccessKey=[^;]+/,
      'SharedAccessKey=wrongsecret',
    );
    const error = await rig.worker({ connection, queueName, handler }).catch((thrown) => thrown);
    expect(error.message).toMatch(/Cannot open "orders". The credential was refused/);
    expect(error.message).not.toContain('wrongsecret');
  });

  test.each([
    [{ concurrency: 0 }, /concurrency must be a whole number from 1 to 1000, but is 0/],
    [{ queue: 'orders' }, /unknown option "queue"/],
    [{ retry: { maxAttempts: NaN } }, /maxAttempts must be .* but is NaN/],
    [{ topicName: 'events' }, /either queueName alone/],
    [{ queueName: 'events/Subscriptions/billing' }, /is a subscription's path. Give topicName/],
    [{ connection: 'NoSuchSetting' }, /app setting "NoSuchSetting" is not set/],
  ])('rejects %j', async (options, message) => {
    await expect(rig.worker({ queueName, handler, ...options })).rejects.toThrow(message);
  });

  test('workers on one namespace share a connection, which the last to stop closes', async () => {
    rig.bus.createQueue(queueName);
    const spelledOtherwise = ` ${rig.bus.connectionString.replace('Endpoint', 'ENDPOINT')}; entitypath = orders ;`;
    const first = await rig.worker({ queueName, handler });
    const second = await rig.worker({ connection: spelledOtherwise, queueName, handler });
    expect(rig.bus.stats().connectionsOpened).toBe(1);

    await first.stop();
    await rig.sendNumbers(queueName, 5);
    await rig.emptied(queueName);
    await rig.client.close();
    await second.stop();
    await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(0));
  });

  test("a user's own client is used, and left open", async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 5);
    const worker = await rig.worker({ connection: rig.client, queueName, handler });
    await rig.emptied(queueName);
    await worker.stop();

    await rig.sendNumbers(queueName, 1);
    expect(rig.bus.stats().connectionsOpened).toBe(1);
  });
});

describe('stopping', () => {
  test('lets running handlers finish, and gives back what had not started', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1_000);
    const slow = deferred();
    const handler = jest.fn((number) => number >= 300 && slow.promise);
    const worker = await rig.worker({ queueName, concurrency: 4, stopGraceMs: 20_000, handler });
    await eventually(() => expect(handler).toHaveBeenCalledTimes(304));

    const stopped = worker.stop();
    await eventually(() =>
      expect(rig.bus.counts(queueName)).toMatchObject({ active: 696, locked: 4 }),
    );
    slow.resolve();
    await stopped;
    expect(rig.bus.counts(queueName)).toMatchObject({ active: 696, locked: 0 });
    expect(handler).toHaveBeenCalledTimes(304);
    expect(rig.logs.lines).toEqual([]);
  });

  test('takes nothing that arrives during the grace period', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1);
    const slow = deferred();
    const worker = await rig.worker({
      queueName,
      stopGraceMs: 20_000,
      handler: () => slow.promise,
    });
    await eventually(() => expect(rig.bus.counts(queueName).locked).toBe(1));
    const stopped = worker.stop();
    await sleep(1_200);
    await rig.sendNumbers(queueName, 1);
    slow.resolve();
    await stopped;

    expect(rig.bus.stats()).toMatchObject({ deliveries: 1, completed: 1 });
  });

  test.each([
    ['returns on abort', (signal) => once(signal, 'abort')],
    ['throws on abort', (signal) => sleep(60_000, undefined, { signal })],
    ['ignores the abort', () => new Promise(() => undefined)],
  ])(
    'abandons the message of a handler that outlasts the grace period and %s',
    async (_name, work) => {
      rig.bus.createQueue(queueName);
      await rig.sendNumbers(queueName, 1);
      const handler = jest.fn((_number, { signal }) => work(signal));
      const worker = await rig.worker({ queueName, handler });
      await eventually(() => expect(handler).toHaveBeenCalled());
      await worker.stop();

      expect(rig.bus.counts(queueName)).toMatchObject({ active: 1, locked: 0, scheduled: 0 });
      expect(rig.bus.stats()).toMatchObject({ abandoned: 1, completed: 0 });
    },
  );

  test.each([
    { sessions: false },
    { sessions: true },
    { sessions: true, ownClient: true },
    { sessions: true, concurrency: 1_000 },
  ])('leaves nothing that keeps the process alive, and no warning: %j', async (options) => {
    rig.bus.createQueue(queueName, { requiresSession: options.sessions });
    await rig.sendNumbers(queueName, 3, { sessionId: 'A' });
    const args = [program('stop-and-exit.js'), rig.bus.connectionString, JSON.stringify(options)];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args);
    expect(JSON.parse(stdout)).toEqual([]);
    expect(stderr).toBe('');
  });
});

test.each([
  [false, 'RetriesExhausted'],
  [true, 'RetriesExhausted'],
])(
  'a message that kills the process ends in the DLQ, and its neighbours do not (sessions: %s)',
  async (sessions, reason) => {
    rig.bus.createQueue(queueName, {
      lockDurationMs: 2_000,
      requiresSession: sessions,
      maxDeliveryCount: 6,
    });
    const bodies = [...Array(5).fill('fine'), 'fatal', ...Array(5).fill('fine')];
    for (const [index, body] of bodies.entries())
      await rig.send(queueName, [{ body, sessionId: `s-${index}` }]);
    let running;
    const restart = () => {
      rig.bus.expireLocks(queueName);
      const args = [program('dies-on-a-message.js'), rig.bus.connectionString, String(sessions)];
      running = spawn(process.execPath, args, { stdio: 'ignore' }).once('exit', restart);
    };
    restart();
    try {
      await eventually(
        () =>
          expect(rig.bus.counts(queueName)).toMatchObject({ active: 0, scheduled: 0, locked: 0 }),
        80_000,
      );
    } finally {
      running.off('exit', restart).kill();
    }

    const [letter] = await rig.deadLetters(queueName, 1);
    expect([String(letter.body), letter.deadLetterReason]).toEqual(['"fatal"', reason]);
  },
  90_000,
);

test('pauseWhileOpen takes one message per probe, then clears the backlog', async () => {
  rig.bus.createQueue(queueName);
  const breaker = circuitBreaker({ name: 'payments', failureThreshold: 1, openMs: 200 });
  let isUp = false;
  const pay = jest.fn(() => isUp || Promise.reject(unavailable()));
  await breaker.execute(pay).catch(() => undefined);
  await rig.sendNumbers(queueName, 200);
  await rig.worker({ queueName, pauseWhileOpen: [breaker], handler: () => breaker.execute(pay) });

  await eventually(() => expect(pay.mock.calls.length).toBeGreaterThan(4));
  isUp = true;
  const failedProbes = pay.mock.calls.length - 1;
  await eventually(() =>
    expect(rig.bus.counts(queueName)).toMatchObject({
      active: 0,
      locked: 0,
      scheduled: failedProbes,
    }),
  );
  expect(rig.logs.lines.filter(({ action }) => action).map(({ action }) => action)).toEqual(
    Array(failedProbes).fill('park'),
  );
});

// Not among the tests of expiry, which also run on the emulator: there every message expires.
test('a message that never expires is given no deadline', async () => {
  rig.bus.createQueue(queueName);
  rig.bus.send(queueName, { body: 1 });
  await rig.worker({ queueName, retry: muchLater, handler: () => Promise.reject(unavailable()) });

  const { applicationProperties } = await rig.onlyCopy(queueName);
  expect(applicationProperties).not.toHaveProperty('holdfastExpiresAt');
});
