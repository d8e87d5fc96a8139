import { setImmediate } from 'node:timers';
import { setTimeout as sleep } from 'node:timers/promises';

/*
 * Handlers that compute without waiting would run back to back in one turn of the event loop. No lock
 * is renewed and no settlement is written meanwhile, so all of them could lose their messages.
 */

const LONGEST_TURN_MS = 100;
// Long enough for an answer from the broker, since opening a link takes several.
const PAUSE_MS = 5;

let turnBeganAt: number | undefined;
let pause: Promise<void> | undefined;

/** Whether the handlers that started in this turn have kept the event loop for too long. */
export function isTurnOverlong(): boolean {
  if (turnBeganAt !== undefined) return performance.now() - turnBeganAt > LONGEST_TURN_MS;
  turnBeganAt = performance.now();
  setImmediate(() => (turnBeganAt = undefined));
  return false;
}

/** Lets timers and sockets run. Those who wait go on in the order that they came. */
export function yieldTurn(): Promise<void> {
  return (pause ??= sleep(PAUSE_MS).then(() => (pause = undefined)));
}
