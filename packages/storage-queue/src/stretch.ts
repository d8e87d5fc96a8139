import type { Backoff } from '@holdfast/backoff';
import { optionError } from '@holdfast/core';
import { retryPolicy, type RetryOptions } from '@holdfast/recovery';

/** Fewer waits over the same span: each is the sum of a run of the original ones. */
function stretched(backoff: Backoff, originalWaits: number, waits: number): Backoff {
  const lastIn = (retry: number): number => Math.ceil((retry * originalWaits) / waits);
  return {
    delayMs(retry, _previousMs, draw) {
      let delayMs = 0;
      for (let original = lastIn(retry - 1) + 1; original <= lastIn(retry); original++)
        delayMs += backoff.delayMs(original, undefined, draw);
      return delayMs;
    },
  };
}

/** Fits the retries into the dequeues that the Functions host allows, and keeps the default span. */
export function retryWithin(
  owner: string,
  maxDequeueCount: number,
  given: RetryOptions = {},
): RetryOptions {
  const asked = retryPolicy(owner, given);
  if ((given.maxAttempts ?? 0) > maxDequeueCount) {
    throw optionError(
      `${owner}: retry`,
      'maxAttempts',
      `at most ${maxDequeueCount}, after which the host poisons a message (raise extensions.queues.maxDequeueCount in host.json)`,
      given.maxAttempts,
    );
  }
  const maxAttempts = Math.min(asked.maxAttempts, maxDequeueCount);
  const usual = retryPolicy(owner);
  const mustStretch = !given.backoff && maxAttempts > 1 && maxAttempts < usual.maxAttempts;
  const backoff = mustStretch
    ? stretched(usual.backoff, usual.maxAttempts - 1, maxAttempts - 1)
    : given.backoff;
  return { ...given, maxAttempts, backoff };
}
