import { constant } from '@holdfast/backoff';
import { systemClock } from '@holdfast/core';
import { serviceBusQueue } from '@holdfast/functions';

import { lockTimeOf } from '../src/host/lock-time';
import { aborted, EMPTY, orders, soon, startBus } from './setup';

const MINUTE = 60_000;
const inAMinute = { backoff: constant({ delayMs: MINUTE, jitter: 0 }) };

async function busAheadBy(skewMs, queue) {
  const clock = { ...systemClock, now: () => Date.now() + skewMs };
  return { ...(await startBus({ clock, queues: { orders: queue } })), clock };
}

describe.each([
  ['ahead of', 10 * MINUTE],
  ['behind', -10 * MINUTE],
])('with the broker ten minutes %s us', (_name, skewMs) => {
  test.each(['one', 'many'])('a copy waits for its delay (cardinality %s)', async (cardinality) => {
    const bus = await busAheadBy(skewMs, {});
    await bus.send({ body: 1 });
    const handler = jest.fn().mockRejectedValue(new Error('down'));
    const host = await bus.host(() =>
      serviceBusQueue('process', { ...orders, cardinality, retry: inAMinute, handler }),
    );

    await host.invoked('process');
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
    const [copy] = await bus.peek('orders');
    expect(copy.scheduledEnqueueTimeUtc - bus.clock.now()).toBeGreaterThan(MINUTE / 2);
    expect(copy.scheduledEnqueueTimeUtc - bus.clock.now()).toBeLessThan(2 * MINUTE + 1_000);
    expect(handler).toHaveBeenCalledTimes(1);
  });

  test.each([{ sessions: false }, { sessions: true }, { sessions: true, cardinality: 'many' }])(
    'a message does not expire early (%j)',
    async (kind) => {
      const bus = await busAheadBy(skewMs, {
        requiresSession: kind.sessions,
        lockDurationMs: 4_000,
      });
      await bus.send({ body: 1, sessionId: 'A', timeToLive: 5 * MINUTE });
      const handler = jest.fn().mockRejectedValueOnce(new Error('later'));
      await bus.host(() =>
        serviceBusQueue('process', { ...orders, ...kind, retry: soon, handler }),
      );

      await bus.holds(EMPTY);
      expect(handler).toHaveBeenCalledTimes(2);
    },
  );
});

test('a batch ends within its lock when the broker is ahead of us', async () => {
  const bus = await busAheadBy(2 * MINUTE, { lockDurationMs: 6_000 });
  const handler = (_body, { signal }) => aborted(signal);
  await bus.host(() =>
    serviceBusQueue('process', { ...orders, cardinality: 'many', retry: inAMinute, handler }),
  );
  await bus.send({ body: 1 });

  await bus.holds({ ...EMPTY, scheduled: 1 });
  expect(bus.broker.stats().deliveries).toBe(1);
});

test.each([
  ['is missing', undefined, false, MINUTE],
  ['is in the year 1', Date.parse('0001-01-01T00:00Z'), false, MINUTE],
  ['means never', Date.UTC(9999, 11, 31), false, MINUTE],
  ['is long past', Date.UTC(2020, 1), false, MINUTE],
  ['is long past, on a host that prefetches', Date.UTC(2020, 1), true, 0],
])('the time of a lock whose end %s', (_name, lockedUntil, prefetches, leftMs) => {
  const message = { enqueuedAt: Date.UTC(2020, 0), lockedUntil };
  const time = lockTimeOf([{ message }], prefetches, systemClock);
  expect(Math.max(0, time.leftMs) / MINUTE).toBeCloseTo(leftMs / MINUTE, 0);
  expect(time.skewMs < 0).toBe(lockedUntil === Date.UTC(2020, 1));
});
