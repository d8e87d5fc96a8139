import { annotate, isRetryLater, type Judge, type Verdict } from '@holdfast/classification';
import { HoldfastError, type Clock, type Scope, type Timer } from '@holdfast/core';

import { release } from '../release';
import { Deadline, NO_TIME_LIMIT } from '../timeout/deadline';

/** The first try is taking too long, or has failed. */
export type HedgeReason = 'slow' | 'failed';

/** What a hedged call needs from its policy. */
export interface HedgeOwner {
  readonly clock: Clock;
  readonly judge: Judge;
  /** Pays for a hedge and announces it, if the budget allows. */
  mayHedge(reason: HedgeReason, elapsedMs: number): boolean;
  /** A call has succeeded, and its first try took at least this long. */
  noteDuration(durationMs: number): void;
  /** One try was throttled, and the other has succeeded. */
  noteThrottled(error: unknown): void;
  noteHedgeEnded(hasWon: boolean): void;
}

class TryAbandonedError extends HoldfastError {
  override name = 'AbortError';
}

interface Try {
  readonly scope: Deadline;
  failure?: { error: unknown; verdict: Verdict };
}

/** One call under a hedge: a race between its first try and, at most, one more. */
export class HedgedCall {
  private readonly tries: Try[] = [];
  private readonly startedAt: number;
  private timer: Timer | undefined;
  private isOver = false;
  private result: unknown;

  constructor(
    private readonly owner: HedgeOwner,
    private readonly scope: Scope,
    private readonly run: (scope: Scope) => Promise<unknown>,
    private readonly resolve: (value: unknown) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    this.startedAt = owner.clock.monotonic();
  }

  /** Without a delay, only a failure is hedged. */
  start(delayMs: number | undefined): void {
    if (delayMs !== undefined) {
      // Resumed through a promise, the hedge has the caller's async context on any clock.
      const due = new Promise<void>(
        (wake) => (this.timer = this.owner.clock.setTimer(wake, delayMs)),
      );
      void due.then(() => this.hedge('slow'));
    }
    this.startTry();
  }

  private get elapsedMs(): number {
    return this.owner.clock.monotonic() - this.startedAt;
  }

  private get running(): Try[] {
    return this.tries.filter(({ failure }) => !failure);
  }

  private hedge(reason: HedgeReason): void {
    if (this.isOver || this.tries.length > 1) return;
    // A listener that hears of the hedge may abort the call.
    if (this.owner.mayHedge(reason, this.elapsedMs) && !this.isOver) this.startTry();
  }

  private startTry(): void {
    const onValue = (value: unknown): void => {
      const failure = this.owner.judge.failureIn(value);
      if (failure) this.failed(one, failure);
      else this.succeeded(one, value);
    };
    const onError = (error: unknown): void => this.failed(one, error);
    const one: Try = { scope: new Deadline(NO_TIME_LIMIT, this.scope, onValue, onError) };
    this.tries.push(one);
    // A late answer is released, which must not hit the winner's if a cache gave both the same one.
    const unlessTaken = (value: unknown): unknown => (value === this.result ? undefined : value);
    one.scope.race(this.run(one.scope).then(unlessTaken));
  }

  private succeeded(winner: Try, value: unknown): void {
    if (!this.tries[0]?.failure) this.owner.noteDuration(this.elapsedMs);
    const throttled = this.tries.find(({ failure }) => failure?.verdict.kind === 'throttled');
    if (throttled) this.owner.noteThrottled(throttled.failure?.error);
    this.end(value, winner);
    this.resolve(value);
  }

  private failed(one: Try, error: unknown): void {
    if (this.isOver) return;
    const { judge } = this.owner;
    const verdict = judge.verdictOn(error, this.scope);
    one.failure = { error, verdict };
    // A hedge can be refused merely for being the second, so only the first try speaks for the request.
    const isFinal =
      one === this.tries[0] && (verdict.kind === 'permanent' || isRetryLater(verdict));
    if (this.scope.aborted || verdict.reason === 'OutcomeUnknown') return this.fail(error);
    if (judge.handles(error, this.scope, verdict)) this.hedge('failed');
    else if (isFinal) return this.fail(error);
    if (this.isOver || this.running.length > 0) return;
    // A refusal promises that no call was made, which is untrue if the other try ran.
    const ran = this.tries.find(({ failure }) => failure?.verdict.kind !== 'blocked');
    this.fail((ran ?? one).failure?.error);
  }

  private fail(error: unknown): void {
    const mayHaveSucceeded = this.tries.some(
      ({ failure }) => failure?.verdict.mayHaveSucceeded ?? true,
    );
    // An abort's reason is the caller's, and may be shared with other calls.
    if (mayHaveSucceeded && !this.scope.aborted) annotate(error, { mayHaveSucceeded });
    this.end(error);
    this.reject(error);
  }

  private end(result: unknown, winner?: Try): void {
    this.isOver = true;
    this.result = result;
    this.timer?.cancel();
    for (const one of this.tries) {
      if (one.failure) release(one.failure.error, result);
      // After the caller's abort each try gets the caller's own reason.
      else if (one !== winner && !this.scope.aborted)
        one.scope.cancel(
          new TryAbandonedError(
            'This try was cancelled, because another try ended the hedged call.',
          ),
        );
    }
    if (this.tries.length > 1) this.owner.noteHedgeEnded(winner === this.tries[1]);
  }
}
