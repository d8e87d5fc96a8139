import type { Clock } from '@holdfast/core';

import type { Outage } from './options';

/** The API that is down from the start of the rehearsal, and after that has a rate limit. */
export class Dependency {
  calls = 0;
  callsWhileDown = 0;
  private tokens = 0;
  private filledAt = 0;

  constructor(
    private readonly outage: Outage,
    private readonly clock: Clock,
  ) {}

  readonly call = (): Promise<void> => {
    const status = this.answer();
    return new Promise((resolve, reject) => {
      // Not an Error: stack traces would take most of the rehearsal's time.
      const settle = status === 200 ? resolve : () => reject({ status });
      this.clock.setTimer(settle, this.outage.latencyMs);
    });
  };

  private answer(): number {
    const { outageMs, capacityPerSecond } = this.outage;
    const now = this.clock.monotonic();
    this.calls++;
    if (now < outageMs) {
      this.callsWhileDown++;
      return 503;
    }
    // A bucket that holds one second's worth of calls.
    const earned = ((now - this.filledAt) * capacityPerSecond) / 1_000;
    this.tokens = Math.min(this.tokens + earned, Math.max(capacityPerSecond, 1));
    this.filledAt = now;
    if (this.tokens < 1) return 429;
    this.tokens--;
    return 200;
  }
}
