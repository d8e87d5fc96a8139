import { neverAborted } from '@holdfast/core';

import type { Backoff, BackoffChain, BackoffContext, BackoffOption } from './backoff';

const STAND_IN_MS = 1_000;

// Someone else's formula may overflow to NaN, and a timer takes NaN for "at once".
const soundOr = (delayMs: number, previousMs = STAND_IN_MS): number =>
  Number.isFinite(delayMs) && delayMs >= 0 ? delayMs : previousMs;

/** The waits of one run of retries. Call the result once for each retry, in order. */
export function delaySequence(
  backoff: BackoffOption,
  random: () => number,
): (context: BackoffContext) => number {
  let previousMs: number | undefined;
  if ('delayMs' in backoff) {
    return ({ attempt }) =>
      (previousMs = soundOr(backoff.delayMs(attempt, previousMs, random()), previousMs));
  }
  let chain = backoff;
  return (context) => {
    const link = chain.next(context);
    chain = link;
    return (previousMs = soundOr(link.duration, previousMs));
  };
}

/** A chain has no way to skip ahead, so it is walked from its start. */
function replay(chain: BackoffChain, retry: number): number {
  const nextDelayMs = delaySequence(chain, Math.random);
  const result = { error: new Error('An earlier attempt failed.') };
  let delayMs = 0;
  for (let attempt = 1; attempt <= retry; attempt++) {
    delayMs = nextDelayMs({ attempt, result, signal: neverAborted() });
  }
  return delayMs;
}

/** Any accepted backoff as a `Backoff` whose waits are finite and not negative. */
export function toBackoff(backoff: BackoffOption): Backoff {
  if (!('delayMs' in backoff)) return { delayMs: (retry) => replay(backoff, retry) };
  return {
    delayMs: (retry, previousMs, draw = Math.random()) =>
      soundOr(backoff.delayMs(retry, previousMs, draw), previousMs),
  };
}

/** A backoff in the form that cockatiel's policies take. */
export function toChain(backoff: Backoff, retry = 1, previousMs?: number): BackoffChain<unknown> {
  return {
    next() {
      const duration = backoff.delayMs(retry, previousMs);
      return { duration, ...toChain(backoff, retry + 1, duration) };
    },
  };
}
