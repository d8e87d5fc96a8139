import {
  circuitBreaker,
  compose,
  constant,
  fallback,
  PermanentError,
  retry,
  TimeoutError,
} from '@holdfast/policies';
import { failureOf, lostConnection, refusedConnection, untilAborted } from '@holdfast/test-support';

const outcomeOf = (policy, error) =>
  policy.execute(() => Promise.reject(error)).catch(() => 'thrown');

test.each([
  [refusedConnection(), 'cached'],
  [{ status: 429 }, 'cached'],
  [{ status: 401 }, 'cached'],
  [{ isBrokenCircuitError: true }, 'cached'],
  [new TimeoutError(5), 'thrown'],
  [lostConnection(), 'thrown'],
  [new Error('odd'), 'thrown'],
  [{ status: 400 }, 'thrown'],
  [new PermanentError('no'), 'thrown'],
])('by default %p ends as %s', async (error, outcome) => {
  expect(await outcomeOf(fallback({ use: 'cached' }), error)).toBe(outcome);
});

test('leaves a success alone', async () => {
  expect(await fallback({ use: 'cached' }).execute(() => 'fresh')).toBe('fresh');
});

test('does not step in when an earlier try may have succeeded, though the circuit then opened', async () => {
  const errors = [lostConnection(), refusedConnection()];
  const policy = compose(
    fallback({ use: 'second payment' }),
    retry({ backoff: constant({ delayMs: 0 }) }),
    circuitBreaker({ failureThreshold: 2 }),
  );
  await expect(policy.execute(() => Promise.reject(errors.shift()))).rejects.toThrow(
    'ECONNREFUSED',
  );
});

test('`when` widens it, but never to a cancel', async () => {
  const policy = fallback({ when: () => true, use: null });
  expect(await outcomeOf(policy, new TimeoutError(5))).toBeNull();
  const controller = new AbortController();
  const ended = failureOf(policy.execute(untilAborted, controller.signal));
  controller.abort('stop');
  expect(await ended).toBe('stop');
});

test('a function gets the error and the signal, and the event is sent', async () => {
  const error = refusedConnection();
  const { signal } = new AbortController();
  const policy = fallback({ use: async (...given) => given });
  const onFallback = jest.fn();
  policy.onFallback(onFallback);
  expect(await policy.execute(() => Promise.reject(error), signal)).toEqual([error, { signal }]);
  expect(onFallback.mock.calls).toEqual([[{ error }]]);
});

test("a failing function's error is thrown", async () => {
  const policy = fallback({ use: () => Promise.reject(new Error('no cache')) });
  await expect(policy.execute(() => Promise.reject(refusedConnection()))).rejects.toThrow(
    'no cache',
  );
});
