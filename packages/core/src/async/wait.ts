import { sleep, systemClock, type Clock, type Timer } from './clock';

/** Sleeps, and says false if the signal cut the sleep short. */
export function waitUnless(
  signal: AbortSignal,
  delayMs: number,
  clock: Clock = systemClock,
): Promise<boolean> {
  return sleep(delayMs, signal, clock).then(
    () => true,
    () => false,
  );
}

/** Waits for `work`, but no longer than `limitMs`. */
export async function waitAtMost(
  limitMs: number,
  work: Promise<unknown>,
  clock: Clock = systemClock,
): Promise<void> {
  let timer: Timer | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = clock.setTimer(() => resolve(undefined), limitMs);
      work.then(resolve, reject);
    });
  } finally {
    timer?.cancel();
  }
}
