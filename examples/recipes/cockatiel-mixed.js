import * as cockatiel from 'cockatiel';
import { circuitBreaker, compose, exponential, retry, timeout } from 'holdfast';

export const cockatielInHoldfast = compose(
  retry({ backoff: new cockatiel.IterableBackoff([100, 500]) }),
  circuitBreaker({ trip: new cockatiel.ConsecutiveBreaker(3) }),
  cockatiel.bulkhead(10),
);

export const holdfastInCockatiel = cockatiel.wrap(
  cockatiel.retry(cockatiel.handleAll, { maxAttempts: 2, backoff: exponential() }),
  timeout({ ms: 5_000 }),
);
