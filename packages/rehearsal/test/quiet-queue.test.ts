import { sleep } from '@holdfast/core';
import { circuitBreaker, classify, compose, retry, timeout } from '@holdfast/policies';
import { decide, failureOf, isTryLater, recoverySettings, type History } from '@holdfast/recovery';
import { memoryCircuitStore } from '@holdfast/rehearsal';

import { seededRandom } from '../src/outage/random';
import { VirtualClock } from '../src/clocks/virtual-clock';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

interface Setup {
  guard: 'retry, breaker and timeout' | 'a bare breaker';
  instances: number | 'a new one each time';
  shared: boolean;
}

function app({ guard, instances, shared }: Setup) {
  const clock = new VirtualClock();
  const random = seededRandom(1);
  const store = shared ? memoryCircuitStore(clock) : undefined;
  const settings = recoverySettings('test');
  const newInstance = () => {
    const breaker = circuitBreaker({ name: 'payments', clock, random, store });
    return guard === 'a bare breaker'
      ? compose(breaker)
      : compose(retry({ clock, random }), breaker, timeout({ ms: 5_000, clock }));
  };
  const running = Array.from({ length: Number(instances) || 0 }, newInstance);
  let deliveries = 0;

  /** Sends an order, and gives how and when it ended. */
  async function order(atMs: number, status: () => number) {
    await sleep(atMs, undefined, clock);
    const call = async () => {
      await sleep(100, undefined, clock);
      if (status() !== 200) throw Object.assign(new Error('Refused'), { status: status() });
    };
    for (let history: History = { attempt: 1 }; ;) {
      const instance = running[deliveries++ % running.length] ?? newInstance();
      const failure = await instance.execute(call).catch((error) => failureOf(error, classify));
      const afterMs = clock.monotonic() - atMs;
      if (!failure) return { end: 'done', afterMs };
      const action = decide({ failure, history, settings, now: clock.now(), draw: random() });
      if (!isTryLater(action)) return { end: 'reason' in action ? action.reason : '', afterMs };
      history = action.next;
      await sleep(action.delayMs, undefined, clock);
    }
  }
  const until = (endMs: number, status: number) => () => (clock.monotonic() < endMs ? status : 200);
  return { clock, order, until };
}

const setups = (['retry, breaker and timeout', 'a bare breaker'] as const).flatMap((guard) =>
  ([1, 3, 50, 'a new one each time'] as const).flatMap((instances) =>
    [true, false].map((shared): Setup => ({ guard, instances, shared })),
  ),
);

describe.each(setups)('$guard; instances: $instances; shared: $shared', (setup) => {
  test('a lone message outlasts a three-hour outage', async () => {
    const { clock, order, until } = app(setup);
    for (let earlier = 0; earlier < 100; earlier++) void order(earlier, () => 200);
    const lone = order(MINUTE, until(3 * HOUR + MINUTE, 503));
    await clock.advance(25 * HOUR);

    expect((await lone).end).toBe('done');
    expect((await lone).afterMs).toBeLessThan(3 * HOUR + 16 * MINUTE);
  });

  test('a lone message is given up after maxAgeMs', async () => {
    const { clock, order } = app(setup);
    const lone = order(0, () => 503);
    await clock.advance(25 * HOUR);
    expect((await lone).end).toBe('MaxAgeExceeded');
  });

  test.each([10_000, 10 * MINUTE])(
    'a credential that is renewed after 40 minutes loses none of the orders, one every %d ms',
    async (gapMs) => {
      const { clock, order, until } = app(setup);
      const orders = Array.from({ length: HOUR / gapMs }, (_, index) =>
        order(index * gapMs, until(40 * MINUTE, 401)),
      );
      await clock.advance(25 * HOUR);
      expect(new Set((await Promise.all(orders)).map(({ end }) => end))).toEqual(new Set(['done']));
    },
  );
});

describe.each(setups.filter(({ instances }) => typeof instances === 'number'))(
  '$guard; instances: $instances; shared: $shared',
  (setup) => {
    test.each([5_000, 10 * MINUTE])(
      'an order that always gets a 500 is dead-lettered while healthy ones flow, one every %d ms',
      async (gapMs) => {
        const { clock, order } = app(setup);
        const poison = order(0, () => 500);
        const healthy = Array.from({ length: (4 * HOUR) / gapMs }, (_, index) =>
          order((index + 1) * gapMs, () => 200),
        );
        await clock.advance(25 * HOUR);

        expect((await poison).end).toBe('RetriesExhausted');
        expect((await poison).afterMs).toBeLessThan(gapMs < MINUTE ? HOUR : 4 * HOUR);
        const ends = await Promise.all(healthy);
        expect(ends.filter(({ end, afterMs }) => end !== 'done' || afterMs > 15 * MINUTE)).toEqual(
          [],
        );
      },
    );
  },
);
