import { findInChain } from './causes';
import { classify } from './classify';
import { field } from './fields';
import { wentUnanswered, type Verdict } from './verdict';

/**
 * Whether the user called the failure permanent, by a `PermanentError` or a rule, and so vouches
 * that the call was refused. A TypeError or a validation error is no such statement: it may come
 * from reading the answer to a call that worked. Nor is a `PermanentError` around a timeout.
 */
export function isDeclaredPermanent(error: unknown, { kind, presumed }: Verdict): boolean {
  if (kind !== 'permanent' || presumed) return false;
  const declared = findInChain(error, (link) =>
    field(link, 'isPermanentError') === true ? link : undefined,
  );
  if (!declared) return classify(error).kind !== 'permanent';
  return !wentUnanswered(classify(field(declared, 'cause')));
}

/** Whether a call that failed may be made again without doing anything twice. */
export const hadNoEffect = (error: unknown, verdict: Verdict): boolean =>
  verdict.reason !== 'OutcomeUnknown' &&
  (!verdict.mayHaveSucceeded || isDeclaredPermanent(error, verdict));

/** The dead-letter reason that a `PermanentError` in the chain gives, if any. */
export function declaredReasonOf(error: unknown): string | undefined {
  return findInChain(error, (link) => {
    const reason = field(link, 'isPermanentError') === true && field(link, 'deadLetterReason');
    return typeof reason === 'string' ? reason : undefined;
  });
}
