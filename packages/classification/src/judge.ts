import {
  is,
  notify,
  OptionError,
  type FailureFilter,
  type Rules,
  type Scope,
} from '@holdfast/core';

import { classify } from './classify';
import { HttpError, isResponse } from './response';
import type { Classifier, Verdict } from './verdict';
import { verdictOf } from './verdict-of';

/** How a policy is told which failures to act on. */
export interface JudgeOptions {
  /** Decides in place of the failure's kind. It is not asked about a call that its caller cancelled. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Promise.catch
  when?: (error: any) => boolean;
  /** Default: the built-in `classify`. */
  classify?: Classifier;
}

export const judgeRules: Rules<JudgeOptions> = { when: is.function, classify: is.function };

// A promise is truthy, so an async `when` would seem to say yes to every failure.
function answerOf(answer: unknown): boolean {
  if (!is.withMethods('a promise', 'then').accepts(answer)) return Boolean(answer);
  Promise.resolve(answer).catch(() => {});
  throw new OptionError('`when` must return true or false, but returned a promise.');
}

/** Applies a policy's `when` and `classify` to what a call returned or threw. */
export class Judge implements FailureFilter {
  private readonly when: JudgeOptions['when'];
  private readonly classify: Classifier;

  constructor(
    options: JudgeOptions,
    private readonly handlesByDefault: (verdict: Verdict) => boolean,
  ) {
    this.when = options.when;
    this.classify = options.classify ?? classify;
  }

  /**
   * fetch resolves on a 503 or a 401. Taken for a success, that would complete a message. An answer
   * about the request itself, such as a 404 or a 412, is left for the caller to read.
   */
  failureIn(value: unknown): HttpError | undefined {
    if (!isResponse(value) || value.status < 400) return undefined;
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
    if (verdict.kind === 'cancelled') return false;
    let handled = this.handlesByDefault(verdict);
    // A `when` that throws must neither replace the call's error nor strand a probe.
    if (this.when) notify((when) => (handled = answerOf(when(error))), this.when);
    return handled;
  }
}
