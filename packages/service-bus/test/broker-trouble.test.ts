import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

import { deferred, eventually } from '@holdfast/test-support';

import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';

async function queueOf(count, options = {}) {
  rig.bus.createQueue(queueName, options);
  await rig.sendNumbers(queueName, count);
}

const counted = (counts) =>
  eventually(() => expect(rig.bus.counts(queueName)).toMatchObject(counts), 25_000);
const logged = (fields) =>
  eventually(() => expect(rig.logs.lines).toContainEqual(expect.objectContaining(fields)));
const EMPTY = { active: 0, scheduled: 0, locked: 0, deadLettered: 0 };

describe('locks', () => {
  test('are renewed for a slow handler, and for what waits behind it', async () => {
    await queueOf(300, { lockDurationMs: 2_000 });
    const handler = jest.fn((number) => number === 200 && sleep(3_000));
    await rig.worker({ queueName, concurrency: 1, handler });

    await counted(EMPTY);
    expect(handler.mock.calls.map(([number]) => number)).toEqual([...Array(300).keys()]);
    // No lock lapsed: only what was given back came twice.
    const { deliveries, abandoned, renewals } = rig.bus.stats();
    expect(deliveries).toBe(300 + abandoned);
    expect(renewals).toBeGreaterThan(2);
  });

  test('outlive one failed renewal', async () => {
    await queueOf(1, { lockDurationMs: 4_000 });
    rig.bus.refuse({ operation: 'renew', error: 'ServiceBusy', times: 1 });
    await rig.worker({ queueName, handler: () => sleep(4_500) });

    await counted(EMPTY);
    expect(rig.bus.stats().deliveries).toBe(1);
  });

  test.each([
    ['returns', () => undefined],
    ['throws', () => Promise.reject(unavailable())],
  ])('when lost abort the signal; a handler that then %s leaves no copy', async (_name, finish) => {
    await queueOf(1, { lockDurationMs: 2_000 });
    const reasons = [];
    await rig.worker({
      queueName,
      concurrency: 1,
      async handler(_number, { signal }) {
        if (reasons.length > 0) return;
        rig.bus.expireLocks(queueName);
        await once(signal, 'abort');
        reasons.push(signal.reason.message);
        await finish();
      },
    });

    await counted(EMPTY);
    await logged({ action: 'release' });
    expect(reasons).toEqual([expect.stringContaining('lock was lost')]);
    expect(rig.bus.stats()).toMatchObject({ messagesSent: 1, deliveries: 2, completed: 1 });
  });

  test('that cannot be renewed abort the signal when they run out', async () => {
    await queueOf(1, { lockDurationMs: 1_000 });
    rig.bus.refuse({ operation: 'renew', error: 'ServiceBusy' });
    await rig.worker({ queueName, handler: (_number, { signal }) => once(signal, 'abort') });
    await logged({ action: 'release' });
  });
});

test('one slow handler does not stall the link 2,048 messages later', async () => {
  await queueOf(5_000);
  const slow = deferred();
  await rig.worker({ queueName, handler: (number) => number === 0 && slow.promise });

  await counted({ active: 0, locked: 1 });
  slow.resolve();
  await counted(EMPTY);
  expect(rig.bus.stats()).toMatchObject({ deliveries: 5_000, completed: 5_000 });
});

test('slow handlers hoard nothing, even after a quick one', async () => {
  await queueOf(200);
  const handler = jest.fn((number) => number > 0 && new Promise(() => undefined));
  await rig.worker({ queueName, concurrency: 4, handler });

  await eventually(() => expect(handler).toHaveBeenCalledTimes(5));
  await sleep(300);
  expect(rig.bus.counts(queueName).locked).toBeLessThanOrEqual(5);
});

describe('a settlement that fails', () => {
  test('is tried again while the broker is busy', async () => {
    await queueOf(1);
    rig.bus.refuse({ operation: 'settle', error: 'ServiceBusy', times: 3 });
    await rig.worker({ queueName, handler: jest.fn() });

    await counted(EMPTY);
    expect(rig.bus.stats()).toMatchObject({ deliveries: 1, messagesSent: 1 });
  });

  test('is given up if the broker calls it invalid, so that the message is not held for ever', async () => {
    await queueOf(1);
    rig.bus.refuse({ operation: 'settle', error: 'ArgumentError' });
    await rig.worker({ queueName, handler: jest.fn() });

    const line = expect.objectContaining({ msg: expect.stringContaining('could not be settled') });
    await eventually(() => expect(rig.logs.lines).toContainEqual(line), 9_000);
  });

  test('is not taken for a failed handler', async () => {
    await queueOf(1);
    const attempts = [];
    await rig.worker({
      queueName,
      handler(_number, { attempt }) {
        if (attempts.push(attempt) === 1) rig.bus.expireLocks(queueName);
      },
    });

    await counted(EMPTY);
    await logged({
      level: 'warn',
      action: 'complete',
      msg: expect.stringContaining('could not be settled'),
    });
    expect(attempts).toEqual([1, 1]);
    expect(rig.bus.stats().messagesSent).toBe(1);
  });

  test('after the copy was sent, sends no second copy from the same worker', async () => {
    await queueOf(1);
    let runs = 0;
    await rig.worker({
      queueName,
      retry: muchLater,
      handler() {
        if (++runs === 1) rig.bus.expireLocks(queueName);
        throw unavailable();
      },
    });

    await eventually(() => expect(rig.bus.stats().completed).toBe(1));
    await counted({ ...EMPTY, scheduled: 1 });
  });

  test("after the copy was sent, leaves another worker's to duplicate detection", async () => {
    await queueOf(1, { duplicateDetectionWindowMs: 60_000 });
    const failing = { queueName, retry: muchLater, handler: () => Promise.reject(unavailable()) };
    rig.bus.refuse({ operation: 'settle', error: 'MessageLockLost', times: 1 });
    const first = await rig.worker(failing);
    await logged({ msg: expect.stringContaining('could not be settled') });
    await first.stop();
    rig.bus.expireLocks(queueName);
    await rig.worker(failing);

    await eventually(() =>
      expect(rig.bus.stats()).toMatchObject({ messagesSent: 3, completed: 1 }),
    );
    await counted({ ...EMPTY, scheduled: 1 });
  });
});

