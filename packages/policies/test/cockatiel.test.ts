import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import {
  bulkhead,
  circuitBreaker,
  compose,
  constant,
  exponential,
  fallback,
  retry,
  timeout,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import {
  failureOf,
  hang,
  lostConnection,
  refusedConnection,
  untilAborted,
} from '@holdfast/test-support';
import * as cockatiel3 from 'cockatiel';
import { buildSync } from 'esbuild';

/** Version 4 is ESM only, which jest cannot load as it is. */
function loadCockatiel4() {
  const stdin = { contents: "export * from 'cockatiel4'", resolveDir: __dirname };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: 'cjs', write: false });
  const module = { exports: {} };
  new Function('module', outputFiles[0].text)(module);
  return module.exports;
}

const noWait = constant({ delayMs: 0 });
const failing = () => Promise.reject(refusedConnection());

describe.each([
  [3, cockatiel3],
  [4, loadCockatiel4()],
])('cockatiel %d', (_, cockatiel) => {
  const { handleAll, wrap, TimeoutStrategy } = cockatiel;
  const theirBreaker = () =>
    cockatiel.circuitBreaker(handleAll, {
      halfOpenAfter: 60_000,
      breaker: new cockatiel.ConsecutiveBreaker(1),
    });

  describe('ours inside theirs', () => {
    test("our timeout's abort reaches the call, and their attempt number is kept", async () => {
      const policy = wrap(
        cockatiel.retry(handleAll, { maxAttempts: 2 }),
        circuitBreaker(),
        bulkhead({ concurrency: 1 }),
        timeout({ ms: 2 }),
      );
      const contexts = [];
      await failureOf(policy.execute((context) => (contexts.push(context), hang())));
      expect(contexts.map(({ attempt, signal }) => [attempt, signal.reason.name])).toEqual(
        [0, 1, 2].map((attempt) => [attempt, 'TimeoutError']),
      );
    });

    test('our timeout around our breaker opens it', async () => {
      const breaker = circuitBreaker({ failureThreshold: 1 });
      await failureOf(wrap(timeout({ ms: 2 }), breaker).execute(hang));
      expect(breaker.state).toBe('open');
    });

    test('our retry, fallback and pipelines work, and so do the events', async () => {
      const policy = wrap(
        fallback({ use: 'cached' }),
        compose(retry({ backoff: noWait })),
        cockatiel.noop,
      );
      const call = jest.fn(failing);
      const onFailure = jest.fn();
      policy.onFailure(onFailure);
      expect(await policy.execute(call)).toBe('cached');
      expect([call.mock.calls.length, onFailure.mock.calls[0][0].handled]).toEqual([3, true]);
    });

    test('our backoff times their retry, from the start for each call', async () => {
      const backoff = exponential({ initialMs: 1, factor: 3, jitter: 0 });
      const policy = cockatiel.retry(handleAll, { maxAttempts: 3, backoff });
      const delays = [];
      policy.onRetry(({ delay }) => delays.push(delay));
      await failureOf(policy.execute(failing));
      await failureOf(policy.execute(failing));
      expect(delays).toEqual([1, 3, 9, 1, 3, 9]);
    });

    test('their guards know our refusals', async () => {
      const breaker = circuitBreaker();
      const full = bulkhead({ concurrency: 1 });
      breaker.isolate();
      void full.execute(hang);
      expect(cockatiel.isBrokenCircuitError(await failureOf(breaker.execute(hang)))).toBe(true);
      expect(cockatiel.isBulkheadRejectedError(await failureOf(full.execute(hang)))).toBe(true);
    });
  });

  describe('theirs inside ours', () => {
    test.each([
      ['outside', (theirs, ours) => [theirs, ours]],
      ['inside', (theirs, ours) => [ours, theirs]],
    ])('their timeout %s our breaker is retried, and opens it', async (_, order) => {
      const breaker = circuitBreaker({ failureThreshold: 2 });
      const theirs = cockatiel.timeout(2, TimeoutStrategy.Aggressive);
      const policy = compose(retry({ backoff: noWait }), ...order(theirs, breaker));
      await policy.execute(() => 'ok');
      const call = jest.fn(hang);
      await failureOf(policy.execute(call));
      expect([call.mock.calls.map(([{ attempt }]) => attempt), breaker.state]).toEqual([
        [1, 2],
        'open',
      ]);
    });

    test('a cancel passes through their timeout as a cancel', async () => {
      const breaker = circuitBreaker({ failureThreshold: 1 });
      const controller = new AbortController();
      const policy = compose(cockatiel.timeout(60_000, TimeoutStrategy.Cooperative), breaker);
      const ended = failureOf(policy.execute(untilAborted, controller.signal));
      controller.abort();
      await ended;
      expect(breaker.state).toBe('closed');
    });

    test('their retry cannot hide from our fallback that an earlier try may have succeeded', async () => {
      const theirs = cockatiel.retry(handleAll, { maxAttempts: 1 });
      const policy = compose(fallback({ use: 'second provider' }), theirs);
      const errors = [lostConnection(), refusedConnection()];
      const call = ({ attempt }) => Promise.reject(errors[attempt]);
      expect(await failureOf(policy.execute(call))).toBe(errors[1]);
      expect(await policy.execute(failing)).toBe('second provider');
    });

    test("their breaker's refusal ends our retry with the real error", async () => {
      const error = lostConnection();
      const policy = compose(retry({ backoff: noWait }), theirBreaker(), cockatiel.bulkhead(1));
      expect(await failureOf(policy.execute(() => Promise.reject(error)))).toBe(error);
    });

    test('their backoff times our retry, and sees each error', async () => {
      const backoff = new cockatiel.DelegateBackoff(
        ({ attempt, result }) => attempt * result.error.weight,
      );
      const policy = retry({ backoff });
      const delays = [];
      policy.onRetry(({ delayMs }) => delays.push(delayMs));
      await failureOf(policy.execute(() => Promise.reject({ weight: 2 })));
      expect(delays).toEqual([2, 4]);
    });

    test.each([
      ['ConsecutiveBreaker', 3],
      ['CountBreaker', { threshold: 0.7, size: 3 }],
    ])('their %s and backoff drive our breaker through two outages', async (rule, settings) => {
      const clock = manualClock();
      const openMs = new cockatiel.IterableBackoff([100]);
      const breaker = circuitBreaker({
        clock,
        openMs,
        successThreshold: 1,
        trip: new cockatiel[rule](settings),
      });
      for (let outage = 0; outage < 2; outage++) {
        let failures = 0;
        for (; breaker.state === 'closed' && failures < 9; failures++)
          await failureOf(breaker.execute(failing));
        expect([failures, breaker.retryAfterMs]).toEqual([3, 100]);
        await clock.advance(100);
        await breaker.execute(() => 'ok');
      }
    });
  });
});

test('the types fit both versions, in both directions', async () => {
  const tsc = require.resolve('typescript/bin/tsc');
  const checking = promisify(execFile)(process.execPath, [
    tsc,
    '-p',
    path.join(__dirname, 'types'),
  ]);
  const { stdout } = await checking.catch((error) => error);
  expect(stdout).toBe('');
}, 120_000);
