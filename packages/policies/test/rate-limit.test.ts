import { AsyncLocalStorage } from 'node:async_hooks';
import { getEventListeners } from 'node:events';
import { inspect } from 'node:util';

import { telemetry } from '@holdfast/core';
import {
  circuitBreaker,
  classify,
  compose,
  fallback,
  rateLimit,
  RateLimitedError,
  retry,
  timeout,
} from '@holdfast/policies';
import { manualClock, VirtualClock } from '@holdfast/rehearsal';
import { failureOf, seededRandom } from '@holdfast/test-support';
import * as cockatiel from 'cockatiel';

function limited(options) {
  const clock = manualClock();
  const limiter = rateLimit({ limit: 2, perMs: 1_000, clock, ...options });
  const call = (signal?) => limiter.execute(() => clock.monotonic(), signal);
  return { clock, limiter, call };
}

test('a burst at the edge of a window waits for the calls before it', async () => {
  const { clock, call } = limited({ limit: 3 });
  const calls = [call()];
  await clock.advance(990);
  calls.push(call(), call(), call(), call(), call());
  await clock.advance(2_000);
  expect(await Promise.all(calls)).toEqual([0, 990, 990, 1_000, 1_990, 1_990]);
});

test.each([1, 2, 3, 4, 5, 6])(
  'seed %i: never over the limit, in order, and no wait is needless or too long',
  async (seed) => {
    const random = seededRandom(seed);
    const limit = 1 + Math.floor(random() * 30);
    const maxWaitMs = [0, 700, 5_000][seed % 3];
    const clock = new VirtualClock();
    const limiter = rateLimit({ limit, perMs: 1_000, maxWaitMs, clock });
    const expected = [];
    const starts = [];
    const calls = [];
    for (let index = 0; index < 600; index++) {
      if (random() < 0.2) await clock.advance(Math.floor((random() * 7_000) / limit));
      const now = clock.monotonic();
      const at = Math.max(now, (expected.at(-limit)?.at ?? -Infinity) + 1_000);
      const call = limiter.execute(() => starts.push({ index, at: clock.monotonic() }));
      if (at - now <= maxWaitMs) calls.push(call, expected.push({ index, at }));
      else expect((await failureOf(call)).retryAfterMs).toBe(at - now);
    }
    await clock.advance(5_000);
    await Promise.all(calls);
    expect(starts).toEqual(expected);
    expect(starts.length).toBeLessThan(600);
  },
);

test('a stall, between timers or inside a call, lets no more through', async () => {
  const inner = manualClock();
  let stalledMs = 0;
  const clock = { ...inner, monotonic: () => inner.monotonic() + stalledMs };
  const limiter = rateLimit({ limit: 5, perMs: 1_000, maxWaitMs: Infinity, clock });
  const starts = [];
  function work() {
    starts.push(clock.monotonic());
    if (starts.length % 7 === 6) stalledMs += 2_500;
  }
  const calls = Array.from({ length: 40 }, () => limiter.execute(work));
  stalledMs += 3_000;
  await inner.advance(20_000);
  await Promise.all(calls);
  const gaps = starts.slice(5).map((at, index) => at - starts[index]);
  expect(Math.min(...gaps)).toBe(1_000);
});

test('a call made from inside another counts, and passes nobody', async () => {
  const { clock, limiter } = limited({ limit: 3 });
  const order = [];
  const call = (name, then?) => limiter.execute(() => void (order.push(name), then?.()));
  await Promise.all([call('a'), call('b'), call('c')]);
  void call('d', () => call('f', () => call('g')));
  void call('e');
  await clock.advance(1_000);
  expect(order.join('')).toBe('abcdef');
});

test('a refusal is immediate, has had no effect, and is told to listeners and telemetry', async () => {
  const { limiter, call } = limited({ name: 'vendor', maxWaitMs: 0 });
  const heard = [];
  limiter.onReject((event) => heard.push(event));
  const subscription = telemetry.on((event) => heard.push(event));
  await Promise.all([call(), call()]);
  const error = await failureOf(call());
  subscription.dispose();
  expect(error).toBeInstanceOf(RateLimitedError);
  expect(inspect(error)).not.toContain('waiters');
  const retryAfterMs = 1_000;
  expect(classify(new Error('Failed', { cause: error }))).toEqual({
    kind: 'blocked',
    reason: 'RateLimited',
    mayHaveSucceeded: false,
    retryAfterMs,
  });
  expect(heard).toEqual([{ retryAfterMs }, { type: 'rate-limited', name: 'vendor', retryAfterMs }]);
});

