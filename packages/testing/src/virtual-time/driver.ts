import { HoldfastError } from '@holdfast/core';

import type { Activity } from './activity';
import type { Schedule } from './timers';

/** Node's own functions, as they were before the patches. */
export interface RealTime {
  setImmediate(callback: () => void): unknown;
  setTimeout(callback: () => void, delayMs: number): unknown;
  now(): number;
}

interface Skip {
  readonly endsAt: number;
  isDone(): boolean;
  resolve(): void;
  reject(error: Error): void;
}

// HTTP/2 writes, and sockets close, a turn of the event loop after they were told to.
const CALM_TURNS = 2;
// Work that makes no progress for this long, in real time, is taken to hang.
const STALLED_MS = 1_000;
// Most work ends within this time, which is less than a real timer's shortest wait.
const SPIN_MS = 1;

const stoppedError = (): Error => new HoldfastError('Virtual time has been stopped.');

/** Moves the schedule: at the real pace, or from timer to timer while a skip is under way. */
export class Driver {
  private readonly skips = new Set<Skip>();
  private isStopped = false;
  /** The real time at which the schedule would have started, had it never skipped. */
  private origin: number;
  private lastProgress = NaN;
  private calmTurns = 0;
  private calmSince = 0;

  constructor(
    private readonly schedule: Schedule,
    private readonly activity: Activity,
    private readonly real: RealTime,
  ) {
    this.origin = real.now();
    real.setImmediate(this.turn);
  }

  /** Skips `ms`, or less if `isDone` says so. It resolves at a moment when no work is in flight. */
  skip(ms: number, isDone = (): boolean => false): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isStopped) throw stoppedError();
      this.lastProgress = NaN;
      this.skips.add({ endsAt: this.schedule.elapsedMs + ms, isDone, resolve, reject });
    });
  }

  /** Resolves after `ms` of real time, however much is skipped meanwhile. */
  realWait(ms: number): Promise<void> {
    return new Promise((resolve) => this.real.setTimeout(resolve, ms));
  }

  stop(): void {
    this.isStopped = true;
    for (const { reject } of this.skips) reject(stoppedError());
  }

  private readonly turn = (): void => {
    if (this.isStopped) return;
    const hasMore = this.skips.size > 0 ? this.skipAhead() : this.keepPace();
    if (hasMore) this.real.setImmediate(this.turn);
    else this.real.setTimeout(this.turn, 1);
  };

  private keepPace(): boolean {
    return this.fireNext(Math.floor(this.real.now() - this.origin));
  }

  private skipAhead(): boolean {
    const { progress } = this.activity;
    if (progress !== this.lastProgress) {
      this.lastProgress = progress;
      this.beginCalm();
      return true;
    }
    if (++this.calmTurns < CALM_TURNS) return true;
    if (this.activity.isPending) {
      const waitedMs = this.real.now() - this.calmSince;
      // What ends the wait may start more work, so the turns are counted again.
      this.calmTurns = 0;
      if (waitedMs < STALLED_MS) return waitedMs < SPIN_MS;
      this.activity.giveUp();
    }
    this.beginCalm();
    if (this.endSkips()) return true;
    const limit = Math.min(...[...this.skips].map(({ endsAt }) => endsAt));
    return this.fireNext(limit) || limit < Infinity;
  }

  private beginCalm(): void {
    this.calmTurns = 0;
    this.calmSince = this.real.now();
  }

  private endSkips(): boolean {
    const { elapsedMs } = this.schedule;
    const ended = [...this.skips].filter((skip) => skip.endsAt <= elapsedMs || skip.isDone());
    for (const skip of ended) {
      this.skips.delete(skip);
      this.origin = this.real.now() - elapsedMs;
      skip.resolve();
    }
    return ended.length > 0;
  }

  private fireNext(limit: number): boolean {
    const due = this.schedule.advance(limit);
    // An immediate each, so that promises settle between them as they do between real timers.
    for (const fire of due) this.real.setImmediate(fire);
    return due.length > 0;
  }
}
