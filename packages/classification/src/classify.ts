import { checkOptions, is } from '@holdfast/core';
import { combine } from './aggregate';
import { causesOf, MAX_DEPTH, MAX_ERRORS } from './causes';
import { STRENGTH, type Finding } from './family';
import { wasRedirected } from './http-fields';
import { withNotes } from './notes';
import { recognise } from './recognise';
import { retryAfterOf } from './retry-after';
import {
  ask,
  complete,
  copyOf,
  isRetryLater,
  UNKNOWN,
  wentUnanswered,
  withRetryAfter,
} from './verdict';
import type { Classifier, FailureKind, Statement, Verdict } from './verdict';

/**
 * Sees the error and each of its causes, and returns a kind, part of a verdict, or nothing to pass.
 * A rule that throws is skipped, so it need not check what it is given.
 */
export type ClassifierRule = (
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Promise.catch
  error: any,
) => FailureKind | (Pick<Verdict, 'kind'> & Partial<Verdict>) | undefined | false;

/** Options of `createClassifier`. */
export interface ClassifierOptions {
  /** Asked in order, before the built-in rules. */
  rules: readonly ClassifierRule[];
}

interface Walk {
  readonly rules: readonly ClassifierRule[];
  /** How many more errors may be looked at. It is what ends a cycle that branches. */
  room: number;
}

const NOTHING: Finding = { verdict: UNKNOWN, strength: STRENGTH.none };

/** `TransientError` and `PermanentError`, known by marker so that subclasses and copies count. */
const saidOutright: ClassifierRule = (error) => {
  if (error?.isPermanentError === true) return { kind: 'permanent', reason: 'PermanentError' };
  if (error?.isTransientError !== true) return undefined;
  return { kind: 'transient', reason: 'TransientError', mayHaveSucceeded: error.mayHaveSucceeded };
};

function statementOn(error: unknown, rules: readonly ClassifierRule[]): Statement | undefined {
  for (const rule of rules) {
    const statement = ask(rule, error);
    if (statement) return statement;
  }
  return undefined;
}

function judgeCauses(error: unknown, walk: Walk, depth: number): Finding {
  if (depth === MAX_DEPTH || walk.room <= 0) return NOTHING;
  const causes = causesOf(error, walk.room);
  walk.room -= causes.length;
  return causes.length > 0 ? combine(causes.map((one) => judge(one, walk, depth + 1))) : NOTHING;
}

function judge(error: unknown, walk: Walk, depth: number): Finding {
  const inner = judgeCauses(error, walk, depth);
  if (inner.strength === STRENGTH.final) return inner;

  const own = recognise(error) ?? NOTHING;
  const { verdict, strength } = inner.strength > own.strength ? inner : own;
  // Before a redirect, the first request may have been carried out, as when a charge answers 303 See Other.
  const isInDoubt =
    !verdict.mayHaveSucceeded &&
    (wasRedirected(error) || (isRetryLater(verdict) && wentUnanswered(inner.verdict)));
  const found = isInDoubt ? { ...verdict, mayHaveSucceeded: true } : verdict;
  const shown = withRetryAfter(found, retryAfterOf(error) ?? inner.verdict.retryAfterMs);
  const statement = strength === STRENGTH.final ? undefined : statementOn(error, walk.rules);
  if (!statement) return { verdict: shown, strength };
  return { verdict: complete(statement, shown), strength: STRENGTH.stated };
}

function classifierWith(rules: readonly ClassifierRule[]): Classifier {
  return (error) => withNotes(copyOf(judge(error, { rules, room: MAX_ERRORS }, 0).verdict), error);
}

/** The verdict on any thrown value, or on a fetch `Response` with an error status. It never throws. */
export const classify: Classifier = classifierWith([saidOutright]);

/** A classifier that asks your rules first, and the built-in ones for whatever they leave open. */
export function createClassifier(options: ClassifierOptions): Classifier {
  const isRuleList = (value: unknown): boolean =>
    Array.isArray(value) && Array.from(value).every((rule) => is.function.accepts(rule));
  checkOptions('createClassifier', options, {
    rules: is.required(is.rule('a list of functions', isRuleList)),
  });
  return classifierWith([...options.rules, saidOutright]);
}
