import { is, type Rule } from '@holdfast/core';

/** Turns a retry's number into a wait. */
export interface Backoff {
  /**
   * The wait before retry number `retry`, from 1. Only decorrelated jitter reads `previousMs`.
   * `draw` is a random number in [0, 1), by default `Math.random()`.
   */
  delayMs(retry: number, previousMs?: number, draw?: number): number;
}

/** What cockatiel tells a backoff about the failure that it is to wait after. */
export interface BackoffContext {
  attempt: number;
  signal: AbortSignal;
  result: { error: Error };
}

/** cockatiel's `IBackoffFactory`: a chain with one link for each retry. */
export interface BackoffChain<Context = BackoffContext> {
  next(context: Context): BackoffChain<Context> & { readonly duration: number };
}

/** One of our backoffs, one of your own, or one of cockatiel's. */
export type BackoffOption = Backoff | BackoffChain;

export const isBackoff: Rule = is.either(
  is.withMethods('a backoff such as exponential()', 'delayMs'),
  is.withMethods("one of cockatiel's", 'next'),
);
