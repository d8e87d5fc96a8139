import { manualClock } from '@holdfast/testing';

// Pacing and polling wait no longer than this. Time limits are longer.
const LONGEST_SKIPPED_MS = 2_000;

/**
 * A clock for code that does real I/O between its waits. It skips each short wait, once `beforeSkip`
 * has resolved. Longer timers fire only when the skips and `advance` add up to them.
 */
export function skippingClock(beforeSkip = async () => {}, shortestSkippedMs = 0) {
  const manual = manualClock();
  const passive = {
    now: () => Date.now() + manual.monotonic(),
    monotonic: manual.monotonic,
    setTimer: manual.setTimer,
  };
  const delaysMs = [];
  let skipping = Promise.resolve();

  function setTimer(callback, delayMs) {
    delaysMs.push(delayMs);
    const dueAt = manual.monotonic() + delayMs;
    const skip = () => manual.advance(Math.max(0, dueAt - manual.monotonic()));
    if (delayMs >= shortestSkippedMs && delayMs <= LONGEST_SKIPPED_MS)
      skipping = skipping.then(beforeSkip).then(skip);
    return manual.setTimer(callback, delayMs);
  }

  // `passive` is for a broker that shares the time, and must not move it.
  return { ...passive, setTimer, advance: manual.advance, passive, delaysMs };
}

/** For a drain, whose check of its locks every 100 ms is no wait, and must not move the time. */
export const drainClock = (beforeSkip = undefined) => skippingClock(beforeSkip, 101);
