// Most programs use none of these policies, so the code of each is read when the first one is made.
/* eslint-disable @typescript-eslint/no-require-imports */
import type { HedgeOptions, HedgePolicy } from './hedge/hedge';
import type { AnyKey, AnyPolicy, KeyedOptions, KeyedPolicies } from './keyed/keyed';
import type { RateLimitOptions, RateLimitPolicy } from './rate-limit/rate-limit';

/** Starts at most `limit` calls in any span of `perMs`. Others wait their turn, or are refused. */
export function rateLimit(options: RateLimitOptions): RateLimitPolicy {
  const code = require('./rate-limit/rate-limit') as typeof import('./rate-limit/rate-limit');
  return new code.RateLimitPolicy(options);
}

/** Starts a second try when the first is slow or fails. The first success wins, and the other try is aborted. */
export function hedge(options: HedgeOptions = {}): HedgePolicy {
  const code = require('./hedge/hedge') as typeof import('./hedge/hedge');
  return new code.HedgePolicy(options);
}

/** Gives each key, such as a tenant or a host, a policy of its own, and bounds how many are kept. */
export function keyed<Made extends AnyPolicy, Key extends AnyKey = string>(
  make: (key: Key) => Made,
  options: KeyedOptions<Key> = {},
): KeyedPolicies<Key, Made> {
  const code = require('./keyed/keyed') as typeof import('./keyed/keyed');
  return new code.KeyedPolicies(make, options);
}
