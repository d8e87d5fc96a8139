import type { ShareUser } from '@holdfast/policies';

import { LEASE_MS } from './holders';

// The rate is an average over about this many calls, or this long if they are few.
const MEMORY = { calls: 15, ms: 20_000 };
// Waiting calls are to be cleared within about one round, so they weigh more where rounds are short.
const SOONEST_CLEARED_MS = 2_000;
// A holder without any demand counts as gone.
const LEAST = 0.01;
const HEADROOM = { leastOfLimit: 0.01, timesLatestCalls: 2 };

/** Estimates how many calls an instance would start in one window, if nothing held it back. */
export class Demand {
  /**
   * How many unused permits the instance may hold. If it dies they are lost for a window, which may be
   * a day. Where a window is no longer than a lease, this is the whole limit or more.
   */
  headroom = 0;
  private calls = 0;
  private perMs: number | undefined;
  private measuredAt = 0;

  constructor(private readonly user: ShareUser) {}

  noteCall(): void {
    this.calls++;
  }

  /** Takes in the calls since the last time. The first time there is no rate yet, only those calls. */
  measure(now: number, isFirst: boolean): number {
    const { user, calls } = this;
    if (isFirst) this.perMs = undefined;
    const amount = isFirst
      ? calls
      : (this.rateAfter(now - this.measuredAt) +
          user.queued() / Math.max(now - this.measuredAt, SOONEST_CLEARED_MS)) *
        user.spanMs;
    this.headroom = this.headroomAfter(calls);
    this.calls = 0;
    this.measuredAt = now;
    return Math.min(Math.max(Number(amount.toFixed(2)), LEAST), user.limit);
  }

  private headroomAfter(calls: number): number {
    const { limit, spanMs, queued } = this.user;
    const ofLimit = Math.max(LEASE_MS / spanMs, HEADROOM.leastOfLimit);
    return Math.ceil(Math.max(limit * ofLimit, (calls + queued()) * HEADROOM.timesLatestCalls));
  }

  private rateAfter(elapsedMs: number): number {
    const latest = this.calls / Math.max(elapsedMs, 1);
    const { perMs: before = latest } = this;
    const forgettingPerMs = Math.max(Math.max(latest, before) / MEMORY.calls, 1 / MEMORY.ms);
    return (this.perMs = latest + (before - latest) * Math.exp(-elapsedMs * forgettingPerMs));
  }
}
