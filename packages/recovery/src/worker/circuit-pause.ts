import type { CircuitBreaker } from '@holdfast/circuit-breaker';
import { is } from '@holdfast/core';

import type { Pacer } from '../pacing/pacer';

export type WatchedBreaker = Pick<CircuitBreaker, 'state' | 'retryAfterMs'>;

export const isBreaker = is.rule(
  'a breaker from circuitBreaker()',
  (value) => typeof (value as Partial<WatchedBreaker> | null)?.retryAfterMs === 'number',
);

// Breakers do not say when a probe falls due, so a paused worker looks again.
export const LOOK_AGAIN_MS = 100;

/** Holds a worker's intake back while a breaker is open, and has it start slowly afterwards. */
export class CircuitPause {
  private wasOpen = false;

  constructor(
    private readonly breakers: readonly WatchedBreaker[],
    private readonly pacer: Pick<Pacer, 'restart'>,
  ) {}

  get isPaused(): boolean {
    return this.breakers.some(({ state }) => state !== 'closed');
  }

  /** How many more messages may be taken, with `busy` of them at the handlers. */
  room(busy: number): number {
    const open = this.breakers.filter(({ state }) => state !== 'closed');
    if (open.length > 0) {
      this.wasOpen = true;
      return open.every(({ retryAfterMs }) => retryAfterMs === 0) ? 1 - busy : 0;
    }
    if (this.wasOpen) this.pacer.restart();
    this.wasOpen = false;
    return Infinity;
  }
}
