import { checkOptions, is, OptionError, type Rules } from '@holdfast/core';

export const TROUBLES = [
  'down',
  'hanging',
  'throttling',
  'not-found',
  'bad-deploy',
  'none',
] as const;
const BAD_KINDS = ['invalid', 'poison'] as const;

/** What goes wrong. `failingShare`, `flapping` and `quotaPerSecond` each let some calls succeed, and can be combined. */
export interface TroubleOptions {
  /**
   * How a call fails: a 503 (`down`, the default), no answer (`hanging`), a 429 (`throttling`) or a 404
   * (`not-found`). With `bad-deploy` the handler throws a `TypeError` before it calls.
   */
  trouble?: (typeof TROUBLES)[number];
  /** The share of calls that fail, chosen at random, from 0 to 1. Default 1. */
  failingShare?: number;
  /** The trouble lasts for the first `downMs` of every `everyMs`. Default: it is constant. */
  flapping?: { downMs: number; everyMs: number };
  /** This many calls a second are served, and only the rest fail. Default 0. */
  quotaPerSecond?: number;
  /** The Retry-After of every 429 and 503. Default: none. */
  retryAfterMs?: number;
  /** The share of the outage's messages that can never succeed, from 0 to 1. Default 0. */
  badShare?: number;
  /** What a bad message gets: a 400 (`invalid`, the default) or a 500 (`poison`). */
  badKind?: (typeof BAD_KINDS)[number];
}

/** Trouble with its defaults filled in. */
export type Trouble = Required<Omit<TroubleOptions, 'flapping'>> & Pick<TroubleOptions, 'flapping'>;

export const troubleRules: Rules<TroubleOptions> = {
  trouble: is.oneOf(...TROUBLES),
  failingShare: is.number(0, 1),
  flapping: is.object,
  quotaPerSecond: is.number(0),
  retryAfterMs: is.number(0),
  badShare: is.number(0, 1),
  badKind: is.oneOf(...BAD_KINDS),
};

function problemWith(options: TroubleOptions): string | undefined {
  const { trouble, failingShare, flapping, quotaPerSecond, badShare, badKind } = options;
  if (flapping && !(flapping.downMs < flapping.everyMs))
    return 'flapping needs a time down, and a longer time after which it repeats.';
  if (trouble === 'none' && (failingShare ?? flapping ?? quotaPerSecond) !== undefined)
    return "a failing share, flapping or a quota needs some trouble other than 'none'.";
  if (trouble === 'bad-deploy' && quotaPerSecond)
    return 'a bad deploy makes no calls, so it has no quota.';
  if (badKind && badShare === undefined)
    return 'a kind of bad message needs a share of bad messages.';
  return undefined;
}

export function troubleOf(options: TroubleOptions): Trouble {
  const { flapping } = options;
  if (flapping)
    checkOptions('rehearse: flapping', flapping, { downMs: is.number(1), everyMs: is.number(1) });
  const problem = problemWith(options);
  if (problem) throw new OptionError(`rehearse: ${problem}`);
  return {
    trouble: options.trouble ?? 'down',
    failingShare: options.failingShare ?? 1,
    flapping,
    quotaPerSecond: options.quotaPerSecond ?? 0,
    retryAfterMs: options.retryAfterMs ?? 0,
    badShare: options.badShare ?? 0,
    badKind: options.badKind ?? 'invalid',
  };
}
