import { HoldfastError, type Clock, type Timer } from '@holdfast/core';

import type { InterruptionReason } from '../decision/failure';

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

/** What keeps a message ours: a renewed lock, an invocation's time, or a lock that only runs down. */
export interface Hold {
  /** How much longer a handler may run. */
  timeLeftMs(): number;
  /** Its time cannot be extended, so whatever a message spends in a queue is taken from its handler. */
  readonly hasDeadline?: boolean;
  /** With a deadline: whether a handler that started now would probably be cut short. */
  readonly isOutOfTime?: boolean;
  /** Hears how long each run of a handler took. */
  noteRun?(durationMs: number): void;
  /** Hears that the broker took a settlement, or else its refusal. */
  noteSettling?(refusal?: unknown): void;
  /** Spends a delay while the message stays ours. False if it could not. */
  wait(delayMs: number): Promise<boolean>;
}

/** Our hold on one message. When it ends early, it tells the handler to stop and remembers why. */
export class Lease {
  endedBy: InterruptionReason | undefined;
  // Made on demand: an AbortController costs more than the rest of a successful delivery.
  private controller: AbortController | undefined;
  private children: Set<Lease> | undefined;
  private stopWaiting: (() => void) | undefined;

  constructor(
    private readonly hold: Hold,
    readonly clock: Clock,
    private readonly parent?: Lease,
  ) {}

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.endedBy) this.controller.abort(new InterruptedError(EXPLANATIONS[this.endedBy]));
    return this.controller.signal;
  }

  timeLeftMs(): number {
    return this.hold.timeLeftMs();
  }

  get isOutOfTime(): boolean {
    return this.hold.isOutOfTime ?? false;
  }

  noteRun(durationMs: number): void {
    this.hold.noteRun?.(durationMs);
  }

  noteSettling(refusal?: unknown): void {
    this.hold.noteSettling?.(refusal);
  }

  /** How long the message may wait for its handler to start. */
  longestQueueingMs(): number {
    return this.hold.hasDeadline ? this.timeLeftMs() / 2 : Infinity;
  }

  wait(delayMs: number): Promise<boolean> {
    return this.hold.wait(delayMs);
  }

  /** A lease for one message of a session or an invocation. It ends with this one, until released. */
  child(): Lease {
    const child = new Lease(this.hold, this.clock, this);
    child.endedBy = this.endedBy;
    (this.children ??= new Set()).add(child);
    return child;
  }

  /** The signal that has been given out will never abort. Whoever asks later gets another. */
  detachSignal(): void {
    this.controller = undefined;
  }

  release(): void {
    this.parent?.children?.delete(this);
  }

  end(reason: InterruptionReason): void {
    this.endedBy ??= reason;
    this.controller?.abort(new InterruptedError(EXPLANATIONS[this.endedBy]));
    // After a lost lock nothing is urgent, and a handler that goes on must keep its slot.
    if (reason !== 'lock-lost') this.stopWaiting?.();
    for (const child of this.children ?? []) child.end(reason);
  }

  throwIfEnded(): void {
    if (this.endedBy) throw this.signal.reason;
  }

  /** Settles as `work` does, but does not wait long for work that ignores a shutdown or a deadline. */
  waitFor<Result>(work: Result | PromiseLike<Result>): Promise<Result> {
    // Not async, which would cost every message two more promises.
    return new Promise((resolve, reject) => {
      let windDown: Timer | undefined;
      const stopWaiting = (): void => {
        windDown ??= this.clock.setTimer(() => reject(this.signal.reason), WIND_DOWN_MS);
      };
      const ending =
        <Value>(settle: (value: Value) => void) =>
        (value: Value): void => {
          if (this.stopWaiting === stopWaiting) this.stopWaiting = undefined;
          windDown?.cancel();
          settle(value);
        };
      this.stopWaiting = stopWaiting;
      if (this.endedBy && this.endedBy !== 'lock-lost') stopWaiting();
      Promise.resolve(work).then(ending(resolve), ending(reject));
    });
  }
}