describe('a copy that cannot be sent', () => {
  const failFirst = jest.fn((number) => number === 0 && Promise.reject(unavailable()));
  beforeEach(() => failFirst.mockClear());

  test('keeps the original locked and takes nothing new, until the broker accepts it', async () => {
    await queueOf(1, { lockDurationMs: 2_000 });
    const refusal = rig.bus.refuse({ operation: 'send', error: 'ServiceBusy', entity: queueName });
    rig.bus.createTopic('side', { subscriptions: { door: { forwardTo: queueName } } });
    await rig.worker({ queueName, retry: muchLater, handler: failFirst });
    await logged({ level: 'error', msg: expect.stringContaining('could not be sent') });
    await rig.send('side', Array(20).fill({ body: 1 }));
    await sleep(2_500);

    // The one receive that was already waiting still brings its message.
    expect(rig.bus.counts(queueName)).toMatchObject({ active: 19, locked: 1 });
    expect(JSON.stringify(rig.logs.lines)).toContain('ServiceBusy');
    refusal.dispose();
    await counted({ ...EMPTY, scheduled: 1 });
    expect(rig.bus.stats()).toMatchObject({ deliveries: 21, abandoned: 0 });
  });

  test('to a full queue goes out once the healthy messages have made room', async () => {
    rig.bus.createQueue(queueName, { maxSizeBytes: 60_000 });
    await rig.send(queueName, [
      { body: 0, applicationProperties: { padding: 'p'.repeat(20_000) } },
    ]);
    await rig.send(queueName, Array(35).fill({ body: 'h'.repeat(1_000) }));
    const handler = (body) => (body === 0 ? Promise.reject(unavailable()) : sleep(30));
    await rig.worker({ queueName, concurrency: 1, retry: muchLater, handler });

    await counted({ ...EMPTY, scheduled: 1 });
    expect(JSON.stringify(rig.logs.lines)).toContain('QuotaExceeded');
    expect(rig.bus.stats().deliveries).toBe(36);
  });

  test('for want of the Send right is named in the log, and given back on stop', async () => {
    await queueOf(1);
    const connection = rig.bus.connectionStringWith({ rights: ['Listen'] });
    const worker = await rig.worker({
      connection,
      queueName,
      stopGraceMs: 600_000,
      handler: failFirst,
    });
    await logged({ messageId: 'm-0', msg: expect.stringContaining('needs the Send right') });
    await worker.stop();

    expect(rig.bus.counts(queueName)).toMatchObject({ ...EMPTY, active: 1 });
    expect(failFirst).toHaveBeenCalledTimes(1);
  });
});

test('a message held through a dropped connection is still settled, once', async () => {
  await queueOf(1);
  const held = deferred();
  const handler = jest.fn((number) => number === 0 && held.promise);
  await rig.worker({ queueName, handler });
  await eventually(() => expect(handler).toHaveBeenCalledTimes(1));
  rig.bus.dropConnections();
  await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(1));
  await rig.send(queueName, [{ body: 1 }]);
  await eventually(() => expect(handler).toHaveBeenCalledTimes(2));
  held.resolve();

  await eventually(() => expect(rig.bus.counts(queueName)).toMatchObject(EMPTY), 5_000);
  expect(handler).toHaveBeenCalledTimes(2);
});

test('the worker says once that receiving fails, and goes on when it can', async () => {
  await queueOf(0);
  await rig.worker({ queueName, handler: jest.fn() });
  const refusal = rig.bus.refuse({ operation: 'receive', error: 'MessagingEntityDisabled' });
  rig.bus.dropConnections();
  await logged({ msg: 'Receiving failed and will be tried again' });
  await rig.sendNumbers(queueName, 3);
  await sleep(1_000);
  refusal.dispose();

  await counted(EMPTY);
  expect(rig.logs.lines.filter(({ msg }) => msg.startsWith('Receiving'))).toHaveLength(1);
});

test('handlers that block the event loop let settlements out between them', async () => {
  await queueOf(9);
  const completedBefore = [];
  await rig.worker({
    queueName,
    handler() {
      completedBefore.push(rig.bus.stats().completed);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
    },
  });

  await counted(EMPTY);
  expect(completedBefore.at(-1)).toBeGreaterThan(3);
});

test('a failure that defeats recovery itself is logged, and its message given back', async () => {
  await queueOf(1);
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const handler = jest.fn().mockImplementationOnce(() => Promise.reject(proxy));
  await rig.worker({ queueName, handler });

  await counted(EMPTY);
  await logged({ level: 'error', msg: expect.stringContaining('could not be processed') });
  expect(rig.bus.stats()).toMatchObject({ abandoned: 1, completed: 1 });
});
