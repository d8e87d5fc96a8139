import * as cockatiel from 'cockatiel';

const { ConsecutiveBreaker, ExponentialBackoff, handleAll, TimeoutStrategy } = cockatiel;

export const policy = cockatiel.wrap(
  cockatiel.retry(handleAll, { maxAttempts: 2, backoff: new ExponentialBackoff() }),
  cockatiel.circuitBreaker(handleAll, {
    breaker: new ConsecutiveBreaker(5),
    halfOpenAfter: 10_000,
  }),
  cockatiel.timeout(5_000, TimeoutStrategy.Aggressive),
);
