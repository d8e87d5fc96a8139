import { breakerNotes } from '@holdfast/classification';
import { telemetry } from '@holdfast/core';
import {
  bulkhead,
  chaos,
  circuitBreaker,
  classify,
  compose,
  constant,
  OutcomeUnknownError,
  PermanentError,
  retry,
  retryBudget,
  TransientError,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { failureOf, hang, lostConnection, refusedConnection } from '@holdfast/test-support';

const noWait = constant({ delayMs: 0 });
const withStatus = (status) => ({ status });
const throttled = (retryAfterMs) => new TransientError('Slow down', { retryAfterMs });

/** Throws each error in turn, and then returns 'ok'. */
const failingWith = (...errors) =>
  jest.fn(() => {
    if (errors.length > 0) throw errors.shift();
    return 'ok';
  });

/** Runs a call that always fails, and returns when each try began and how it ended. */
async function playOut(options, makeError = refusedConnection) {
  const clock = manualClock();
  const policy = retry({ clock, random: () => 0.5, ...options });
  const triedAt = [];
  const gaveUp = [];
  policy.onGiveUp(({ reason }) => gaveUp.push([reason, clock.monotonic()]));
  const ended = failureOf(
    policy.execute(() => {
      triedAt.push(clock.monotonic());
      throw makeError();
    }),
  );
  await clock.advance(2 ** 33);
  return { triedAt, gaveUp, error: await ended };
}

test('by default makes three tries in all, one and then two seconds apart', async () => {
  expect(await playOut({})).toMatchObject({
    triedAt: [0, 1_000, 3_000],
    gaveUp: [['maxAttempts', 3_000]],
  });
});

test('numbers its tries from 1, and returns the first success', async () => {
  const call = failingWith(lostConnection(), lostConnection());
  expect(await retry({ backoff: noWait }).execute(call)).toBe('ok');
  expect(call.mock.calls.map(([{ attempt }]) => attempt)).toEqual([1, 2, 3]);
});

test.each([
  [withStatus(503), 3],
  [withStatus(429), 3],
  [new Error('odd'), 3],
  [undefined, 3],
  ['text', 3],
  [AbortSignal.abort().reason, 3],
  [withStatus(400), 1],
  [withStatus(401), 1],
  [new PermanentError('no'), 1],
  [new TypeError('x is not a function'), 1],
  [{ isBrokenCircuitError: true }, 1],
])('%p is tried %d times and rethrown as it is', async (thrown, tries) => {
  const { triedAt, error } = await playOut({}, () => thrown);
  expect(triedAt).toHaveLength(tries);
  expect(error).toBe(thrown);
});

test('`when` decides in place of the kind', async () => {
  const when = ({ status }) => status === 404;
  expect((await playOut({ when }, () => withStatus(404))).triedAt).toHaveLength(3);
  expect((await playOut({ when }, () => withStatus(503))).triedAt).toHaveLength(1);
});

test('`classify` supplies the kind and the wait', async () => {
  const classifier = () => ({ kind: 'throttled', retryAfterMs: 7_000 });
  const { triedAt } = await playOut({ classify: classifier }, () => withStatus(404));
  expect(triedAt).toEqual([0, 7_000, 14_000]);
});

describe('waits', () => {
  test('are the longer of the backoff and Retry-After', async () => {
    expect((await playOut({}, () => throttled(1_500))).triedAt).toEqual([0, 1_500, 3_500]);
  });

  test('are not begun when the server asks for more than 30 s', async () => {
    expect((await playOut({}, () => throttled(30_000))).triedAt).toHaveLength(3);
    expect((await playOut({}, () => throttled(30_001))).gaveUp).toEqual([['maxRetryAfterMs', 0]]);
  });

  test('are not begun when they would end past maxElapsedMs', async () => {
    const { triedAt, gaveUp } = await playOut({ maxAttempts: Infinity, maxElapsedMs: 6_999 });
    expect([triedAt, gaveUp]).toEqual([[0, 1_000, 3_000], [['maxElapsedMs', 3_000]]]);
  });

  test('tell a backoff the previous wait', async () => {
    const backoff = { delayMs: (_, previousMs = 1) => previousMs * 10 };
    expect((await playOut({ backoff })).triedAt).toEqual([0, 10, 110]);
  });

  test("end on abort, with the signal's reason and no further try", async () => {
    const clock = manualClock();
    const controller = new AbortController();
    const call = failingWith(lostConnection());
    const ended = failureOf(retry({ clock }).execute(call, controller.signal));
    await clock.advance(50);
    controller.abort('stop');
    expect([await ended, call.mock.calls.length, clock.pendingTimers]).toEqual(['stop', 1, 0]);
  });

  test('of zero, without end, still let an abort through', async () => {
    const policy = retry({ maxAttempts: Infinity, backoff: noWait });
    const ended = policy.execute(() => Promise.reject(lostConnection()), AbortSignal.timeout(5));
    await expect(ended).rejects.toBeDefined();
  });
});

describe('a call that may have succeeded', () => {
  test('is reported so, whichever try it was', async () => {
    const policy = retry({ maxAttempts: 2, backoff: noWait });
    const verdictAfter = async (...errors) =>
      classify(await failureOf(policy.execute(failingWith(...errors))));
    expect((await verdictAfter(lostConnection(), refusedConnection())).mayHaveSucceeded).toBe(true);
    expect((await verdictAfter(refusedConnection(), refusedConnection())).mayHaveSucceeded).toBe(
      false,
    );
  });

  test.each([2, 3])('is not repeated unless idempotent, with %d attempts', async (maxAttempts) => {
    const cause = lostConnection();
    const call = failingWith(refusedConnection(), cause);
    const policy = retry({ idempotent: false, maxAttempts, backoff: noWait, when: () => true });
    const error = await failureOf(policy.execute(call));
    expect(error).toBeInstanceOf(OutcomeUnknownError);
    expect([error.cause, call.mock.calls.length, classify(error).kind]).toEqual([
      cause,
      2,
      'permanent',
    ]);
  });

  test('keeps its own error when that already rules out a repeat', async () => {
    const declined = new PermanentError('The card was declined.');
    expect((await playOut({ idempotent: false }, () => declined)).error).toBe(declined);
  });
});

describe('around a policy that refuses', () => {
  test('throws the error of the last try that ran, not the refusal', async () => {
    const error = lostConnection();
    const call = failingWith(error);
    const policy = compose(retry({ backoff: noWait }), circuitBreaker({ failureThreshold: 1 }));
    expect(await failureOf(policy.execute(call))).toBe(error);
    expect(await failureOf(policy.execute(call))).toMatchObject({ name: 'CircuitOpenError' });
    expect(call).toHaveBeenCalledTimes(1);
  });

  test("keeps a failed probe's note", async () => {
    const clock = manualClock();
    const openedAt = clock.now();
    const policy = compose(
      retry({ backoff: noWait }),
      circuitBreaker({ failureThreshold: 1, clock }),
    );
    await failureOf(policy.execute(failingWith(lostConnection())));
    await clock.advance(30_000);
    const error = await failureOf(policy.execute(failingWith(lostConnection())));
    expect([error.code, breakerNotes(error).circuit?.openedAt]).toEqual(['ECONNRESET', openedAt]);
  });

  test('retries a refusal only when told to', async () => {
    const full = bulkhead({ concurrency: 1 });
    void full.execute(hang);
    const refusals = jest.fn();
    full.onReject(refusals);
    await failureOf(compose(retry({ backoff: noWait }), full).execute(hang));
    expect(refusals).toHaveBeenCalledTimes(1);
    await failureOf(compose(retry({ backoff: noWait, when: () => true }), full).execute(hang));
    expect(refusals).toHaveBeenCalledTimes(4);
  });
});

describe('a budget', () => {
  test('is shared, spent by retries and earned by calls', async () => {
    const budget = retryBudget({ maxTokens: 3 });
    expect((await playOut({ budget })).triedAt).toHaveLength(3);
    expect(await playOut({ budget })).toMatchObject({
      triedAt: [0, 1_000],
      gaveUp: [['budget', 1_000]],
    });
    const policy = retry({ budget });
    for (let call = 0; call < 8; call++) await policy.execute(() => 'ok');
    expect(budget.available).toBe(0);
    await policy.execute(() => 'ok');
    expect(budget.available).toBe(1);
  });

  // The figures of Marc Brooker's retry simulation: 100 clients make 100 calls each.
  test.each([
    [0.1, 0.991, 1.101],
    [0.2, 0.908, 1.134],
    [0.5, 0.571, 1.141],
  ])('at failure rate %d lets %d succeed for %d times the load', async (rate, success, load) => {
    const faults = chaos({ enabled: true, rate, seed: 2022, error: refusedConnection() });
    let [failures, successes] = [0, 0];
    faults.onInject(() => failures++);
    const call = () => successes++;
    for (let client = 0; client < 100; client++) {
      const budget = retryBudget({ ratio: 0.1, maxTokens: 5 });
      const policy = compose(retry({ maxAttempts: 10, backoff: noWait, budget }), faults);
      for (let index = 0; index < 100; index++) await policy.execute(call).catch(() => {});
    }
    expect(Math.abs(successes / 10_000 - success)).toBeLessThan(0.015);
    expect(Math.abs((failures + successes) / 10_000 - load)).toBeLessThan(0.015);
  });
});

test('announces each retry to its listeners and on the telemetry bus', async () => {
  const error = lostConnection();
  const policy = retry({ name: 'payments', backoff: noWait });
  const heard = [];
  policy.onRetry((event) => heard.push(event));
  const subscription = telemetry.on((event) => heard.push(event));
  const { signal } = new AbortController();
  await policy.execute(failingWith(error), signal);
  subscription.dispose();
  const event = { attempt: 1, delayMs: 0, error };
  expect(heard).toEqual([event, { type: 'retry', name: 'payments', signal, ...event }]);
  expect(heard[1].signal).toBe(signal);
});
