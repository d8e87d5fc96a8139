import { sleep } from '@holdfast/core';
import { manualClock } from '@holdfast/rehearsal';
import { fc } from '@holdfast/test-support';

test('fires the timers that are due, each at its moment, and ties in the order they were set', async () => {
  const timers = fc.array(fc.record({ delayMs: fc.nat(30), isCancelled: fc.boolean() }), {
    size: 'medium',
  });
  const property = fc.asyncProperty(timers, fc.nat(30), async (plans, ms) => {
    const clock = manualClock();
    const fired = [];
    for (const [index, { delayMs, isCancelled }] of plans.entries()) {
      const timer = clock.setTimer(() => fired.push([clock.monotonic(), index]), delayMs);
      if (isCancelled) timer.cancel();
    }
    await clock.advance(ms);

    const live = plans.flatMap(({ delayMs, isCancelled }, index) =>
      isCancelled ? [] : [[delayMs, index]],
    );
    expect(fired).toEqual(live.filter(([at]) => at <= ms).sort(([a], [b]) => a - b));
    expect(clock.pendingTimers).toBe(live.length - fired.length);
    expect(clock.monotonic()).toBe(ms);
  });
  await fc.assert(property, { seed: 1 });
});

test('lets promises settle before the first timer and after each', async () => {
  const clock = manualClock();
  const woken = [];
  void (async () => {
    for (;;) {
      for (let tick = 0; tick < 50; tick++) await new Promise(process.nextTick);
      await sleep(10, undefined, clock);
      woken.push(clock.monotonic());
    }
  })();
  await clock.advance(35);
  expect(woken).toEqual([10, 20, 30]);
});

test('jumps the wall clock without touching durations or timers', async () => {
  const clock = manualClock({ now: 5_000 });
  const callback = jest.fn();
  clock.setTimer(callback, 100);
  clock.jumpWallClock(1_000);
  await clock.advance(10);
  expect([clock.now(), clock.monotonic(), callback.mock.calls]).toEqual([6_010, 10, []]);
});

test('overlapping advances add up', async () => {
  const clock = manualClock();
  await Promise.all([clock.advance(10), clock.advance(5)]);
  expect(clock.monotonic()).toBe(15);
});

test('a timer that throws fails that advance alone', async () => {
  const clock = manualClock();
  clock.setTimer(() => JSON.parse('{'), 1);
  await expect(clock.advance(5)).rejects.toThrow(/JSON/);
  await clock.advance(5);
  expect(clock.monotonic()).toBe(6);
});

test("works while jest's fake timers are on", async () => {
  jest.useFakeTimers();
  const clock = manualClock();
  await clock.advance(5).finally(jest.useRealTimers);
  expect(clock.monotonic()).toBe(5);
});

test('gets through 200,000 timers', async () => {
  const clock = manualClock();
  for (let index = 0; index < 200_000; index++) clock.setTimer(() => {}, (index * 7_919) % 86_400);
  expect(clock.pendingTimers).toBe(200_000);
  await clock.advance(86_400);
  expect(clock.pendingTimers).toBe(0);
});

test('refuses a time that is no time', async () => {
  await expect(manualClock().advance(-1)).rejects.toThrow(/ms must be .* but is -1/);
  expect(() => manualClock().jumpWallClock(NaN)).toThrow(/ms must be .* but is NaN/);
});
