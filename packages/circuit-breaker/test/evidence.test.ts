import { runAs } from '@holdfast/core';

import { setUp } from './set-up';

const MINUTE = 60_000;
const throttled = (seconds?: number) => () => ({
  status: 429,
  headers: seconds ? { 'retry-after': String(seconds) } : {},
});

/** Runs `work` as the handler of a message that has failed before. No signal is passed on. */
const asRedelivery = (work) =>
  runAs({ hasFailedBefore: true, noteThrottled() {} }, async () => {
    await Promise.resolve();
    return work();
  });

describe('throttling', () => {
  test('opens the circuit only after a minute without a success', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    for (let minute = 0; minute < 3; minute++) {
      await fail(50, throttled());
      await clock.advance(MINUTE - 1);
      await fail(50, throttled(1));
      await succeed();
    }
    await fail(1, throttled());
    await clock.advance(MINUTE);
    expect(breaker.state).toBe('closed');
    await fail(5, throttled());
    expect(breaker.state).toBe('open');
  });

  test.each([
    [600, 10 * MINUTE],
    [10, MINUTE / 2],
    [86_400, 60 * MINUTE],
  ])('that asks for %d s keeps it open for %d ms', async (seconds, openMs) => {
    const { breaker, clock, fail } = setUp();
    await fail(5, throttled(seconds));
    expect(breaker.retryAfterMs).toBe(openMs);
    await clock.advance(openMs);
    await asRedelivery(() => fail(1, throttled(seconds)));
    expect(breaker.retryAfterMs).toBe(openMs);
  });
});

test.each([
  [19_000, 0, 'open'],
  [100_000, 0, 'open'],
  [0, 19_000, 'closed'],
  [19_000, 60 * MINUTE, 'closed'],
])('failures that take %d ms each, %d ms apart, leave it %s', async (takesMs, apartMs, state) => {
  const { breaker, clock, start } = setUp();
  for (let calls = 0; calls < 5; calls++) {
    await clock.advance(apartMs);
    const call = start();
    await clock.advance(takesMs);
    await call.fail();
  }
  expect(breaker.state).toBe(state);
});

describe('a message that has failed before', () => {
  test('opens the circuit only after five minutes without a success', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    await succeed();
    await asRedelivery(() => fail(100));
    expect(breaker.state).toBe('closed');
    await clock.advance(5 * MINUTE);
    await asRedelivery(() => fail(5));
    expect(breaker.state).toBe('open');
  });

  test('probes only when no fresh one has come, and its failure does not reopen the circuit', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    const failAgain = async () => (await asRedelivery(() => fail())).name;
    await fail(5);
    await clock.advance(30_000);
    expect(await failAgain()).toBe('CircuitOpenError');
    await clock.advance(30_000);
    expect(await failAgain()).not.toBe('CircuitOpenError');
    expect(await failAgain()).toBe('CircuitOpenError');

    await succeed();
    await asRedelivery(() => succeed());
    expect(breaker.state).toBe('closed');
  });
});
