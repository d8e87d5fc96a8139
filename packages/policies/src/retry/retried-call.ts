import { delaySequence } from '@holdfast/backoff';
import { annotate, OutcomeUnknownError, type Verdict } from '@holdfast/classification';
import type { Scope } from '@holdfast/core';

import { LastFailure } from './last-failure';
import type { RetrySettings } from './options';

/** Why a retry policy stopped trying a call that might have healed. */
export type GiveUpReason =
  'maxAttempts' | 'maxRetryAfterMs' | 'maxElapsedMs' | 'budget' | 'blocked' | 'idempotent';

/** What to do after a failed try. */
export type Decision =
  | { action: 'retry'; delayMs: number }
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
  ) {
    this.nextDelayMs = delaySequence(settings.backoff, settings.random);
  }

  decide(error: unknown, attempt: number): Decision {
    const { judge, idempotent } = this.settings;
    const verdict = judge.verdictOn(error, this.scope);
    const isBlocked = verdict.kind === 'blocked';
    if (isBlocked) {
      this.lastFailure?.keep();
    } else {
      this.lastFailure?.discard(error);
      this.lastFailure = new LastFailure(error);
    }
    this.mayHaveSucceeded ||= verdict.mayHaveSucceeded;

    const isHandled = judge.handles(error, this.scope, verdict);
    const isFinal = !isHandled && (verdict.kind === 'permanent' || verdict.kind === 'cancelled');
    if (!idempotent && verdict.mayHaveSucceeded && !isFinal) {
      const unknown = new OutcomeUnknownError(undefined, { cause: error });
      return { action: 'give-up', error: unknown, reason: 'idempotent' };
    }
    if (isHandled && !this.scope.aborted) {
      const next = this.nextTry(error, verdict, attempt);
      if (typeof next === 'number') return { action: 'retry', delayMs: next };
      return { action: 'give-up', error: this.errorToThrow(error), reason: next };
    }
    if (isBlocked && this.lastFailure)
      return { action: 'give-up', error: this.errorToThrow(error), reason: 'blocked' };
    return { action: 'rethrow', error: this.errorToThrow(error) };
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
