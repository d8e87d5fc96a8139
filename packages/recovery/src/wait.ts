import { sleep, systemClock, type Timer } from '@holdfast/core';

/** Spends a delay, and says false if it could not. */
export type Wait = (delayMs: number) => Promise<boolean>;

/** Sleeps, and says false if the signal cut the sleep short. */
export function waitUnless(signal: AbortSignal, delayMs: number): Promise<boolean> {
  return sleep(delayMs, signal).then(
    () => true,
    () => false,
  );
}

/** Waits for `work`, but no longer than `limitMs`. */
export async function waitAtMost(limitMs: number, work: Promise<unknown>): Promise<void> {
  let timer: Timer | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = systemClock.setTimer(() => resolve(undefined), limitMs);
      work.then(resolve, reject);
    });
  } finally {
    timer?.cancel();
  }
}
