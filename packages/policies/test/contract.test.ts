// What holds for every policy.
import { getEventListeners } from 'node:events';

import {
  bulkhead,
  chaos,
  circuitBreaker,
  compose,
  constant,
  fallback,
  hedge,
  keyed,
  PermanentError,
  rateLimit,
  retry,
  retryBudget,
  timeout,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, failureOf, hang, refusedConnection } from '@holdfast/test-support';

const noWait = constant({ delayMs: 0 });
const listenersOn = (signal) => getEventListeners(signal, 'abort').length;
const broken = () => {
  throw new Error('broken listener');
};

let warnings;
beforeEach(() => (warnings = jest.spyOn(process, 'emitWarning').mockImplementation(() => {})));
afterEach(() => warnings.mockRestore());

describe.each([
  ['retry', (clock) => retry({ clock })],
  ['circuitBreaker', (clock) => circuitBreaker({ clock })],
  ['timeout', (clock) => timeout({ clock, ms: 60_000 })],
  ['bulkhead', (clock) => bulkhead({ clock, concurrency: 1, maxQueue: 100 })],
  ['rateLimit', (clock) => rateLimit({ clock, limit: 10, perMs: 1 })],
  ['fallback', (clock) => fallback({ clock, use: 'cached' })],
  ['hedge', (clock) => hedge({ clock, delayMs: 60_000 })],
  ['chaos, off', (clock) => chaos({ clock })],
  ['chaos, on', (clock) => chaos({ clock, enabled: true, latencyMs: 0, when: 'after' })],
  ['keyed', (clock) => keyed(() => circuitBreaker({ clock })).get('a')],
  ['compose', () => compose(retry(), circuitBreaker(), timeout({ ms: 60_000 }))],
])('%s', (_, make) => {
  test('takes a value, a thenable or a throw, and always gives a signal', async () => {
    const error = new PermanentError('no');
    expect(await make().execute(({ signal }) => signal.aborted)).toBe(false);
    expect(await make().execute(() => ({ then: (resolve) => resolve(7) }))).toBe(7);
    expect(
      await failureOf(
        make().execute(() => {
          throw error;
        }),
      ),
    ).toBe(error);
  });

  test('does not call when the signal is already aborted', async () => {
    const call = jest.fn();
    expect(await failureOf(make().execute(call, AbortSignal.abort('stop')))).toBe('stop');
    expect(call).not.toHaveBeenCalled();
  });

  test('puts at most one listener on a shared signal, and leaves none', async () => {
    const policy = make();
    const { signal } = new AbortController();
    const gate = deferred();
    const calls = Array.from({ length: 50 }, () => policy.execute(() => gate.promise, signal));
    expect(listenersOn(signal)).toBeLessThanOrEqual(1);
    gate.resolve();
    await Promise.all(calls);
    expect(listenersOn(signal)).toBe(0);
  });

  test('reports successes and failures until the listener is disposed', async () => {
    const policy = make(manualClock());
    const error = new PermanentError('no');
    const heard = [];
    const subscription = policy.onSuccess((event) => heard.push(event));
    policy.onFailure((event) => heard.push(event));
    await policy.execute(() => 'ok');
    await failureOf(policy.execute(() => Promise.reject(error)));
    subscription.dispose();
    await policy.execute(() => 'ok');
    const duration = expect.any(Number);
    expect(heard).toEqual([{ duration }, { duration, handled: false, reason: { error } }]);
  });

  test('a listener that throws or rejects changes nothing but a warning', async () => {
    const policy = make();
    const call = jest.fn(() => 'ok');
    policy.onSuccess(broken);
    policy.onSuccess(async () => broken());
    expect(await policy.execute(call)).toBe('ok');
    expect([call.mock.calls.length, warnings.mock.calls.length]).toEqual([1, 2]);
  });

  test('names a wrong argument', async () => {
    await expect(make().execute(Promise.resolve())).rejects.toThrow(/the call must be a function/);
    await expect(make().execute(hang, new AbortController())).rejects.toThrow(
      /signal must be an AbortSignal/,
    );
  });
});

