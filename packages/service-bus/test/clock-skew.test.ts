import { setTimeout as sleep } from 'node:timers/promises';

import { systemClock } from '@holdfast/core';
import { reschedule } from '@holdfast/service-bus';

import { muchLater, soon, unavailable, useLocalBroker } from './rig';

const MINUTE = 60_000;
let skewMs = 0;
const clock = { ...systemClock, now: () => Date.now() + skewMs };
const rig = useLocalBroker({ clock });
const queueName = 'orders';

async function expectCopyDueInAMinute() {
  const copy = await rig.onlyCopy(queueName);
  expect(copy.scheduledEnqueueTimeUtc - clock.now()).toBeGreaterThan(MINUTE / 2);
  expect(copy.scheduledEnqueueTimeUtc - clock.now()).toBeLessThan(2 * MINUTE + 1_000);
}

describe.each([
  ['ahead of', 10 * MINUTE],
  ['behind', -10 * MINUTE],
])('with the broker ten minutes %s us', (_name, byMs) => {
  beforeEach(() => void (skewMs = byMs));

  test('a copy waits for its delay', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1);
    await rig.worker({ queueName, retry: muchLater, handler: () => Promise.reject(unavailable()) });
    await expectCopyDueInAMinute();
  });

  test('so does a copy from your own receiver', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1);
    const receiver = rig.client.createReceiver(queueName, { maxAutoLockRenewalDurationInMs: 0 });
    const [message] = await receiver.receiveMessages(1);
    const sender = rig.client.createSender(queueName);
    await reschedule({ receiver, sender, message, delayMs: MINUTE });
    await expectCopyDueInAMinute();
  });

  test.each([false, true])('a message does not expire early (sessions: %s)', async (sessions) => {
    rig.bus.createQueue(queueName, { requiresSession: sessions, lockDurationMs: 2_000 });
    await rig.sendNumbers(queueName, 1, { timeToLive: 5 * MINUTE, sessionId: 'A' });
    const handler = jest.fn().mockRejectedValueOnce(unavailable());
    await rig.worker({ queueName, sessions, retry: soon, handler });

    await rig.emptied(queueName);
    expect(handler).toHaveBeenCalledTimes(2);
  });
});

test('a slow handler keeps its lock when the broker is ahead of us', async () => {
  skewMs = 10 * MINUTE;
  rig.bus.createQueue(queueName, { lockDurationMs: 2_000 });
  await rig.sendNumbers(queueName, 1);
  await rig.worker({ queueName, handler: () => sleep(2_500) });

  await rig.emptied(queueName);
  expect(rig.bus.stats().deliveries).toBe(1);
});