test('an abort ends a wait, frees its place and leaves no timer or listener', async () => {
  const { clock, limiter, call } = limited({ limit: 1 });
  const [first, second] = [new AbortController(), new AbortController()];
  await call();
  const [aborted, next] = [failureOf(call(first.signal)), call(second.signal)];
  first.abort('stop');
  await clock.advance(1_000);
  expect([await aborted, await next]).toEqual(['stop', 1_000]);
  expect(getEventListeners(second.signal, 'abort')).toEqual([]);

  const last = failureOf(call(second.signal));
  second.abort('stop');
  expect([await last, limiter.queued, clock.pendingTimers]).toEqual(['stop', 0, 0]);
});

test('a call that is aborted as its turn comes leaves the permit to the next', async () => {
  const { clock, limiter, call } = limited();
  const controller = new AbortController();
  await Promise.all([call(), call()]);
  void limiter.execute(() => controller.abort('stop'));
  const [aborted, next] = [failureOf(call(controller.signal)), call()];
  await clock.advance(1_000);
  expect([await aborted, await next]).toEqual(['stop', 1_000]);
});

test('a call that waited runs in its own async context', async () => {
  const { clock, limiter } = limited();
  const storage = new AsyncLocalStorage();
  const calls = [1, 2, 3, 4, 5].map((id) =>
    storage.run(id, () => limiter.execute(() => storage.getStore())),
  );
  await clock.advance(2_000);
  expect(await Promise.all(calls)).toEqual([1, 2, 3, 4, 5]);
});

test('it is idle only once nobody waits and its window is empty', async () => {
  const { clock, limiter, call } = limited({ limit: 1 });
  expect(limiter.isIdle).toBe(true);
  void Promise.all([call(), call()]);
  await clock.advance(1_999);
  expect(limiter.isIdle).toBe(false);
  await clock.advance(1);
  expect(limiter.isIdle).toBe(true);
});

describe('among other policies', () => {
  test('a refusal opens no breaker, is not retried, and falls back', async () => {
    const { limiter, call } = limited({ limit: 1, maxWaitMs: 0 });
    await call();
    const breaker = circuitBreaker({ failureThreshold: 1, when: () => true });
    const refusals = jest.fn();
    limiter.onReject(refusals);
    const policy = compose(fallback({ use: 'cached' }), retry(), breaker, limiter);
    expect(await policy.execute(() => 'fresh')).toBe('cached');
    expect([breaker.state, refusals.mock.calls.length]).toEqual(['closed', 1]);
  });

  test('neither a refusal nor a wait that is cut short leaves an unrepeatable call in doubt', async () => {
    const { clock, limiter, call } = limited({ limit: 1, maxWaitMs: 1_000 });
    const once = retry({ clock, idempotent: false });
    const controller = new AbortController();
    await call();
    const waiting = failureOf(compose(once, limiter).execute(jest.fn(), controller.signal));
    expect(await failureOf(once.execute(() => call()))).toBeInstanceOf(RateLimitedError);
    controller.abort('stop');
    expect(await waiting).toBe('stop');
  });

  test('a timeout around it ends the wait', async () => {
    const { clock, limiter, call } = limited({ limit: 1 });
    await call();
    const ended = failureOf(compose(timeout({ clock, ms: 10 }), limiter).execute(jest.fn()));
    await clock.advance(10);
    expect([(await ended).name, limiter.queued]).toEqual(['TimeoutError', 0]);
  });

  test("it limits each try inside cockatiel's wrap", async () => {
    const { clock, limiter } = limited({ limit: 1 });
    const retrying = cockatiel.retry(cockatiel.handleAll, { maxAttempts: 1 });
    const call = jest.fn(() => clock.monotonic()).mockRejectedValueOnce(new Error('Down'));
    const result = cockatiel.wrap(retrying, limiter).execute(call);
    while (limiter.queued === 0) await clock.advance(0);
    await clock.advance(1_000);
    expect(await result).toBe(1_000);
  });
});
