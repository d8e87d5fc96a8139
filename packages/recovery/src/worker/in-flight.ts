import { LinkedQueue, waitUnless, type Clock } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import type { HeldLock } from '../lease/lock-keeper';

// What interrupted work gets for giving its message back.
const SETTLE_WITHIN_MS = 5_000;

/** A worker's unfinished work, and the way to end it. */
export class InFlight {
  private readonly running = new LinkedQueue<Lease>();
  private readonly waiting = new Set<Lease>();
  private readonly sleepers = new Set<() => void>();
  private stopped = false;
  private isGraceOver = false;

  constructor(private readonly clock: Clock) {}

  get size(): number {
    return this.running.size;
  }

  /** A stop waits for `work`, and ends `lease` when the grace period is over. `held` is released after it. */
  async run(lease: Lease, work: () => Promise<unknown>, held?: HeldLock): Promise<void> {
    if (this.isGraceOver) lease.end('shutdown');
    const place = this.running.add(lease);
    try {
      await work();
    } finally {
      held?.release();
      this.running.remove(place);
      this.wake();
    }
  }

  /** A delay that is not worth a grace period: a stop ends it at once, and it then says false. */
  async wait(lease: Lease, delayMs: number): Promise<boolean> {
    if (this.stopped) return false;
    this.waiting.add(lease);
    try {
      return await waitUnless(lease.signal, delayMs, this.clock);
    } finally {
      this.waiting.delete(lease);
    }
  }

  /** Resolves when some work ends, on `wake()`, or after `limitMs`. */
  nextChange(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = this.clock.setTimer(() => sleeper(), limitMs);
      const sleeper = (): void => {
        this.sleepers.delete(sleeper);
        timer.cancel();
        resolve();
      };
      this.sleepers.add(sleeper);
    });
  }

  wake(): void {
    for (const sleeper of this.sleepers) sleeper();
  }

  /** Lets the work finish for `graceMs`, then interrupts what is left. */
  async stop(graceMs: number): Promise<void> {
    this.stopped = true;
    for (const lease of this.waiting) lease.end('shutdown');
    this.wake();
    await this.untilEmpty(graceMs);
    this.isGraceOver = true;
    for (const lease of this.running.toArray()) lease.end('shutdown');
    await this.untilEmpty(SETTLE_WITHIN_MS);
  }

  private async untilEmpty(limitMs: number): Promise<void> {
    const { clock } = this;
    const deadline = clock.monotonic() + limitMs;
    while (this.size > 0 && clock.monotonic() < deadline)
      await this.nextChange(deadline - clock.monotonic());
  }
}
