// Compiled, never run.
import {
  bulkhead,
  circuitBreaker,
  compose,
  exponential,
  fallback,
  retry,
  timeout,
} from '@holdfast/policies';
import * as three from 'cockatiel';
import * as four from 'cockatiel4';

const ours = [
  retry(),
  circuitBreaker(),
  timeout({ ms: 1 }),
  bulkhead({ concurrency: 1 }),
  compose(retry()),
];
export const asThree: three.IPolicy[] = ours;
export const asFour: four.IPolicy[] = ours;

three.retry(three.handleAll, { backoff: exponential() });
four.retry(four.handleAll, { backoff: exponential() });
retry({ backoff: new three.ExponentialBackoff() });
retry({
  backoff: new four.DelegateBackoff<four.IRetryBackoffContext<unknown>>(({ attempt }) => attempt),
});
circuitBreaker({ trip: new three.ConsecutiveBreaker(1), openMs: new three.ConstantBackoff(1) });
circuitBreaker({ trip: new four.ConsecutiveBreaker(1), openMs: new four.ConstantBackoff(1) });

const cached = fallback({ use: () => 'cached' });
export const results: Promise<number | string>[] = [
  three.wrap(cached, retry()).execute(({ attempt }) => attempt),
  four.wrap(cached, retry()).execute(({ attempt }) => attempt),
  compose(cached, three.retry(three.handleAll, {}), timeout({ ms: 1 })).execute(
    ({ attempt }) => attempt,
  ),
  compose(four.fallback(four.handleAll, 'cached'), retry()).execute(({ attempt }) => attempt),
];

export const plain: Promise<number> = compose(retry(), circuitBreaker()).execute(() => 1);

// @ts-expect-error The substitute is part of the result.
export const narrowed: Promise<number> = compose(cached, retry()).execute(() => 1);

// @ts-expect-error Only a retry numbers the tries.
void compose(circuitBreaker()).execute(({ attempt }) => attempt);
