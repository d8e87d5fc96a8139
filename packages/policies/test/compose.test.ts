import { breakerNotes } from '@holdfast/classification';
import {
  bulkhead,
  circuitBreaker,
  compose,
  constant,
  fallback,
  OutcomeUnknownError,
  retry,
  timeout,
  TimeoutError,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { failureOf, hang, refusedConnection, untilAborted } from '@holdfast/test-support';

const permutations = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, index) =>
        permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]),
      );

function setUp(order, join = compose) {
  const clock = manualClock();
  const parts = {
    retry: retry({ clock, backoff: constant({ delayMs: 10, jitter: 0 }) }),
    breaker: circuitBreaker({ clock, failureThreshold: 2 }),
    timeout: timeout({ clock, ms: 100 }),
    bulkhead: bulkhead({ concurrency: 10 }),
  };
  const policy = join(...order.map((name) => parts[name]));
  const failAll = async (call) => {
    const ended = failureOf(policy.execute(call));
    await clock.advance(1_000);
    return ended;
  };
  return { ...parts, clock, policy, failAll };
}

/** Joins policies the long way, where only a signal passes between them. */
const nest = (...policies) => ({
  execute: (call, signal) =>
    policies.length === 0
      ? call({ signal })
      : policies[0].execute(
          (context) => nest(...policies.slice(1)).execute(call, context.signal),
          signal,
        ),
});

const abortErrorOnAbort = (context) =>
  untilAborted(context).catch(() => Promise.reject(AbortSignal.abort().reason));

describe.each([
  ...permutations(['retry', 'breaker', 'timeout', 'bulkhead']).map((order) => [order, compose]),
  ...permutations(['retry', 'breaker', 'timeout']).map((order) => [order, nest]),
])('%j by %p', (order, join) => {
  test('recovers from a passing failure', async () => {
    const { policy, clock, breaker } = setUp(order, join);
    const result = policy.execute(
      jest.fn().mockRejectedValueOnce(refusedConnection()).mockReturnValue('ok'),
    );
    await clock.advance(10);
    expect([await result, breaker.state, clock.pendingTimers]).toEqual(['ok', 'closed', 0]);
  });

  test.each([hang, untilAborted, abortErrorOnAbort])(
    'timeouts of %p open the circuit, and fail a probe',
    async (call) => {
      const { breaker, clock, failAll } = setUp(order, join);
      expect(await failAll(call)).toBeInstanceOf(TimeoutError);
      await failAll(call);
      expect(breaker.state).toBe('open');

      await clock.advance(30_000);
      const error = await failAll(call);
      expect([error.name, breaker.state]).toEqual(['TimeoutError', 'open']);
      expect(breakerNotes(error).circuit?.openedAt).toBeDefined();
    },
  );

  test('a cancel ends the call, is not retried and does not count', async () => {
    const { policy, breaker, bulkhead, clock } = setUp(order, join);
    const call = jest.fn(untilAborted);
    for (let index = 0; index < 2; index++) {
      const controller = new AbortController();
      const ended = failureOf(policy.execute(call, controller.signal));
      controller.abort('stop');
      expect(await ended).toBe('stop');
    }
    await clock.advance(0);
    expect([call.mock.calls.length, breaker.state, bulkhead.running, clock.pendingTimers]).toEqual([
      2,
      'closed',
      0,
      0,
    ]);
  });
});

test('a timeout around a breaker counts once, however the call ends later', async () => {
  const { breaker, clock, failAll } = setUp(['timeout', 'breaker']);
  await failAll(untilAborted);
  expect(breaker.state).toBe('closed');
  await failAll(() => new Promise((resolve) => clock.setTimer(resolve, 500)));
  expect(breaker.state).toBe('open');
});

test('a total timeout reaches the breaker through the timeout of each try, and ends the retries', async () => {
  const clock = manualClock();
  const breaker = circuitBreaker({ clock, failureThreshold: 1 });
  const call = jest.fn(hang);
  const policy = compose(
    timeout({ clock, ms: 50 }),
    retry({ clock }),
    timeout({ clock, ms: 100 }),
    breaker,
  );
  const ended = failureOf(policy.execute(call));
  await clock.advance(50);
  expect([(await ended).timeoutMs, breaker.state, clock.pendingTimers]).toEqual([50, 'open', 0]);
  expect(call).toHaveBeenCalledTimes(1);
});

describe('a timeout around a retry that is not idempotent', () => {
  const endOf = async (call) => {
    const clock = manualClock();
    const policy = compose(timeout({ clock, ms: 100 }), retry({ clock, idempotent: false }));
    const ended = failureOf(policy.execute(call));
    await clock.advance(100);
    return ended;
  };

  test('leaves the outcome unknown when it cuts a try short', async () => {
    expect(await endOf(hang)).toBeInstanceOf(OutcomeUnknownError);
  });

  test('is a plain timeout between tries', async () => {
    expect(await endOf(() => Promise.reject(refusedConnection()))).toBeInstanceOf(TimeoutError);
  });
});

test('pipelines nest, share their policies, and may be empty', async () => {
  const { retry, breaker, timeout } = setUp([]);
  const inner = compose(retry, breaker, timeout);
  const outer = compose(fallback({ use: 'cached' }), compose(), inner);
  expect(await outer.execute(({ attempt }) => attempt)).toBe(1);
  breaker.isolate();
  expect(await outer.execute(hang)).toBe('cached');
  await expect(inner.execute(hang)).rejects.toThrow('isolated');
});
