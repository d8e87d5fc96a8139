import { nextTick } from 'node:process';
import { setImmediate } from 'node:timers/promises';

import type { Clock, Timer } from '@holdfast/core';

import { TimerQueue, type Due } from './timer-queue';

const START = Date.UTC(2030, 0, 1);

const secondOf = (ms: number): number => Math.floor(ms / 1_000);

class VirtualTimer implements Timer, Due {
  constructor(
    public callback: (() => void) | undefined,
    readonly dueAt: number,
    readonly order: number,
  ) {}

  cancel(): void {
    this.callback = undefined;
  }
}

/**
 * A clock for a million timers. The manual clock gives the event loop a turn after each, which would
 * be half of a rehearsal's time. Here there is no I/O to wait for, so letting promises settle is enough.
 */
export class VirtualClock implements Clock {
  /** Only the timers of the current second are sorted. A queue of all of them is too slow. */
  private readonly timers = new TimerQueue<VirtualTimer>();
  private readonly laterTimers = new Map<number, VirtualTimer[]>();
  private second: number;
  private timersSet = 0;

  constructor(private elapsedMs = 0) {
    this.second = secondOf(elapsedMs);
  }

  now(): number {
    return START + this.elapsedMs;
  }

  monotonic(): number {
    return this.elapsedMs;
  }

  setTimer(callback: () => void, delayMs: number): Timer {
    const timer = new VirtualTimer(callback, this.elapsedMs + Math.ceil(delayMs), this.timersSet++);
    const second = secondOf(timer.dueAt);
    if (second <= this.second) this.timers.push(timer);
    else if (this.laterTimers.has(second)) this.laterTimers.get(second)!.push(timer);
    else this.laterTimers.set(second, [timer]);
    return timer;
  }

  async advance(ms: number): Promise<void> {
    const end = this.elapsedMs + ms;
    await setImmediate();
    for (let timer = this.takeDue(end); timer; timer = this.takeDue(end)) {
      if (!timer.callback) continue;
      this.elapsedMs = timer.dueAt;
      timer.callback();
      // Called from a promise, nextTick runs only after all pending microtasks.
      await new Promise((resolve) => nextTick(resolve));
    }
    this.elapsedMs = end;
  }

  private takeDue(time: number): VirtualTimer | undefined {
    while (!this.timers.first && this.second < secondOf(time)) {
      for (const timer of this.laterTimers.get(++this.second) ?? []) this.timers.push(timer);
      this.laterTimers.delete(this.second);
    }
    return this.timers.takeDue(time);
  }
}
