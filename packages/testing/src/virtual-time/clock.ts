import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { promisify } from 'node:util';

import type { Patches } from './patches';
import { VirtualTimer, type Schedule } from './timers';

type Callback = (...args: unknown[]) => void;

function patchTimers(patches: Patches, schedule: Schedule): void {
  const clearRealTimer = clearTimeout;
  const clear = (timer?: VirtualTimer | NodeJS.Timeout): void =>
    timer instanceof VirtualTimer ? timer.close() : clearRealTimer(timer);
  const setter =
    (repeats: boolean) =>
    (callback: Callback, delayMs?: number, ...args: unknown[]): VirtualTimer =>
      schedule.setTimer(() => callback(...args), delayMs, repeats);

  for (const target of [globalThis, timers]) {
    patches.set(target, 'setTimeout', setter(false));
    patches.set(target, 'setInterval', setter(true));
    patches.set(target, 'clearTimeout', clear);
    patches.set(target, 'clearInterval', clear);
  }
}

function patchWaits(patches: Patches, schedule: Schedule): void {
  function sleep(delayMs?: number, value?: unknown, options?: { signal?: AbortSignal }): unknown {
    const signal = options?.signal;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const timer = schedule.setTimer(() => {
        signal?.removeEventListener('abort', abort);
        resolve(value);
      }, delayMs);
      function abort(): void {
        timer.close();
        reject(signal?.reason);
      }
      signal?.addEventListener('abort', abort, { once: true });
    });
  }

  function timeoutSignal(delayMs: number): AbortSignal {
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(
        new DOMException('The operation was aborted due to timeout', 'TimeoutError'),
      );
    schedule.setTimer(abort, delayMs);
    return controller.signal;
  }

  patches.set(timerPromises, 'setTimeout', sleep);
  for (const target of [globalThis, timers])
    patches.set(target.setTimeout, promisify.custom, sleep);
  patches.set(AbortSignal, 'timeout', timeoutSignal);
}

/** Makes `Date`, `performance.now` and the timers follow the schedule. */
export function patchClock(
  patches: Patches,
  schedule: Schedule,
  start: { wall: number; monotonic: number },
): void {
  const now = (): number => start.wall + schedule.elapsedMs;
  const VirtualDate: DateConstructor = new Proxy(Date, {
    construct: (RealDate, args, asked) =>
      Reflect.construct(
        RealDate,
        args.length > 0 ? args : [now()],
        asked === VirtualDate ? RealDate : asked,
      ),
  });
  patches.set(Date, 'now', now);
  patches.set(globalThis, 'Date', VirtualDate);
  patches.set(performance, 'now', () => start.monotonic + schedule.elapsedMs);
  patchTimers(patches, schedule);
  patchWaits(patches, schedule);
}
