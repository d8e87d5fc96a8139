import type { Clock } from '@holdfast/core';

import type { StartWindow } from './window';

const SLOW_TIMES_MEDIAN = 3;
const MEDIAN_STEP = 1.1;
const MOST_OF_WINDOW = 0.25;

/**
 * A dependency counts a call when it arrives. One that takes far longer than usual may have arrived late,
 * as over a new connection, and would then be too close to the call that follows it. So it counts from its end.
 */
export class SlowCalls {
  /** It starts low, so that a process's first calls count as slow. */
  private medianMs = 1;

  constructor(
    private readonly window: StartWindow,
    private readonly clock: Clock,
  ) {}

  watch(running: Promise<unknown>, startedAt: number): void {
    const { window, clock, medianMs: usualMs } = this;
    const ended = (): void => {
      const durationMs = clock.monotonic() - startedAt;
      const step = durationMs > this.medianMs ? MEDIAN_STEP : 1 / MEDIAN_STEP;
      this.medianMs = Math.max(this.medianMs * step, 1);
      if (durationMs > usualMs * SLOW_TIMES_MEDIAN)
        window.postpone(startedAt, Math.min(durationMs, window.spanMs * MOST_OF_WINDOW));
    };
    running.then(ended, ended);
  }
}
