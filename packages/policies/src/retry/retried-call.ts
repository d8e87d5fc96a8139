import { delaySequence } from '@holdfast/backoff';
import {
  annotate,
  hasInChain,
  isDeclaredPermanent,
  isRetryLater,
  type Verdict,
} from '@holdfast/classification';
import type { Scope } from '@holdfast/core';

import { LastFailure } from './last-failure';
import type { RetrySettings } from './options';
import { isOutcomeUnknown, unknownOutcome } from './unrepeatable';

/** Why a retry policy stopped trying a call that might have healed. */
export type GiveUpReason =
  | 'maxAttempts'
  | 'maxRetryAfterMs'
  | 'maxElapsedMs'
  | 'budget'
  | 'blocked'
  | 'idempotent'
  | 'TypeError';

/** What to do after a failed try. */
export type Decision =
  | { action: 'retry'; delayMs: number; isThrottled: boolean }
  | { action: 'give-up'; error: unknown; reason: GiveUpReason }
  | { action: 'rethrow'; error: unknown };

/** The history of one call from its first failure on, and what follows from it. */
export class RetriedCall {
  /** Missing while every try has been refused. */
  lastFailure: LastFailure | undefined;

  private readonly nextDelayMs: ReturnType<typeof delaySequence>;
  private mayHaveSucceeded = false;

  constructor(
    private readonly settings: RetrySettings,
    private readonly scope: Scope,
    private readonly startedAt: number,
    private readonly isIdempotent: boolean,
  ) {
    this.nextDelayMs = delaySequence(settings.backoff, settings.random);
  }

  decide(error: unknown, attempt: number): Decision {
    const { judge } = this.settings;
    const verdict = judge.verdictOn(error, this.scope);
    const setback = this.setbackIn(error, verdict);
    if (setback) {
      this.lastFailure?.keep();
    } else if (verdict.kind !== 'blocked' || isRetryLater(verdict)) {
      this.lastFailure?.discard(error);
      this.lastFailure = new LastFailure(error);
    }
    this.mayHaveSucceeded ||= verdict.mayHaveSucceeded;

    // Not even `when` can ask to repeat a call that another retry has left in doubt.
    const isHandled =
      verdict.reason !== 'OutcomeUnknown' && judge.handles(error, this.scope, verdict);
    if (!this.isIdempotent && this.leavesDoubt(error, verdict, isHandled)) {
      const unknown = isOutcomeUnknown(error) ? error : unknownOutcome(error, this.scope);
      return { action: 'give-up', error: unknown, reason: 'idempotent' };
    }
    if (isHandled && !this.scope.aborted) {
      const next = this.nextTry(error, verdict, attempt);
      if (typeof next === 'number')
        return { action: 'retry', delayMs: next, isThrottled: verdict.kind === 'throttled' };
      return { action: 'give-up', error: this.errorToThrow(error), reason: next };
    }
    if (setback) return { action: 'give-up', error: this.errorToThrow(error), reason: setback };
    return { action: 'rethrow', error: this.errorToThrow(error) };
  }

  /**
   * Why a retry says nothing new about the dependency, so that the failure before it stands: it was
   * refused, or it tripped over what that try used up, such as the body of a request.
   */
  private setbackIn(error: unknown, verdict: Verdict): 'blocked' | 'TypeError' | undefined {
    if (!this.lastFailure || isRetryLater(verdict)) return undefined;
    if (verdict.kind === 'blocked') return 'blocked';
    return verdict.presumed && hasInChain(error, 'name', 'TypeError') ? 'TypeError' : undefined;
  }

  private leavesDoubt(error: unknown, verdict: Verdict, isHandled: boolean): boolean {
    if (isOutcomeUnknown(error)) return true;
    // An abort that finds the call under way arrives as an unknown outcome, so this one came before.
    if (this.scope.aborted && error === this.scope.reason) return false;
    return verdict.mayHaveSucceeded && (isHandled || !isDeclaredPermanent(error, verdict));
  }

  /** The wait before the next try, or the limit that forbids one. */
  private nextTry(error: unknown, verdict: Verdict, attempt: number): number | GiveUpReason {
    const { maxAttempts, maxRetryAfterMs, maxElapsedMs, budget, clock } = this.settings;
    const { retryAfterMs = 0 } = verdict;
    if (attempt >= maxAttempts) return 'maxAttempts';
    if (retryAfterMs > maxRetryAfterMs) return 'maxRetryAfterMs';

    const { signal } = this.scope;
    const backoffMs = this.nextDelayMs({ attempt, signal, result: { error: error as Error } });
    const delayMs = Math.max(backoffMs, retryAfterMs);
    if (maxElapsedMs !== undefined && clock.monotonic() + delayMs - this.startedAt > maxElapsedMs)
      return 'maxElapsedMs';
    return budget && !budget.tryWithdraw() ? 'budget' : delayMs;
  }

  // A refusal promises that the call was not made, which is untrue once an earlier try has run.
  private errorToThrow(latest: unknown): unknown {
    const error = this.lastFailure ? this.lastFailure.error : latest;
    if (this.mayHaveSucceeded) annotate(error, { mayHaveSucceeded: true });
    return error;
  }
}
