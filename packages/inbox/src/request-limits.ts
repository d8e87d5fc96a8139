import { TransientError } from '@holdfast/classification';
import type { Clock } from '@holdfast/core';

const MAX_LATE = 100;
// A request that never ends must not count for ever.
const FORGET_LATE_AFTER_MS = 60_000;

/**
 * Gives each request to the store a time limit. One that misses it is still work for the store, so
 * while many are late nothing more is sent: retries would keep a slow store from ever catching up.
 */
export class RequestLimits {
  /** When each became late, oldest first. */
  private readonly late = new Map<Promise<unknown>, number>();

  constructor(
    private readonly limitMs: number,
    private readonly clock: Clock,
  ) {}

  send<Result>(start: () => Promise<Result>): Promise<Result> {
    const { late, limitMs, clock } = this;
    return new Promise((resolve, reject) => {
      this.throwIfBackedUp();
      const request = start();
      const timer = clock.setTimer(() => {
        late.set(request, clock.monotonic());
        const message = `The inbox's store did not answer within ${Math.round(limitMs)} ms.`;
        reject(new DOMException(message, 'TimeoutError'));
      }, limitMs);
      void request.then(resolve, reject).finally(() => {
        timer.cancel();
        late.delete(request);
      });
    });
  }

  private throwIfBackedUp(): void {
    for (const [request, since] of this.late) {
      if (this.clock.monotonic() - since < FORGET_LATE_AFTER_MS) break;
      this.late.delete(request);
    }
    if (this.late.size < MAX_LATE) return;
    const message = `The inbox's store has not answered ${this.late.size} requests.`;
    throw new TransientError(message, { mayHaveSucceeded: false });
  }
}
