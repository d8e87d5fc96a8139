import {
  annotate,
  Judge,
  judgeRules,
  type JudgeOptions,
  type Verdict,
} from '@holdfast/classification';
import {
  BasePolicy,
  checkOptions,
  Emitter,
  is,
  type CallContext,
  type Clock,
  type Event,
  type Scope,
  type Step,
} from '@holdfast/core';

import { release } from './release';

type Provider<Substitute> = (
  error: unknown,
  context: CallContext,
) => Substitute | PromiseLike<Substitute>;

/** The options of `fallback`. */
export interface FallbackOptions<Substitute> extends JudgeOptions {
  /** The value to return instead, or a function that gets the error and provides one. */
  use: Provider<Substitute> | Substitute;
  /** Times the events. Default: real time. */
  clock?: Clock;
}

// A timeout after the card was charged must not start a second payment.
const isSafeToReplace = ({ kind, mayHaveSucceeded }: Verdict): boolean =>
  !mayHaveSucceeded && kind !== 'permanent';

/** Provides a substitute for the result of a call that failed. */
export class FallbackPolicy<Substitute> extends BasePolicy<CallContext, Substitute> {
  private readonly judge: Judge;
  private readonly provide: Provider<Substitute>;
  private readonly fallbacks = new Emitter<{ error: unknown }>();

  /** The substitute is about to be used. */
  readonly onFallback: Event<{ error: unknown }> = this.fallbacks.on;

  constructor(options: FallbackOptions<Substitute>) {
    checkOptions('fallback', options, {
      use: is.required(is.rule('a function or a value', () => true)),
      ...judgeRules,
      clock: is.clock,
    });
    super(options.clock);
    const { use } = options;
    this.provide = typeof use === 'function' ? (use as Provider<Substitute>) : () => use;
    this.judge = new Judge(options, isSafeToReplace);
  }

  /** @internal */
  link(next: Step): Step {
    const step = this.observed(next, this.judge);
    return (call, scope, attempt) =>
      step(call, scope, attempt).then(
        (value) => {
          const failure = this.judge.failureIn(value);
          return failure ? this.recover(failure, scope) : value;
        },
        (error: unknown) => this.recover(error, scope),
      );
  }

  private async recover(error: unknown, scope: Scope): Promise<Substitute> {
    const verdict = this.judge.verdictOn(error, scope);
    if (scope.aborted || !this.judge.handles(error, scope, verdict)) throw error;
    this.fallbacks.emit({ error });
    try {
      const substitute = await this.provide(error, scope.contextFor(undefined));
      release(error, substitute);
      return substitute;
    } catch (ownFailure) {
      release(error, ownFailure);
      if (verdict.mayHaveSucceeded) annotate(ownFailure, { mayHaveSucceeded: true });
      throw ownFailure;
    }
  }
}

/** Returns a substitute when a call fails: by default, only if it is known to have had no effect. */
export function fallback<Substitute>(
  options: FallbackOptions<Substitute>,
): FallbackPolicy<Substitute> {
  return new FallbackPolicy(options);
}
