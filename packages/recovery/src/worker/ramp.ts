import type { Clock } from '@holdfast/core';

// What each message adds to the rate: at first it nearly triples in a second, later it gains 2%.
const FIRST_GAIN = 1;
const GAIN_ONCE_THROTTLED = 0.02;
const KEPT_WHEN_THROTTLED = 0.7;
const FIRST_PER_SECOND = 1;
const LEAST_PER_SECOND = 0.1;
// Calls that were under way together are throttled together.
const CUT_AT_MOST_EVERY_MS = 1_000;
const CALM_MS = 120_000;

/**
 * The rate at which a worker takes messages after a pause. A fleet that came back at full speed would
 * be throttled at once, so each worker speeds up until it is told to slow down.
 */
export class Ramp {
  private perSecond = FIRST_PER_SECOND;
  private gain = FIRST_GAIN;
  private permits = 1;
  private permitsAt: number;
  private cutAt: number;

  /** Permits are saved up for no longer than `burstMs`. */
  constructor(
    private readonly clock: Clock,
    private readonly burstMs: number,
  ) {
    this.permitsAt = clock.monotonic();
    this.cutAt = this.permitsAt - CUT_AT_MOST_EVERY_MS;
  }

  /** Nothing has been throttled for so long that no limit is needed. */
  get isOver(): boolean {
    return this.clock.monotonic() - this.cutAt > CALM_MS;
  }

  room(): number {
    const now = this.clock.monotonic();
    const perMs = this.perSecond / 1_000;
    const earned = (now - this.permitsAt) * perMs;
    this.permits = Math.min(this.permits + earned, 1 + perMs * this.burstMs);
    this.permitsAt = now;
    return Math.floor(this.permits);
  }

  took(): void {
    this.permits = Math.max(this.permits - 1, 0);
    this.perSecond += this.gain;
  }

  throttled(): void {
    const now = this.clock.monotonic();
    if (now - this.cutAt < CUT_AT_MOST_EVERY_MS) return;
    this.cutAt = now;
    this.gain = GAIN_ONCE_THROTTLED;
    this.perSecond = Math.max(this.perSecond * KEPT_WHEN_THROTTLED, LEAST_PER_SECOND);
  }
}
