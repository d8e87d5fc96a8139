import {
  circuitBreaker,
  compose,
  constant,
  fallback,
  ResultError,
  retry,
} from '@holdfast/policies';

const whenResult = (result) => result.state === 'busy';
const backoff = constant({ delayMs: 0 });
const busy = { state: 'busy' };

test('retry tries again on a result that counts as a failure', async () => {
  const call = jest.fn().mockReturnValueOnce(busy).mockReturnValue({ state: 'done' });
  expect(await retry({ whenResult, backoff }).execute(call)).toEqual({ state: 'done' });
});

test('if nothing recovers, the result is on the error, and in no log of it', async () => {
  const error = await retry({ whenResult, backoff })
    .execute(() => busy)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ResultError);
  expect(error.result).toBe(busy);
  expect(JSON.stringify(error)).not.toContain('busy');
});

test('a breaker counts it, and a fallback steps in for its own', async () => {
  const breaker = circuitBreaker({ whenResult, failureThreshold: 1 });
  await expect(breaker.execute(() => busy)).rejects.toThrow(ResultError);
  expect(breaker.state).toBe('open');
  expect(await fallback({ whenResult, use: 'cached' }).execute(() => busy)).toBe('cached');
});

test('a call that must not be repeated is not repeated for its result', async () => {
  const call = jest.fn(() => busy);
  const policy = compose(retry({ idempotent: false, backoff }), circuitBreaker({ whenResult }));
  await expect(policy.execute(call)).rejects.toMatchObject({ name: 'OutcomeUnknownError' });
  expect(call).toHaveBeenCalledTimes(1);
});
