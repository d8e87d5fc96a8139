import { trackCallers, type Limiter } from '@holdfast/core';

// Not every message need make as many calls, so it is soon learned afresh.
const KEPT_FOR_SUCCESSES = 10;

/**
 * Learns for how many calls a handler needs room in a limiter. Where permits come free one by one, a
 * handler that makes two calls would otherwise spend each on its first, and never finish.
 */
export class RoomNeeded {
  private readonly needs = new WeakMap<Limiter, { calls: number; keptUntil: number }>();
  private successes = 0;

  callsIn(limiter: Limiter): number {
    const need = this.needs.get(limiter);
    return need && this.successes < need.keptUntil ? need.calls : 1;
  }

  /** A run was refused at this many calls. */
  noteRefused(limiter: Limiter, calls: number): void {
    // Only the calls of a tracked run can be counted.
    trackCallers();
    if (calls >= this.callsIn(limiter))
      this.needs.set(limiter, { calls, keptUntil: this.successes + KEPT_FOR_SUCCESSES });
  }

  noteSuccess(): void {
    this.successes++;
  }
}
