import { setImmediate } from 'node:timers';

/*
 * rhea, under the SDK, writes the settlements made in one tick together, and gives two neighbouring
 * deliveries the first one's outcome: complete(A) beside deadLetter(B) deletes B, and both calls
 * succeed. So completions share a turn of the event loop only with each other, and every other
 * outcome gets a turn of its own. Every settlement in holdfast passes through here.
 */

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

let completionsTurn: Promise<void> | undefined;

export function inCompletionsTurn(complete: () => Promise<void>): Promise<void> {
  completionsTurn ??= nextTurn().then(() => {
    completionsTurn = undefined;
  });
  return completionsTurn.then(complete);
}

export function inOwnTurn(settle: () => Promise<void>): Promise<void> {
  return nextTurn().then(settle);
}
