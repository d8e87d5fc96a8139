import { setImmediate, setTimeout as sleep } from 'node:timers/promises';

import { checkOptions, is, optionError, type Clock, type Subscription } from '@holdfast/core';

import { TimerQueue, type Due } from './timer-queue';

/** A clock that moves only when told to. */
export interface ManualClock extends Clock {
  /** How many timers have neither fired nor been cancelled. */
  readonly pendingTimers: number;
  /**
   * Moves time on and fires each due timer at its own moment, letting promises settle in between.
   * Before a lock of a local broker lapses, the message gets a real second in which to be settled.
   */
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

/** Gives a piece of work in flight that would be cut short if `now()` moved to `time`. */
type Hold = (time: number) => object | undefined;

const isDuration = is.number(0);
// In real time. A test may keep a message on purpose, to see its lock lapse.
const LONGEST_HOLD_MS = 1_000;
const HOLD_POLL_MS = 2;

const holdsOf = new WeakMap<Clock, Set<Hold>>();

/** Makes a manual clock wait for work in flight. Any other clock is left as it is. */
export function holdManualClock(clock: Clock, hold: Hold): Subscription {
  holdsOf.get(clock)?.add(hold);
  return { dispose: () => void holdsOf.get(clock)?.delete(hold) };
}

/** A clock for tests: pass it as a policy's `clock`, then `await clock.advance(ms)`. */
export function manualClock(options: ManualClockOptions = {}): ManualClock {
  checkOptions('manualClock', options, { now: is.number(0) });
  const timers = new TimerQueue<PendingTimer>();
  const holds = new Set<Hold>();
  let wallOffsetMs = options.now ?? Date.UTC(2030, 0, 1);
  let elapsedMs = 0;
  let timersSet = 0;
  let pendingTimers = 0;
  let lastAdvance: Promise<unknown> = Promise.resolve();

  function disarm(timer: PendingTimer): void {
    if (timer.callback) pendingTimers--;
    timer.callback = undefined;
  }

  function nextTimer(): PendingTimer | undefined {
    while (timers.first && !timers.first.callback) timers.takeDue(Infinity);
    return timers.first;
  }

  /** The work that the next step towards `end` would cut short. It may set an earlier timer, or finish. */
  function blockingWork(end: number): object | undefined {
    const time = wallOffsetMs + Math.min(nextTimer()?.dueAt ?? end, end);
    return [...holds].map((hold) => hold(time)).find(Boolean);
  }

  async function waitForWork(end: number): Promise<void> {
    await setImmediate();
    for (let work; (work = blockingWork(end));) {
      const givesUpAt = process.uptime() * 1_000 + LONGEST_HOLD_MS;
      while (blockingWork(end) === work) {
        // Fake timers leave `uptime` alone.
        if (process.uptime() * 1_000 > givesUpAt) return;
        await sleep(HOLD_POLL_MS);
      }
    }
  }

  async function runFor(ms: number): Promise<void> {
    const end = elapsedMs + ms;
    await waitForWork(end);
    for (let timer; (timer = nextTimer()) && timer.dueAt <= end;) {
      const callback = timer.callback!;
      disarm(timer);
      elapsedMs = timer.dueAt;
      callback();
      await waitForWork(end);
    }
    elapsedMs = end;
  }

  const clock: ManualClock = {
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
  holdsOf.set(clock, holds);
  return clock;
}
