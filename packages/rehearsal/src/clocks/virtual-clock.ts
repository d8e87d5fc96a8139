import { nextTick } from 'node:process';
import { setImmediate } from 'node:timers/promises';

import type { Clock, Timer } from '@holdfast/core';

import { TimerQueue, type Due } from './timer-queue';

const START = Date.UTC(2030, 0, 1);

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
  private readonly timers = new TimerQueue<VirtualTimer>();
  private timersSet = 0;

  constructor(private elapsedMs = 0) {}

  now(): number {
    return START + this.elapsedMs;
  }

  monotonic(): number {
    return this.elapsedMs;
  }

  setTimer(callback: () => void, delayMs: number): Timer {
    const timer = new VirtualTimer(callback, this.elapsedMs + Math.ceil(delayMs), this.timersSet++);
    this.timers.push(timer);
    return timer;
  }

  async advance(ms: number): Promise<void> {
    const end = this.elapsedMs + ms;
    await setImmediate();
    for (let timer = this.timers.takeDue(end); timer; timer = this.timers.takeDue(end)) {
      if (!timer.callback) continue;
      this.elapsedMs = timer.dueAt;
      timer.callback();
      // Called from a promise, nextTick runs only after all pending microtasks.
      await new Promise((resolve) => nextTick(resolve));
    }
    this.elapsedMs = end;
  }
}