test('each try is timed, and marked as handled or not', async () => {
  const clock = manualClock();
  const policy = retry({ clock, maxAttempts: 2, backoff: noWait });
  const heard = [];
  policy.onFailure(({ duration, handled, reason }) =>
    heard.push([duration, handled, reason.error.status]),
  );
  const slow503 = () =>
    new Promise((resolve) => clock.setTimer(() => resolve(new Response('', { status: 503 })), 7));
  const ended = failureOf(policy.execute(slow503));
  await clock.advance(14);
  await ended;
  expect(heard).toEqual([
    [7, true, 503],
    [7, true, 503],
  ]);
});

test('broken listeners and a broken `when` never replace the real error', async () => {
  const retrying = retry({ backoff: noWait, when: broken });
  const breaker = circuitBreaker({ failureThreshold: 2, when: broken });
  const timing = timeout({ ms: 1 });
  for (const on of [
    retrying.onRetry,
    retrying.onGiveUp,
    breaker.onBreak,
    breaker.onStateChange,
    timing.onTimeout,
  ])
    on(broken);
  const call = jest.fn(hang).mockRejectedValueOnce(refusedConnection());
  const error = await failureOf(compose(retrying, breaker, timing).execute(call));
  expect([error.name, call.mock.calls.length, breaker.state]).toEqual(['TimeoutError', 2, 'open']);
});

test.each([async () => false, async () => broken()])(
  'an async `when` is not taken for a yes: %p',
  async (when) => {
    const payAgain = jest.fn();
    const policy = compose(fallback({ when, use: payAgain }), timeout({ ms: 1 }));
    expect(await failureOf(policy.execute(hang))).toMatchObject({ name: 'TimeoutError' });
    expect(payAgain).not.toHaveBeenCalled();
    expect(warnings.mock.calls[0][0]).toContain('`when` must return true or false');
  },
);

test.each([
  [
    () => retry({ maxAttempts: NaN }),
    /^retry: maxAttempts must be a whole number .* but is NaN\.$/,
  ],
  [() => retry({ maxAttempts: 0 }), /maxAttempts must be .* but is 0/],
  [() => retry({ maxAttempts: '3' }), /maxAttempts must be .* but is "3"/],
  [() => retry({ maxAtempts: 3 }), /unknown option "maxAtempts"/],
  [() => retry({ backoff: 500 }), /backoff must be a backoff .* but is 500/],
  [() => retry({ budget: { ratio: 1 } }), /budget must be a budget from retryBudget/],
  [() => retryBudget({ ratio: -1 }), /^retryBudget: ratio must be .* but is -1/],
  [() => timeout(500), /^timeout: options must be an object, but is 500/],
  [() => timeout({ ms: Infinity }), /ms must be a finite number .* but is Infinity/],
  [() => bulkhead({ concurrency: NaN }), /^bulkhead: concurrency must be .* but is NaN/],
  [() => bulkhead({ concurrency: 1, maxQueue: -1 }), /maxQueue must be .* but is -1/],
  [() => rateLimit({ limit: 0.5, perMs: 1 }), /^rateLimit: limit must be .* but is 0.5/],
  [() => rateLimit({ limit: 5 }), /perMs must be .* but is undefined/],
  [() => rateLimit({ limit: 5, perMs: 1, store: {} }), /store must be .* tableLimitStore/],
  [() => rateLimit({ limit: 5, perMs: 1, store: { shareFor() {} } }), /name must be given/],
  [() => fallback({}), /^fallback: use must be a function or a value/],
  [() => hedge({ percentile: 0.97 }), /^hedge: percentile must be .* from 50 to 99.9, but is 0.97/],
  [() => hedge({ delayMs: 5, percentile: 97 }), /percentile must be left out when delayMs is set/],
  [() => hedge({ budget: 5 }), /budget must be .* from 0 to 1, or a budget from retryBudget/],
  [() => chaos({ enabled: 'false' }), /^chaos: enabled must be true or false, or a function/],
  [() => chaos({ rate: 5 }), /rate must be .* from 0 to 1, but is 5/],
  [() => chaos({ when: () => true }), /when must be one of "before", "after"/],
  [() => keyed(retry()), /^keyed: the first argument must be a function from a key to a policy/],
  [() => keyed(retry, { maxKeys: 0 }), /maxKeys must be .* but is 0/],
  [() => compose(retry(), timeout), /^compose: argument 2 must be a policy, but is a function/],
])('bad options %# are refused at construction', (build, message) => {
  expect(build).toThrow(message);
});
