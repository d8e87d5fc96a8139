import { circuitBreaker, compose, fallback, retry } from '@holdfast/policies';
import { failureOf, lostConnection, refusedConnection } from '@holdfast/test-support';

const inDoubt = () => Promise.reject(lostConnection());

test('a breaker around a retry that must not repeat counts the outcomes left unknown', async () => {
  const breaker = circuitBreaker({ failureThreshold: 1 });
  const error = await failureOf(compose(breaker, retry({ idempotent: false })).execute(inDoubt));
  expect([error.name, breaker.state]).toEqual(['OutcomeUnknownError', 'open']);
});

test("a fallback's own failure does not hide that the call may have succeeded", async () => {
  const lookUp = fallback({ when: () => true, use: () => Promise.reject(refusedConnection()) });
  const payAgain = jest.fn();
  await failureOf(compose(fallback({ use: payAgain }), lookUp).execute(inDoubt));
  expect(payAgain).not.toHaveBeenCalled();
});
