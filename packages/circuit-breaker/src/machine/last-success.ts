import type { Clock } from '@holdfast/core';

const SUCCESSES_PER_READING = 32;

/**
 * When a call last succeeded, in epoch milliseconds, or 0 if none has. Reading the clock is costly
 * beside a guarded call, so in an unbroken run of successes the time may be that of an earlier one.
 */
export class LastSuccess {
  at = 0;
  private untilReading = 0;

  constructor(private readonly clock: Clock) {}

  success(): void {
    if (this.untilReading-- > 0) return;
    this.at = this.clock.now();
    this.untilReading = SUCCESSES_PER_READING;
  }

  failure(): void {
    this.untilReading = 0;
  }
}
