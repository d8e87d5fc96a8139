import type { Clock } from '@holdfast/core';

const OLD_AFTER_MS = 10_000;
const BURST = 20;
const REFILL_EVERY_MS = 10_000;

/**
 * Chooses which first deliveries to look up. Neither a crash nor a closed session need raise a
 * delivery count, so such a message shows only by growing old, and by being among the first that a
 * new process gets. A backlog is old too, so look-ups that prove needless are rationed.
 */
export class LookUps {
  private tokens = BURST;
  private refilledAt: number;

  constructor(private readonly clock: Clock) {
    this.refilledAt = clock.monotonic();
  }

  take(ageMs: number): boolean {
    if (ageMs < OLD_AFTER_MS) return false;
    const now = this.clock.monotonic();
    this.tokens = Math.min(BURST, this.tokens + (now - this.refilledAt) / REFILL_EVERY_MS);
    this.refilledAt = now;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }

  /** For a message that had a note, or came to need one. */
  giveBack(): void {
    this.tokens++;
  }
}
