import { HoldfastError } from '@holdfast/core';

import type { InterruptionReason } from './decision/failure';

const EXPLANATIONS: Record<InterruptionReason, string> = {
  shutdown: 'The worker is shutting down.',
  'lock-lost': "The message's lock was lost, so the broker will deliver it again.",
  deadline: "The function's time is running out.",
};

// Long enough for an aborted call to say that its outcome is unknown.
const WIND_DOWN_MS = 500;

class InterruptedError extends HoldfastError {
  override name = 'AbortError';
}

/** Tells the work on one delivery to stop, and remembers why. */
export class Interruption {
  reason: InterruptionReason | undefined;
  // Made on demand: an AbortController costs more than the rest of a successful delivery.
  private controller: AbortController | undefined;
  private stopWaiting: (() => void) | undefined;

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.reason) this.controller.abort(new InterruptedError(EXPLANATIONS[this.reason]));
    return this.controller.signal;
  }

  interrupt(reason: InterruptionReason): void {
    this.reason ??= reason;
    this.controller?.abort(new InterruptedError(EXPLANATIONS[this.reason]));
    // After a lost lock nothing is urgent, and a handler that goes on must keep its slot.
    if (reason !== 'lock-lost') this.stopWaiting?.();
  }

  /** Settles as `work` does, but does not wait long for work that ignores a shutdown or a deadline. */
  async waitFor<Result>(work: Result | PromiseLike<Result>): Promise<Result> {
    let windDown: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.stopWaiting = () => {
          windDown ??= setTimeout(() => reject(this.signal.reason), WIND_DOWN_MS);
        };
        if (this.reason && this.reason !== 'lock-lost') this.stopWaiting();
        Promise.resolve(work).then(resolve, reject);
      });
    } finally {
      this.stopWaiting = undefined;
      clearTimeout(windDown);
    }
  }
}
