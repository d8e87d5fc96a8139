import { setImmediate } from 'node:timers/promises';

import { checkOptions, is, optionError, type Clock } from '@holdfast/core';

import { TimerQueue, type Due } from './timer-queue';

/** A clock that moves only when told to. */
export interface ManualClock extends Clock {
  /** How many timers have neither fired nor been cancelled. */
  readonly pendingTimers: number;
  /** Moves time on and fires each due timer at its own moment, letting promises settle in between. */
  advance(ms: number): Promise<void>;
  /** Moves `now()` alone, forward or back, as when the machine's time is corrected. */
  jumpWallClock(ms: number): void;
}

/** The options of `manualClock`. */
export interface ManualClockOptions {
  /** What `now()` starts at, in milliseconds since 1970. Default: the start of 2030, UTC. */
  now?: number;
}

interface PendingTimer extends Due {
  /** Gone once the timer has fired or been cancelled. */
  callback?: () => void;
}

const isDuration = is.number(0);

/** A clock for tests: pass it as a policy's `clock`, then `await clock.advance(ms)`. */
export function manualClock(options: ManualClockOptions = {}): ManualClock {
  checkOptions('manualClock', options, { now: is.number(0) });
  const timers = new TimerQueue<PendingTimer>();
  let wallOffsetMs = options.now ?? Date.UTC(2030, 0, 1);
  let elapsedMs = 0;
  let timersSet = 0;
  let pendingTimers = 0;
  let lastAdvance: Promise<unknown> = Promise.resolve();

  function disarm(timer: PendingTimer): void {
    if (timer.callback) pendingTimers--;
    timer.callback = undefined;
  }

  async function runFor(ms: number): Promise<void> {
    const end = elapsedMs + ms;
    await setImmediate();
    for (let timer = timers.takeDue(end); timer; timer = timers.takeDue(end)) {
      const { callback } = timer;
      if (!callback) continue;
      disarm(timer);
      elapsedMs = timer.dueAt;
      callback();
      await setImmediate();
    }
    elapsedMs = end;
  }

  return {
    now: () => wallOffsetMs + elapsedMs,
    monotonic: () => elapsedMs,
    get pendingTimers() {
      return pendingTimers;
    },
    setTimer(callback, delayMs) {
      const dueAt = elapsedMs + (delayMs > 0 ? delayMs : 0);
      const timer = { dueAt, order: timersSet++, callback };
      timers.push(timer);
      pendingTimers++;
      return { cancel: () => disarm(timer) };
    },
    async advance(ms) {
      if (!isDuration.accepts(ms)) throw optionError('advance', 'ms', isDuration.must, ms);
      // Overlapping calls take turns, or time could run backwards.
      const advancing = lastAdvance.then(() => runFor(ms));
      lastAdvance = advancing.catch(() => {});
      await advancing;
    },
    jumpWallClock(ms) {
      if (!Number.isFinite(ms)) throw optionError('jumpWallClock', 'ms', 'a finite number', ms);
      wallOffsetMs += ms;
    },
  };
}
