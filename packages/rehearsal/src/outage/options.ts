import type { CircuitBreakerOptions } from '@holdfast/circuit-breaker';
import { checkOptions, is, OptionError, type Rules } from '@holdfast/core';
import type { RetryOptions as CallRetryOptions } from '@holdfast/policies';
import type { RetryOptions } from '@holdfast/recovery';

import { troubleOf, troubleRules, type Trouble, type TroubleOptions } from './trouble';

/** The outage to simulate. The defaults are the reference outage. */
export interface OutageOptions extends TroubleOptions {
  /** Default 50. */
  instances?: number;
  /** Handlers at once on each instance. Default 16. */
  concurrency?: number;
  /** Messages that arrive each second, evenly. Default 8⅓, which is 20,000 in 40 minutes. */
  ratePerSecond?: number;
  /** How long the trouble lasts. Default 40 minutes. */
  outageMs?: number;
  /** Calls that the dependency serves each second when it is healthy. It answers 429 to the rest. Default 100. */
  capacityPerSecond?: number;
  /** How long a call takes, whether it succeeds or fails. Default 100. */
  latencyMs?: number;
  /** A message's time to live. Default: no limit. */
  lifetimeMs?: number;
  /** The same seed gives the same figures. Default 1. */
  seed?: number;
}

type Supplied = 'clock' | 'random' | 'store';

/** The policy to try. The defaults are holdfast's, with a shared store. */
export interface PolicyOptions {
  /** The worker's or trigger's `retry`. */
  retry?: RetryOptions;
  /** The options of the `retry()` around the call, or `false` for none. */
  callRetry?: Omit<CallRetryOptions, Supplied | 'budget'> | false;
  /** The options of each instance's `circuitBreaker()`, or `false` for none. */
  breaker?: Omit<CircuitBreakerOptions, Supplied> | false;
  /** The `ms` of a `timeout()` around each try. Default: none. */
  timeoutMs?: number;
  /** Whether the breakers share a store. Default true. */
  sharedStore?: boolean;
  /** Whether the workers pause their intake while the circuit is open. Default false. */
  pauseWhileOpen?: boolean;
}

/** The options of `rehearse`. */
export interface RehearsalOptions extends OutageOptions, PolicyOptions {
  /** Whether to simulate the baselines too, which takes most of the time. Default true. */
  baselines?: boolean;
}

/** An outage with its defaults filled in. */
export type Outage = Trouble &
  Required<Omit<OutageOptions, keyof TroubleOptions | 'lifetimeMs'>> & { lifetimeMs?: number };

export const MAX_DELIVERIES = 10_000_000;
const DAY_MS = 86_400_000;

const optionsOrFalse = is.either(is.object, is.oneOf(false));

const rules: Rules<RehearsalOptions> = {
  ...troubleRules,
  instances: is.integer(1, 1_000),
  concurrency: is.integer(1, 1_000),
  ratePerSecond: is.number(1e-6),
  outageMs: is.number(1, 2 * DAY_MS),
  capacityPerSecond: is.number(1e-6),
  latencyMs: is.number(1, DAY_MS),
  lifetimeMs: is.number(1),
  seed: is.integer(0, 2 ** 32 - 1),
  retry: is.object,
  callRetry: optionsOrFalse,
  breaker: optionsOrFalse,
  timeoutMs: is.number(1, DAY_MS),
  sharedStore: is.boolean,
  pauseWhileOpen: is.boolean,
  baselines: is.boolean,
};

// By the defaults a message comes back about every four minutes, and the last one about seven minutes after the outage.
function likelyDeliveries({ ratePerSecond, outageMs }: Outage): number {
  const perMessage = Math.max(16, outageMs / 2 / 240_000);
  return ratePerSecond * ((outageMs / 1_000) * perMessage + 420);
}

// An instance reads the store every two seconds, for up to a minute after each delivery.
function likelyStoreReads(outage: Outage): number {
  return Math.min((outage.instances * outage.outageMs) / 2_000, 30 * likelyDeliveries(outage));
}

function problemWith(
  outage: Outage,
  { breaker, pauseWhileOpen, timeoutMs = Infinity, sharedStore = true }: PolicyOptions,
): string | undefined {
  const { instances, concurrency, latencyMs, ratePerSecond, capacityPerSecond } = outage;
  const handledPerSecond = (instances * concurrency * 1_000) / latencyMs;
  const [limit, limited] =
    capacityPerSecond < handledPerSecond
      ? [capacityPerSecond, 'the dependency serves']
      : [handledPerSecond, 'the instances handle'];
  if (ratePerSecond >= limit)
    return `${Number(ratePerSecond.toFixed(2))} messages arrive a second and ${limited} ${Number(limit.toFixed(2))}, so a backlog would never clear.`;
  if (timeoutMs <= latencyMs)
    return `a call takes ${latencyMs} ms and times out after ${timeoutMs}, so none would succeed.`;
  const storeReads = sharedStore && breaker !== false ? likelyStoreReads(outage) : 0;
  if (Math.max(likelyDeliveries(outage), storeReads) > MAX_DELIVERIES / 2)
    return 'this outage is too large to simulate. Divide the rate, the capacity and the instances by the same number.';
  if (breaker === false && pauseWhileOpen) return 'pausing needs a breaker.';
  if (breaker && breaker.trip && !('failureRate' in breaker.trip))
    return "breaker.trip must be a failure rate: one IBreaker cannot count each instance's calls.";
  return undefined;
}

export function outageOf(options: RehearsalOptions): Outage {
  checkOptions('rehearse', options, rules);
  const outage = {
    ...troubleOf(options),
    instances: options.instances ?? 50,
    concurrency: options.concurrency ?? 16,
    ratePerSecond: options.ratePerSecond ?? 20_000 / 2_400,
    outageMs: options.outageMs ?? 2_400_000,
    capacityPerSecond: options.capacityPerSecond ?? 100,
    latencyMs: options.latencyMs ?? 100,
    lifetimeMs: options.lifetimeMs,
    seed: options.seed ?? 1,
  };
  const problem = problemWith(outage, options);
  if (problem) throw new OptionError(`rehearse: ${problem}`);
  return outage;
}
