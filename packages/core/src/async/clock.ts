import { onAbort } from './signals';

/** A pending callback. */
export interface Timer {
  cancel(): void;
}

/** The source of time, so that tests and rehearsals can supply their own. */
export interface Clock {
  /** Milliseconds since 1970. It can jump, so use it only for times that others will read. */
  now(): number;
  /** Milliseconds since an arbitrary moment. It never jumps, so use it for durations. */
  monotonic(): number;
  setTimer(callback: () => void, delayMs: number): Timer;
}

// Node fires a longer timer at once.
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

// Node 24 prints a warning for a negative delay, which a deadline that has just passed gives.
const forNode = (delayMs: number): number => Math.min(Math.max(delayMs, 0), LONGEST_TIMER_MS);

class SystemTimer implements Timer {
  private handle!: NodeJS.Timeout;

  constructor(callback: () => void, delayMs: number) {
    this.arm(callback, delayMs);
  }

  cancel(): void {
    clearTimeout(this.handle);
  }

  private arm(callback: () => void, delayMs: number): void {
    this.handle =
      delayMs > LONGEST_TIMER_MS
        ? setTimeout(() => this.arm(callback, delayMs - LONGEST_TIMER_MS), LONGEST_TIMER_MS)
        : setTimeout(callback, forNode(delayMs));
  }
}

/** Real time. It reads the globals on every call, so fake timers work whenever they are installed. */
export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
  setTimer: (callback, delayMs) => new SystemTimer(callback, delayMs),
};

/** Real time, with timers that never keep a process alive. */
export const backgroundClock: Clock = {
  ...systemClock,
  setTimer(callback, delayMs) {
    const handle = setTimeout(callback, forNode(delayMs)).unref();
    return { cancel: () => clearTimeout(handle) };
  },
};

/** Resolves after `delayMs`, or rejects with the signal's reason as soon as it aborts. */
export function sleep(
  delayMs: number,
  signal?: AbortSignal,
  clock: Clock = systemClock,
): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const timer = clock.setTimer(() => {
      watching?.dispose();
      resolve();
    }, delayMs);
    const watching =
      signal &&
      onAbort(signal, () => {
        watching?.dispose();
        timer.cancel();
        reject(signal.reason);
      });
  });
}
