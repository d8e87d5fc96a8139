import { onAbort, type Clock, type Runtime, type Timer } from '@holdfast/core';

import { AdaptiveRate } from './adaptive-rate';

// Timers are too coarse to space fast starts one by one, so this much unused time is made up for.
const CATCH_UP_MS = 10;

/** Spaces the starts of one handler while its dependency throttles it. First come, first served. */
export class Pacer {
  isClosed = false;
  private readonly rate = new AdaptiveRate();
  private readonly waiting = new Set<(mayStart: boolean) => void>();
  private lastStartAt = -Infinity;
  private timer: Timer | undefined;

  /** The next gap, as a part of the mean one. With even gaps, the same instances would always be throttled. */
  private jitter = 1;
  private readonly clock: Clock;

  constructor(private readonly runtime: Runtime) {
    this.clock = runtime.clock;
  }

  /** Whether a handler must wait for its `turn`. */
  get isPacing(): boolean {
    return this.rate.perSecond !== Infinity || this.waiting.size > 0;
  }

  noteThrottled(): void {
    this.rate.throttled(this.clock.monotonic());
  }

  /** A run ended with anything but throttling. */
  noteAccepted(): void {
    if (this.rate.isMeasuring) this.rate.accepted(this.clock.monotonic());
  }

  /** Starts slowly, since a fleet that came back at full speed would be throttled at once. */
  restart(): void {
    this.rate.restart(this.clock.monotonic());
  }

  /** Says false if `signal` aborted, `limitMs` passed or the pacer was closed first. */
  turn(signal?: AbortSignal, limitMs = Infinity): Promise<boolean> {
    if (this.isClosed || signal?.aborted) return Promise.resolve(false);
    return new Promise((resolve) => {
      const waiter = (mayStart: boolean): void => {
        this.waiting.delete(waiter);
        watching?.dispose();
        limit?.cancel();
        resolve(mayStart);
      };
      const giveUp = (): void => waiter(false);
      const watching = signal && onAbort(signal, giveUp);
      const limit = limitMs < Infinity ? this.clock.setTimer(giveUp, limitMs) : undefined;
      this.waiting.add(waiter);
      if (!this.timer) this.admit();
    });
  }

  close(): void {
    this.isClosed = true;
    this.timer?.cancel();
    for (const waiter of this.waiting) waiter(false);
  }

  private admit(): void {
    this.timer = undefined;
    const now = this.clock.monotonic();
    for (const waiter of this.waiting) {
      const dueAt = this.lastStartAt + (this.jitter * 1_000) / this.rate.perSecond;
      if (dueAt > now) {
        this.timer = this.clock.setTimer(() => this.admit(), Math.ceil(dueAt - now));
        return;
      }
      this.lastStartAt = Math.max(dueAt, now - CATCH_UP_MS);
      this.jitter = 0.8 + 0.4 * this.runtime.random();
      waiter(true);
    }
  }
}
