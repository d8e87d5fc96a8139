import { exponential, isBackoff, type BackoffOption } from '@holdfast/backoff';
import { Judge, judgeRules, type JudgeOptions, type Verdict } from '@holdfast/classification';
import { checkOptions, is, systemClock, type Clock, type Rules } from '@holdfast/core';

import { isUnlimited } from '../limits';
import { isBudget, type RetryBudget } from './budget';

interface OwnOptions extends JudgeOptions {
  /** Names the policy in telemetry. */
  name?: string;
  /** The most tries, the first included. It may be `Infinity`. Default 3. */
  maxAttempts?: number;
  /** Default `exponential()`. */
  backoff?: BackoffOption;
  /** No retry starts later than this after the first try did. Default: no limit. */
  maxElapsedMs?: number;
  /** Gives up at once when a server asks for a longer wait than this. Default 30,000. */
  maxRetryAfterMs?: number;
  /** From `retryBudget()`. Default: none. */
  budget?: RetryBudget;
  /** With `false`, a call that may have taken effect is never repeated. Default `true`, except inside a call that has `false`, or a step of `once`. */
  idempotent?: boolean;
  /** Default: real time. */
  clock?: Clock;
  /** The source of jitter. Default `Math.random`. */
  random?: () => number;
}

/** Options of a worker's or a trigger's `retry`, which the compiler would otherwise let pass for these. */
type MessageOption =
  | 'byError'
  | 'maxAgeMs'
  | 'parkInOutage'
  | 'minParkMs'
  | 'maxParkMs'
  | 'quickRetries'
  | 'quickRetryDelayMs';

/** The options of `retry`. */
export interface RetryOptions extends OwnOptions, Partial<Record<MessageOption, never>> {}

type Optional = 'name' | 'budget' | 'maxElapsedMs' | 'idempotent';

/** The options, checked and with their defaults. */
export type RetrySettings = Required<Omit<OwnOptions, Optional | keyof JudgeOptions>> &
  Pick<OwnOptions, Optional> & { judge: Judge };

const rules: Rules<OwnOptions> = {
  name: is.text,
  maxAttempts: is.either(is.integer(1), isUnlimited),
  backoff: isBackoff,
  maxElapsedMs: is.number(0),
  maxRetryAfterMs: is.either(is.number(0), isUnlimited),
  budget: isBudget,
  idempotent: is.boolean,
  ...judgeRules,
  clock: is.clock,
  random: is.function,
};

const mayHeal = ({ kind }: Verdict): boolean =>
  kind === 'transient' || kind === 'throttled' || kind === 'unknown';

export function retrySettings(options: RetryOptions): RetrySettings {
  checkOptions<OwnOptions>('retry', options, rules);
  return {
    name: options.name,
    maxAttempts: options.maxAttempts ?? 3,
    backoff: options.backoff ?? exponential(),
    maxElapsedMs: options.maxElapsedMs,
    maxRetryAfterMs: options.maxRetryAfterMs ?? 30_000,
    budget: options.budget,
    idempotent: options.idempotent,
    judge: new Judge(options, mayHeal),
    clock: options.clock ?? systemClock,
    random: options.random ?? (() => Math.random()),
  };
}
