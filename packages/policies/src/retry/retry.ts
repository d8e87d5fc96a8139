import {
  BasePolicy,
  Emitter,
  expectUnrepeatableCalls,
  isInUnrepeatableCall,
  sleep,
  telemetry,
  type Call,
  type CallContext,
  type Event,
  type Scope,
  type Step,
} from '@holdfast/core';

import { reportHiddenThrottling } from '../throttling';
import { retrySettings, type RetryOptions, type RetrySettings } from './options';
import { RetriedCall, type GiveUpReason } from './retried-call';
import { counted, mindingUnrepeatableCalls, unrepeatable } from './unrepeatable';

/** What a call under a retry policy is given. */
export interface RetryContext extends CallContext {
  /** The number of this try, from 1. */
  readonly attempt: number;
}

/** Try number `attempt` failed, and the next follows in `delayMs`. */
export interface RetryEvent {
  attempt: number;
  delayMs: number;
  error: unknown;
}

/** Try number `attempt` was the last, and `error` is about to be thrown. */
export interface GiveUpEvent {
  attempt: number;
  reason: GiveUpReason;
  error: unknown;
}

// Beyond these, even a retry with no delay waits for a timer, so that it cannot starve the event loop.
const MAX_IMMEDIATE_RETRIES = 10;

/** How a try ended, as a value: an `await` that throws is slow. */
type Outcome = { value: unknown } | { error: unknown };

const failed = (error: unknown): Outcome => ({ error });

/** Tries a failed call again. */
export class RetryPolicy extends BasePolicy<RetryContext> {
  private readonly settings: RetrySettings;
  private readonly retries = new Emitter<RetryEvent>();
  private readonly giveUps = new Emitter<GiveUpEvent>();

  /** A try has failed, and the wait for the next is starting. */
  readonly onRetry: Event<RetryEvent> = this.retries.on;
  /** A failure that might have healed will not be tried again. */
  readonly onGiveUp: Event<GiveUpEvent> = this.giveUps.on;

  constructor(options: RetryOptions) {
    const settings = retrySettings(options);
    super(settings.clock);
    this.settings = settings;
    if (settings.idempotent === false) expectUnrepeatableCalls();
  }

  /** @internal */
  get forbidsRepeating(): boolean {
    return this.settings.idempotent === false;
  }

  /** @internal */
  link(next: Step): Step {
    const { judge, budget, maxElapsedMs, idempotent } = this.settings;
    const guarded =
      idempotent === false ? counted(unrepeatable(next), judge) : mindingUnrepeatableCalls(next);
    const step = this.observed(guarded, judge);
    // Most calls succeed at once, so nothing is set up for retrying until one fails.
    return (call, scope) => {
      budget?.deposit();
      const startedAt = maxElapsedMs === undefined ? 0 : this.clock.monotonic();
      const isIdempotent = idempotent ?? !isInUnrepeatableCall();
      const recover = (error: unknown): Promise<unknown> => {
        const run = new RetriedCall(this.settings, scope, startedAt, isIdempotent);
        return this.keepTrying(step, call, scope, run, error);
      };
      return step(call, scope, 1).then((value) => {
        const failure = judge.failureIn(value);
        return failure ? recover(failure) : value;
      }, recover);
    };
  }

  private async keepTrying(
    step: Step,
    call: Call,
    scope: Scope,
    run: RetriedCall,
    firstError: unknown,
  ): Promise<unknown> {
    const callAgain: Call = (context) => {
      run.lastFailure?.nextCallStarted(this.clock);
      return call(context);
    };
    let error = firstError;
    for (let attempt = 1; ; attempt++) {
      const delayMs = this.delayOrThrow(run, error, attempt, scope);
      if (delayMs > 0 || attempt > MAX_IMMEDIATE_RETRIES) {
        // It rejects only on abort, which is dealt with next.
        await sleep(delayMs, scope.signal, this.clock).catch(() => {});
      }
      if (scope.aborted) {
        run.lastFailure?.discard();
        throw scope.reason;
      }
      const outcome = await step(callAgain, scope, attempt + 1).then(this.outcomeOf, failed);
      if ('value' in outcome) {
        run.lastFailure?.discard(outcome.value);
        return outcome.value;
      }
      error = outcome.error;
    }
  }

  private readonly outcomeOf = (value: unknown): Outcome => {
    const failure = this.settings.judge.failureIn(value);
    return failure ? failed(failure) : { value };
  };

  private delayOrThrow(run: RetriedCall, error: unknown, attempt: number, scope: Scope): number {
    const decision = run.decide(error, attempt);
    if (decision.action === 'give-up')
      this.giveUps.emit({ attempt, reason: decision.reason, error: decision.error });
    if (decision.action !== 'retry') throw decision.error;

    const { delayMs, isThrottled } = decision;
    if (isThrottled) reportHiddenThrottling(error, this.keyTag);
    this.retries.emit({ attempt, delayMs, error });
    if (telemetry.hasListeners) {
      const { name } = this.settings;
      const signal = scope.callersSignal;
      telemetry.emit({ type: 'retry', name, keyed: this.keyTag, attempt, delayMs, error, signal });
    }
    return delayMs;
  }
}

/** Tries a call again, with backoff, after a transient, throttled or unknown failure. */
export function retry(options: RetryOptions = {}): RetryPolicy {
  return new RetryPolicy(options);
}
