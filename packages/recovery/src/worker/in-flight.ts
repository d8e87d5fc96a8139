import { systemClock, waitUnless } from '@holdfast/core';

import { Interruption } from '../interruption';

// What interrupted work gets for giving its message back.
const SETTLE_WITHIN_MS = 5_000;

/** A worker's unfinished work, and the way to end it. */
export class InFlight {
  private readonly running = new Set<Interruption>();
  private readonly waiting = new Set<Interruption>();
  private readonly sleepers = new Set<() => void>();
  private stopped = false;
  private isGraceOver = false;

  get size(): number {
    return this.running.size;
  }

  get isStopping(): boolean {
    return this.stopped;
  }

  async run(work: (interruption: Interruption) => Promise<void>): Promise<void> {
    const interruption = new Interruption();
    if (this.isGraceOver) interruption.interrupt('shutdown');
    this.running.add(interruption);
    try {
      await work(interruption);
    } finally {
      this.running.delete(interruption);
      this.wake();
    }
  }

  /** A delay that is not worth a grace period: a stop ends it at once, and it then says false. */
  async wait(interruption: Interruption, delayMs: number): Promise<boolean> {
    if (this.stopped) return false;
    this.waiting.add(interruption);
    try {
      return await waitUnless(interruption.signal, delayMs);
    } finally {
      this.waiting.delete(interruption);
    }
  }

  /** Resolves when some work ends, on `wake()`, or after `limitMs`. */
  nextChange(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = systemClock.setTimer(() => sleeper(), limitMs);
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
    for (const interruption of this.waiting) interruption.interrupt('shutdown');
    this.wake();
    await this.untilEmpty(graceMs);
    this.isGraceOver = true;
    for (const interruption of this.running) interruption.interrupt('shutdown');
    await this.untilEmpty(SETTLE_WITHIN_MS);
  }

  private async untilEmpty(limitMs: number): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (this.size > 0 && performance.now() < deadline)
      await this.nextChange(deadline - performance.now());
  }
}
