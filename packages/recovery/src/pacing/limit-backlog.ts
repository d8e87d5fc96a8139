import { findInChain } from '@holdfast/classification';
import type { Limiter } from '@holdfast/core';

import type { RateLimited } from '../decision/failure';

/** When the last message that was parked for each limiter comes back. */
const lastReturnAt = new WeakMap<Limiter, number>();

/** The limiter whose refusal this error is or wraps. */
export const limiterIn = (error: unknown): Limiter | undefined =>
  findInChain(error, (link) => {
    const refusal = link as { isRateLimitedError?: true; limiter?: Limiter } | undefined;
    return refusal?.isRateLimitedError && refusal.limiter;
  });

/**
 * Puts a message that needs room for `calls` behind those parked before it. They come back at the limiter's
 * rate, so each is copied about once however large the backlog.
 */
export function behindBacklog(
  failure: RateLimited,
  error: unknown,
  now: number,
  calls = 1,
): RateLimited {
  const limiter = limiterIn(error);
  if (!limiter) return failure;
  const { intervalMs } = limiter;
  const earliest = now + failure.retryAfterMs;
  const firstPermitAt = Math.max(earliest, (lastReturnAt.get(limiter) ?? 0) + intervalMs);
  const returnAt = firstPermitAt + (calls - 1) * intervalMs;
  lastReturnAt.set(limiter, returnAt);
  return { ...failure, backlogMs: returnAt - earliest };
}
