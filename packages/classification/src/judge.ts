import {
  is,
  notify,
  OptionError,
  type FailureFilter,
  type Rules,
  type Scope,
} from '@holdfast/core';

import { classify } from './classify';
import { ResultError } from './errors';
import { HttpError, isResponse } from './response';
import { isRetryLater, type Classifier, type Verdict } from './verdict';
import { verdictOf } from './verdict-of';

/** How a policy is told which failures to act on. */
export interface JudgeOptions {
  /** Decides in place of the failure's kind. It is not asked about a call that its caller cancelled. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Promise.catch
  when?: (error: any) => boolean;
  /** Says whether a returned value is a failure. The policy then acts on it, as a `ResultError`. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- a policy serves calls of any type
  whenResult?: (result: any) => boolean;
  /** Default: the built-in `classify`. */
  classify?: Classifier;
}

export const judgeRules: Rules<JudgeOptions> = {
  when: is.function,
  whenResult: is.function,
  classify: is.function,
};

// A promise is truthy, so an async predicate would seem to say yes to everything.
function answerOf(option: string, answer: unknown): boolean {
  if (!is.withMethods('a promise', 'then').accepts(answer)) return Boolean(answer);
  Promise.resolve(answer).catch(() => {});
  throw new OptionError(`\`${option}\` must return true or false, but returned a promise.`);
}

/** Applies a policy's `when` and `classify` to what a call returned or threw. */
export class Judge implements FailureFilter {
  private readonly when: JudgeOptions['when'];
  private readonly whenResult: JudgeOptions['whenResult'];
  private readonly classify: Classifier;
  private readonly ownFailures = new WeakSet<object>();

  constructor(
    options: JudgeOptions,
    private readonly handlesByDefault: (verdict: Verdict) => boolean,
  ) {
    this.when = options.when;
    this.whenResult = options.whenResult;
    this.classify = options.classify ?? classify;
  }

  /** The failure that a returned value amounts to, if any. */
  failureIn(value: unknown): Error | undefined {
    const failure = isResponse(value) ? this.errorResponseIn(value) : undefined;
    return failure ?? (this.whenResult && this.failedResultIn(value));
  }

  private failedResultIn(value: unknown): Error | undefined {
    let hasFailed = false;
    notify((result) => (hasFailed = answerOf('whenResult', this.whenResult?.(result))), value);
    if (!hasFailed) return undefined;
    const error = new ResultError(value);
    this.ownFailures.add(error);
    return error;
  }

  /**
   * fetch resolves on a 503 or a 401. Taken for a success, that would complete a message. An answer
   * about the request itself, such as a 404 or a 412, is left for the caller to read.
   */
  private errorResponseIn(value: Response): HttpError | undefined {
    if (value.status < 400) return undefined;
    const error = new HttpError(value);
    const { kind, conflict, mayHaveSucceeded } = verdictOf(this.classify, error, false);
    if (conflict && !mayHaveSucceeded) return undefined;
    return kind === 'transient' || kind === 'throttled' || kind === 'misconfigured'
      ? error
      : undefined;
  }

  verdictOn(error: unknown, scope: Scope): Verdict {
    return verdictOf(this.classify, error, scope.aborted && !scope.timedOut);
  }

  handles(error: unknown, scope: Scope, verdict = this.verdictOn(error, scope)): boolean {
    if (verdict.kind === 'cancelled' || isRetryLater(verdict)) return false;
    if (this.ownFailures.has(error as object)) return true;
    let handled = this.handlesByDefault(verdict);
    // A `when` that throws must neither replace the call's error nor strand a probe.
    if (this.when) notify((when) => (handled = answerOf('when', when(error))), this.when);
    return handled;
  }
}
