import type { Backoff } from '@holdfast/backoff';
import { recoverySettings, type RecoverySettings, type RetryOptions } from '@holdfast/recovery';

const SPAN_MS = 50 * 60_000;

/** Fewer waits that span 50 minutes: each stands for a run of the original ones. */
function stretched(backoff: Backoff, originalWaits: number, waits: number): Backoff {
  function sumOf(after: number, last: number, draw: number | undefined): number {
    let sumMs = 0;
    for (let retry = after + 1; retry <= last; retry++)
      sumMs += backoff.delayMs(retry, undefined, draw);
    return sumMs;
  }
  const scale = SPAN_MS / sumOf(0, originalWaits, 0.5);
  const lastIn = (retry: number): number => Math.ceil((retry * originalWaits) / waits);
  return {
    delayMs: (retry, _previousMs, draw) => scale * sumOf(lastIn(retry - 1), lastIn(retry), draw),
  };
}

/** By default the attempts fit into the dequeues that the Functions host allows, so they need no copy. */
export function settingsWithin(
  owner: string,
  maxDequeueCount: number,
  given: RetryOptions = {},
): RecoverySettings {
  const asked = recoverySettings(owner, given);
  const maxAttempts = given.maxAttempts ?? Math.min(asked.maxAttempts, maxDequeueCount);
  const usual = recoverySettings(owner);
  const mustStretch = !given.backoff && maxAttempts > 1 && maxAttempts < usual.maxAttempts;
  const backoff = mustStretch
    ? stretched(usual.backoff, usual.maxAttempts - 1, maxAttempts - 1)
    : asked.backoff;
  // Parking spends no attempt, so `parkingBackoff` keeps the waits that were asked for.
  return { ...asked, maxAttempts, backoff };
}
