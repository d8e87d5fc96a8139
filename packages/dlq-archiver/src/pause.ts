import { exponential } from '@holdfast/backoff';
import { TroubleLog, type Logger } from '@holdfast/core';
import { retry } from '@holdfast/policies';

/** Repeats `work` while its failure may pass. */
export type Persist = <Result>(
  work: () => Promise<Result>,
  signal?: AbortSignal,
) => Promise<Result>;

/** Waits out an outage for up to `maxPauseMs`, and logs `notice` now and then meanwhile. */
export function pausing(notice: string, maxPauseMs: number, logger?: Logger): Persist {
  const policy = retry({
    name: 'holdfast dead letters',
    maxAttempts: Infinity,
    maxElapsedMs: maxPauseMs,
    maxRetryAfterMs: Infinity,
    backoff: exponential({ initialMs: 250, maxMs: 5_000 }),
  });
  const trouble = new TroubleLog();
  policy.onRetry(({ error }) => trouble.failed(logger, {}, error, notice));
  return (work, signal) => policy.execute(work, signal);
}
