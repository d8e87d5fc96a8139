import { checkOptions, is, optionError, type Clock, type Rules } from '@holdfast/core';

import {
  cockatielRule,
  ConsecutiveFailures,
  FailureRateInWindow,
  failureRateOfLastCalls,
  resetCockatielBreaker,
  type CockatielBreaker,
  type TripRule,
} from './rules';

/** Opens the circuit on a share of failures, over a time or over a number of calls. */
export interface FailureRateOptions {
  /** Above 0 and at most 1. The circuit opens when the share reaches it. */
  failureRate: number;
  /** Judge the calls of this long a time. Default 60,000. */
  windowMs?: number;
  /** Judge this many of the latest calls instead. */
  lastCalls?: number;
  /** Fewer calls than this never open the circuit. Default 10, or `lastCalls`. */
  minimumCalls?: number;
}

/** When a closed circuit opens. */
export interface TripOptions {
  /** This many failures in a row open the circuit. Default 5. */
  failureThreshold?: number;
  /** They must all fall within this time, less what the calls themselves took. Default 60,000. */
  windowMs?: number;
  /** Another rule in place of those two: a failure rate, or any cockatiel `IBreaker`. */
  trip?: FailureRateOptions | CockatielBreaker;
}

export const tripRules: Rules<TripOptions> = {
  failureThreshold: is.integer(1),
  windowMs: is.number(1),
  trip: is.rule('a failure rate such as { failureRate: 0.5 }, or an IBreaker', is.object.accepts),
};

export const DEFAULT_FAILURE_THRESHOLD = 5;
const DEFAULT_WINDOW_MS = 60_000;
// A slot for each is allocated at once.
const MAX_LAST_CALLS = 1_000_000;

const isCockatielBreaker = (trip: object): trip is CockatielBreaker =>
  is.withMethods('an IBreaker', 'success', 'failure').accepts(trip);

const isShare = (value: unknown): boolean => is.number(0, 1).accepts(value) && value !== 0;

function failureRateRules(options: FailureRateOptions, clock: Clock): () => TripRule {
  const owner = 'circuitBreaker trip';
  checkOptions(owner, options, {
    failureRate: is.required(is.rule('a number above 0 and at most 1', isShare)),
    windowMs: is.number(1),
    lastCalls: is.integer(1, MAX_LAST_CALLS),
    minimumCalls: is.integer(1, options.lastCalls),
  });
  const { failureRate, windowMs, lastCalls, minimumCalls = lastCalls ?? 10 } = options;
  if (lastCalls === undefined) {
    const limits = { failureRate, minimumCalls, windowMs: windowMs ?? DEFAULT_WINDOW_MS };
    return () => new FailureRateInWindow(limits, clock);
  }
  if (windowMs !== undefined)
    throw optionError(owner, 'windowMs', 'left out when lastCalls is set', windowMs);
  return () => failureRateOfLastCalls({ failureRate, lastCalls, minimumCalls });
}

/** Returns a function that makes the chosen rule with nothing counted yet. */
export function tripRuleMaker(options: TripOptions, clock: Clock): () => TripRule {
  const {
    trip,
    failureThreshold = DEFAULT_FAILURE_THRESHOLD,
    windowMs = DEFAULT_WINDOW_MS,
  } = options;
  if (!trip) return () => new ConsecutiveFailures(failureThreshold, windowMs, clock);

  for (const key of ['failureThreshold', 'windowMs'] as const) {
    if (options[key] !== undefined)
      throw optionError('circuitBreaker', key, 'left out when trip is set', options[key]);
  }
  if (!isCockatielBreaker(trip)) return failureRateRules(trip, clock);

  let isUsed = false;
  return () => {
    if (isUsed) resetCockatielBreaker(trip);
    isUsed = true;
    return cockatielRule(trip);
  };
}
