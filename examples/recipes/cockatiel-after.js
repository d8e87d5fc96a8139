import { circuitBreaker, compose, exponential, retry, timeout } from 'holdfast';

export const policy = compose(
  retry({ maxAttempts: 3, backoff: exponential({ initialMs: 128 }) }),
  circuitBreaker({ failureThreshold: 5, openMs: 10_000 }),
  timeout({ ms: 5_000 }),
);
