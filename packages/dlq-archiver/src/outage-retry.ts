import { exponential } from '@holdfast/backoff';
import { TroubleLog, type LoggerOption, type Runtime } from '@holdfast/core';
import { retry } from '@holdfast/policies';

/** Retries `work` while it fails with a transient error. */
export type OutageRetry = <Result>(
  work: () => Promise<Result>,
  signal?: AbortSignal,
) => Promise<Result>;

/** Waits out an outage for up to `maxPauseMs`, and logs `notice` now and then meanwhile. */
export function outageRetry(
  notice: string,
  maxPauseMs: number,
  { logger, runtime }: { logger?: LoggerOption; runtime: Runtime },
): OutageRetry {
  const policy = retry({
    name: 'holdfast dead letters',
    maxAttempts: Infinity,
    maxElapsedMs: maxPauseMs,
    maxRetryAfterMs: Infinity,
    backoff: exponential({ initialMs: 250, maxMs: 5_000 }),
    clock: runtime.clock,
    random: () => runtime.random(),
  });
  const trouble = new TroubleLog(runtime.clock);
  policy.onRetry(({ error }) => trouble.failed(logger, {}, error, notice));
  return (work, signal) => policy.execute(work, signal);
}
