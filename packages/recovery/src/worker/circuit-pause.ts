import type { CircuitBreaker } from '@holdfast/circuit-breaker';
import { classify } from '@holdfast/classification';
import { is, type Clock, type Subscription } from '@holdfast/core';

import { Ramp } from './ramp';

export type WatchedBreaker = Pick<CircuitBreaker, 'state' | 'retryAfterMs' | 'onFailure'>;

export const isBreaker = is.rule(
  'a breaker from circuitBreaker()',
  (value) => typeof (value as Partial<WatchedBreaker> | null)?.retryAfterMs === 'number',
);

// Breakers do not say when a probe falls due, so a paused worker looks again.
export const LOOK_AGAIN_MS = 100;

/** Holds a worker's intake back while a breaker is open, and lets it return gently. */
export class CircuitPause {
  private wasOpen = false;
  private ramp: Ramp | undefined;
  private listening: Subscription[] = [];

  constructor(
    private readonly breakers: readonly WatchedBreaker[],
    private readonly clock: Clock,
  ) {}

  /** How many more messages may be taken, with `busy` of them at the handlers. */
  room(busy: number): number {
    const open = this.breakers.filter(({ state }) => state !== 'closed');
    if (open.length > 0) {
      this.wasOpen = true;
      return open.every(({ retryAfterMs }) => retryAfterMs === 0) ? 1 - busy : 0;
    }
    if (this.wasOpen) this.startRamp();
    else if (this.ramp?.isOver) this.dispose();
    return this.ramp?.room() ?? Infinity;
  }

  /** Call it for each message that is taken. */
  took(): void {
    this.ramp?.took();
  }

  dispose(): void {
    this.ramp = undefined;
    for (const subscription of this.listening.splice(0)) subscription.dispose();
  }

  private startRamp(): void {
    this.dispose();
    this.wasOpen = false;
    const ramp = (this.ramp = new Ramp(this.clock, LOOK_AGAIN_MS));
    this.listening = this.breakers.map((breaker) =>
      breaker.onFailure(({ reason }) => {
        if (classify(reason.error).kind === 'throttled') ramp.throttled();
      }),
    );
  }
}
