import type { Clock } from '@holdfast/core';

/** Watches the calls of a closed circuit. It is made anew each time the circuit closes. */
export interface TripRule {
  started?(): void;
  success(): void;
  /** Returns whether to open the circuit. */
  failure(): boolean;
}

/** cockatiel's `IBreaker`. Its methods take cockatiel's number for the circuit's state. */
export interface CockatielBreaker {
  success(state: number): void;
  failure(state: number): boolean;
}

const COCKATIEL_CLOSED = 0;
const COCKATIEL_HALF_OPEN = 2;

export function cockatielRule(breaker: CockatielBreaker): TripRule {
  return {
    success: () => breaker.success(COCKATIEL_CLOSED),
    failure: () => breaker.failure(COCKATIEL_CLOSED),
  };
}

/** cockatiel's rules have no reset: they forget the past when told of a good probe. */
export function resetCockatielBreaker(breaker: CockatielBreaker): void {
  breaker.success(COCKATIEL_HALF_OPEN);
}

/**
 * `threshold` failures with no success between them, all within `windowMs`. The time that a failing
 * call itself takes is left out, so that slow failures open the circuit as quick ones do.
 */
export class ConsecutiveFailures implements TripRule {
  /** A ring with the `idleMs` at the last `threshold` failures. */
  private readonly times: number[] = [];
  private inARow = 0;
  private idleMs = 0;
  private lastEventAt = 0;

  constructor(
    private readonly threshold: number,
    private readonly windowMs: number,
    private readonly clock: Clock,
  ) {}

  started(): void {
    if (this.inARow === 0) return;
    const now = this.clock.monotonic();
    this.idleMs += now - this.lastEventAt;
    this.lastEventAt = now;
  }

  success(): void {
    this.inARow = 0;
  }

  failure(): boolean {
    this.lastEventAt = this.clock.monotonic();
    this.times[this.inARow++ % this.threshold] = this.idleMs;
    if (this.inARow < this.threshold) return false;
    const oldest = this.times[this.inARow % this.threshold] ?? this.idleMs;
    return this.idleMs - oldest <= this.windowMs;
  }
}

const SLICES = 10;

/** The share of failures within `windowMs`. Calls age out a tenth of the window at a time. */
export class FailureRateInWindow implements TripRule {
  private slices: { startedAt: number; calls: number; failures: number }[] = [];

  constructor(
    private readonly limits: { failureRate: number; windowMs: number; minimumCalls: number },
    private readonly clock: Clock,
  ) {}

  success(): void {
    this.record(0);
  }

  failure(): boolean {
    const now = this.record(1);
    this.expire(now);
    const calls = this.slices.reduce((sum, slice) => sum + slice.calls, 0);
    const failures = this.slices.reduce((sum, slice) => sum + slice.failures, 0);
    return calls >= this.limits.minimumCalls && failures / calls >= this.limits.failureRate;
  }

  private record(failures: number): number {
    const now = this.clock.monotonic();
    const newest = this.slices.at(-1);
    if (newest && now - newest.startedAt < this.limits.windowMs / SLICES) {
      newest.calls++;
      newest.failures += failures;
    } else {
      this.expire(now);
      this.slices.push({ startedAt: now, calls: 1, failures });
    }
    return now;
  }

  private expire(now: number): void {
    this.slices = this.slices.filter(({ startedAt }) => now - startedAt <= this.limits.windowMs);
  }
}

/** The share of failures among the last calls, counted by cockatiel. */
export function failureRateOfLastCalls(limits: {
  failureRate: number;
  lastCalls: number;
  minimumCalls: number;
}): TripRule {
  const { CountBreaker } = require('cockatiel') as typeof import('cockatiel');
  return cockatielRule(
    new CountBreaker({
      // It trips above its threshold, and our rules trip at theirs.
      threshold: limits.failureRate * (1 - 1e-12),
      size: limits.lastCalls,
      minimumNumberOfCalls: limits.minimumCalls,
    }),
  );
}
