import type { CircuitBreaker } from '@holdfast/circuit-breaker';
import { is } from '@holdfast/core';

export type WatchedBreaker = Pick<CircuitBreaker, 'state' | 'retryAfterMs'>;

export const isBreaker = is.rule(
  'a breaker from circuitBreaker()',
  (value) => typeof (value as Partial<WatchedBreaker> | null)?.retryAfterMs === 'number',
);

/** How many messages may be at the handlers: any number, one to probe with, or none. */
export function allowance(breakers: readonly WatchedBreaker[]): number {
  const open = breakers.filter(({ state }) => state !== 'closed');
  if (open.length === 0) return Infinity;
  return open.every(({ retryAfterMs }) => retryAfterMs === 0) ? 1 : 0;
}

// Breakers do not say when a probe falls due, so a paused worker looks again.
export const LOOK_AGAIN_MS = 100;
