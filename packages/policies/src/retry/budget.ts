import { checkOptions, is, type Rule } from '@holdfast/core';

/** The options of `retryBudget`. */
export interface RetryBudgetOptions {
  /** The retries that each call earns. Default 0.1: one for every ten calls. */
  ratio?: number;
  /** The most retries that can be saved up, and the number to start with. Default 10. */
  maxTokens?: number;
}

export const isBudget: Rule = is.withMethods(
  'a budget from retryBudget()',
  'deposit',
  'tryWithdraw',
);

// Ten tenths add up to a little less than one.
const ROUNDING_ERROR = 1e-9;

/** A token bucket that keeps retries to a share of the traffic. */
export class RetryBudget {
  private readonly ratio: number;
  private readonly maxTokens: number;
  private tokens: number;

  constructor(options: RetryBudgetOptions) {
    checkOptions('retryBudget', options, { ratio: is.number(0), maxTokens: is.number(1) });
    this.ratio = options.ratio ?? 0.1;
    this.tokens = this.maxTokens = options.maxTokens ?? 10;
  }

  /** How many retries it would allow now. */
  get available(): number {
    return Math.floor(this.tokens + ROUNDING_ERROR);
  }

  /** @internal Counts a first try. */
  deposit(): void {
    this.tokens = Math.min(this.tokens + this.ratio, this.maxTokens);
  }

  /** @internal Pays for a retry, if it can. */
  tryWithdraw(): boolean {
    if (this.available < 1) return false;
    this.tokens--;
    return true;
  }
}

/** A budget to share between retry policies, so that an outage cannot multiply the load. */
export function retryBudget(options: RetryBudgetOptions = {}): RetryBudget {
  return new RetryBudget(options);
}
