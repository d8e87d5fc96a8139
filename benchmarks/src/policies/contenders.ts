// Each library set up for the same job. The peers get their fastest settings.
import { retry as attemptRetry } from '@lifeomic/attempt';
import * as cockatiel3 from 'cockatiel';
import * as cockatiel4 from 'cockatiel4';
import * as holdfast from 'holdfast';
import Opossum from 'opossum';
import pLimit from 'p-limit';

export type Callee = (context: { signal: AbortSignal }) => Promise<unknown>;
export type Guard = (callee: Callee, signal?: AbortSignal) => Promise<unknown>;

/** A way to build each contender, by its name. */
export type Contenders = { holdfast: () => Guard } & Record<string, () => Guard>;

const TIMEOUT_MS = 600_000;
const OPEN_MS = 600_000;
const SLOTS = 10;

function guardOf(policy: { execute: Guard }): Guard {
  return (callee, signal) => policy.execute(callee, signal);
}

type Cockatiel = typeof cockatiel3;

function bothCockatiels(
  make: (cockatiel: Cockatiel) => { execute: Guard },
): Record<string, () => Guard> {
  return {
    'cockatiel 3': () => guardOf(make(cockatiel3)),
    'cockatiel 4': () => guardOf(make(cockatiel4 as unknown as Cockatiel)),
  };
}

const cockatielRetry = ({ retry, handleAll }: Cockatiel): cockatiel3.RetryPolicy =>
  retry(handleAll, { maxAttempts: 2 });

const cockatielBreaker = (cockatiel: Cockatiel): cockatiel3.CircuitBreakerPolicy =>
  cockatiel.circuitBreaker(cockatiel.handleAll, {
    halfOpenAfter: OPEN_MS,
    breaker: new cockatiel.ConsecutiveBreaker(5),
  });

const cockatielTimeout = (
  { timeout, TimeoutStrategy }: Cockatiel,
  strategy = TimeoutStrategy.Aggressive,
): cockatiel3.TimeoutPolicy => timeout(TIMEOUT_MS, { strategy, abortOnReturn: false });

function opossum(timeout: number | false): Guard {
  const breaker = new Opossum((callee: () => Promise<unknown>) => callee(), {
    timeout,
    resetTimeout: OPEN_MS,
    rollingPercentilesEnabled: false,
    enableSnapshots: false,
  });
  return (callee) => breaker.fire(callee as () => Promise<unknown>);
}

function lifeomic(options: { maxAttempts: number; timeout?: number }): Guard {
  const settings = { ...options, delay: 0 };
  return (callee) => attemptRetry(callee as () => Promise<unknown>, settings);
}

/** These need no timer for a retry with no delay. */
export const immediateRetries: Contenders = {
  holdfast: () => guardOf(holdfast.retry({ backoff: holdfast.constant({ delayMs: 0 }) })),
  '@lifeomic/attempt': () => lifeomic({ maxAttempts: 3 }),
};

export const retries: Contenders = { ...immediateRetries, ...bothCockatiels(cockatielRetry) };

export const breakers: Contenders = {
  holdfast: () => guardOf(holdfast.circuitBreaker({ openMs: OPEN_MS })),
  ...bothCockatiels(cockatielBreaker),
  opossum: () => opossum(false),
};

/** These can give the callee a signal of its own. */
export const signallingTimeouts: Contenders = {
  holdfast: () => guardOf(holdfast.timeout({ ms: TIMEOUT_MS })),
  ...bothCockatiels((cockatiel) =>
    cockatielTimeout(cockatiel, cockatiel.TimeoutStrategy.Cooperative),
  ),
};

export const timeouts: Contenders = {
  holdfast: signallingTimeouts.holdfast,
  '@lifeomic/attempt': () => lifeomic({ maxAttempts: 1, timeout: TIMEOUT_MS }),
  opossum: () => opossum(TIMEOUT_MS),
};

/** These run a queued call in its own async context. */
export const queueingBulkheads: Contenders = {
  holdfast: () => guardOf(holdfast.bulkhead({ concurrency: SLOTS, maxQueue: Infinity })),
  'p-limit': () => {
    const limit = pLimit(SLOTS);
    return (callee) => limit(callee as () => Promise<unknown>);
  },
};

export const bulkheads: Contenders = {
  ...queueingBulkheads,
  ...bothCockatiels(({ bulkhead }) => bulkhead(SLOTS, Infinity)),
};

/** Retry around a breaker around a timeout, able to give the callee a signal. */
export const signallingPipelines: Contenders = {
  holdfast: () => {
    const { compose, retry, circuitBreaker, timeout } = holdfast;
    return guardOf(compose(retry(), circuitBreaker(), timeout({ ms: TIMEOUT_MS })));
  },
  ...bothCockatiels((cockatiel) =>
    cockatiel.wrap(
      cockatielRetry(cockatiel),
      cockatielBreaker(cockatiel),
      cockatielTimeout(cockatiel),
    ),
  ),
};

export const pipelines: Contenders = {
  holdfast: signallingPipelines.holdfast,
  'cockatiel 4 retry around opossum': () => {
    const retry = cockatielRetry(cockatiel4 as unknown as Cockatiel);
    const breaker = opossum(TIMEOUT_MS);
    return (callee) => retry.execute(() => breaker(callee));
  },
};
