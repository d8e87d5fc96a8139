import { sleep } from '@holdfast/core';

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
  const finished = new AbortController();
  try {
    await Promise.race([work, waitUnless(finished.signal, limitMs)]);
  } finally {
    finished.abort();
  }
}
