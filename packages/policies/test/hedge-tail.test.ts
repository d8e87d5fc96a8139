// Log-normal latency with a median of 20 ms, and 1% of tries 50 times slower.
import { hedge } from '@holdfast/policies';

import { playTail } from '../../../benchmarks/src/policies/tail-model';

const CALLS = 20_000;

describe.each([1, 2, 3])('seed %d', (seed) => {
  const play = (options, slowdownAt?) =>
    playTail({
      calls: CALLS,
      seed,
      guard: (clock) => options && hedge({ ...options, clock }),
      slowdownAt,
    });

  test('the default cuts p99.9 from over a second to at most 110 ms, for at most 5% more calls', async () => {
    expect((await play(undefined)).p999Ms).toBeGreaterThan(1_500);
    const { p999Ms, extraShare } = await play({});
    expect(p999Ms).toBeLessThanOrEqual(110);
    expect(extraShare).toBeLessThanOrEqual(0.05);
  });

  test('so few more are made while everything is five times slower', async () => {
    const fromAQuarterOn = (call) => (call < CALLS / 4 ? 1 : 5);
    expect((await play({}, fromAQuarterOn)).extraShare).toBeLessThanOrEqual(0.05);
    // With a fixed delay nearly every call is due a hedge. The budget starts with ten saved.
    expect((await play({ delayMs: 50 }, () => 5)).extraShare).toBeLessThanOrEqual(
      0.05 + 10 / CALLS,
    );
  });
});

test('a percentile follows the latency, and waits for enough calls', async () => {
  let policy;
  const delays = {};
  await playTail({
    calls: 4_000,
    seed: 1,
    guard: (clock) => (policy = hedge({ clock, percentile: 90 })),
    slowdownAt: (call) => ((delays[call] ??= policy.delayMs), call < 2_000 ? 1 : 5),
  });
  // The distribution's own 90th percentile is 39 ms.
  expect(delays[5]).toBeUndefined();
  expect(delays[1_999] / 39).toBeCloseTo(1, 0.5);
  expect(delays[3_999] / (5 * 39)).toBeCloseTo(1, 0.5);
});
