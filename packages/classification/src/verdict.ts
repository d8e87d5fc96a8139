import { didYouMean, safeText } from '@holdfast/core';

const FAILURE_KINDS = [
  'transient',
  'throttled',
  'permanent',
  'misconfigured',
  'blocked',
  'cancelled',
  'unknown',
] as const;

/** What sort of failure it was. Only `permanent` blames the request or the message. */
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** What a failure means for whoever must decide what happens next. */
export interface Verdict {
  kind: FailureKind;
  /** A short label for logs, such as `ECONNREFUSED` or `HTTP 503`. */
  reason: string;
  /** How long the other side asked us to wait. */
  retryAfterMs?: number;
  /** False only when the call is known not to have taken effect. */
  mayHaveSucceeded: boolean;
  /**
   * Set on a `permanent` verdict that only looks so, such as a bare 404 or a TypeError: an outage
   * or a bad deployment could cause the same failure for every message.
   */
  presumed?: true;
  /**
   * Set on a `transient` verdict when the call lost a race with another, as with a stale ETag or a
   * deadlock. The dependency is well, so a breaker does not count it.
   */
  conflict?: true;
}

/** Turns any thrown value into a verdict. */
export type Classifier = (error: unknown) => Verdict;

/** A verdict from outside, which may leave out everything but its kind. */
export type Statement = Pick<Verdict, 'kind'> & Partial<Verdict>;

export const UNKNOWN: Verdict = { kind: 'unknown', reason: 'Unrecognised', mayHaveSucceeded: true };

/** The kind counts too, since a rule may choose any label. */
export const isRetryLater = ({ kind, reason }: Verdict): boolean =>
  kind === 'blocked' && reason === 'RetryLater';

export const isRateLimited = ({ kind, reason }: Verdict): boolean =>
  kind === 'blocked' && reason === 'RateLimited';

/** A failure such as a timeout. Wrapping it in a `PermanentError` or a `RetryLater` does not settle the doubt. */
export const wentUnanswered = ({ kind, mayHaveSucceeded }: Verdict): boolean =>
  mayHaveSucceeded && (kind === 'transient' || kind === 'cancelled');

export const isDelay = (value: unknown): value is number =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0;

/** Field by field, because spreading verdicts of several shapes takes longer than finding one. */
export function copyOf(verdict: Verdict): Verdict {
  const { kind, reason, mayHaveSucceeded, retryAfterMs, presumed, conflict } = verdict;
  const copy: Verdict = { kind, reason, mayHaveSucceeded };
  if (retryAfterMs !== undefined) copy.retryAfterMs = retryAfterMs;
  if (presumed) copy.presumed = presumed;
  if (conflict) copy.conflict = conflict;
  return copy;
}

export function withRetryAfter(verdict: Verdict, retryAfterMs: number | undefined): Verdict {
  if (retryAfterMs === undefined) return verdict;
  const copy = copyOf(verdict);
  copy.retryAfterMs = retryAfterMs;
  return copy;
}

const FLAGS = ['presumed', 'conflict'];
const warnedOf = new WeakSet<object>();

/** A classifier never throws, so a rule's mistake is a warning, once for each rule. */
function warnOf(rule: object, mistake: () => string): undefined {
  if (warnedOf.has(rule)) return;
  warnedOf.add(rule);
  process.emitWarning(`A classifier gave ${mistake()}`, 'HoldfastWarning');
}

function named(given: unknown, what: string, choices: readonly string[]): string {
  const text = safeText(String(given), 40);
  const hint = choices.includes(text) ? '' : didYouMean(text, choices);
  return `the ${what} "${text}", which was ignored.${hint} The choices are ${choices.join(', ')}.`;
}

/** Asks someone else's code and keeps the valid parts of its answer. A throw is no answer. */
export function ask(source: (error: unknown) => unknown, error: unknown): Statement | undefined {
  try {
    const answer = source(error);
    // An async function cannot answer in time, and its rejection must not end the process.
    if (answer instanceof Promise) answer.catch(() => undefined);
    const fields = (typeof answer === 'string' ? { kind: answer } : answer) as Statement | null;
    if (!fields || typeof fields !== 'object' || fields instanceof Promise) return undefined;
    const { kind, reason, retryAfterMs, mayHaveSucceeded, presumed, conflict } = fields;
    if (!FAILURE_KINDS.includes(kind))
      return answer ? warnOf(source, () => named(kind, 'unknown kind', FAILURE_KINDS)) : undefined;
    const statement: Statement = {
      kind,
      reason: typeof reason === 'string' ? reason : undefined,
      retryAfterMs: isDelay(retryAfterMs) ? retryAfterMs : undefined,
      mayHaveSucceeded: typeof mayHaveSucceeded === 'boolean' ? mayHaveSucceeded : undefined,
      presumed: kind === 'permanent' && presumed === true ? true : undefined,
      conflict: kind === 'transient' && conflict === true ? true : undefined,
    };
    // A flag may be left over from the verdict of another kind.
    const dropped = (Object.keys(fields) as (keyof Statement)[]).find(
      (name) => fields[name] && statement[name] === undefined && !FLAGS.includes(name),
    );
    if (dropped)
      warnOf(source, () => named(dropped, 'unknown or invalid field', Object.keys(statement)));
    return statement;
  } catch {
    return undefined;
  }
}

/** Fills what a statement leaves out from what the error shows. It is certain unless it says not. */
export function complete(statement: Statement, shown: Verdict): Verdict {
  return withRetryAfter(
    {
      kind: statement.kind,
      reason: statement.reason ?? shown.reason,
      mayHaveSucceeded: statement.mayHaveSucceeded ?? shown.mayHaveSucceeded,
      ...(statement.presumed && { presumed: true }),
      ...(statement.conflict && { conflict: true }),
    },
    statement.retryAfterMs ?? shown.retryAfterMs,
  );
}
