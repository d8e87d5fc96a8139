import { LONGEST_TIMER_MS, systemClock, type Clock } from '@holdfast/core';

/** Real time, with timers that never keep a process alive. */
export const backgroundClock: Clock = {
  ...systemClock,
  setTimer(callback, delayMs) {
    const handle = setTimeout(callback, Math.min(delayMs, LONGEST_TIMER_MS)).unref();
    return { cancel: () => clearTimeout(handle) };
  },
};
