import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing; after `timeoutMs` its last failure is the test's. */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 30_000): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(20);
    }
  }
}
