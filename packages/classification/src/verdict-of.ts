import { classify } from './classify';
import { withNotes } from './notes';
import { ask, complete, isRetryLater, type Classifier, type Verdict } from './verdict';

function consult(classifier: Classifier, error: unknown): Verdict {
  const builtIn = classify(error);
  // A classifier that retries every error must not repeat a call that may have taken effect.
  if (classifier === classify || builtIn.reason === 'OutcomeUnknown') return builtIn;
  if (isRetryLater(builtIn)) return builtIn;
  const statement = ask(classifier, error);
  return statement ? withNotes(complete(statement, builtIn), error) : builtIn;
}

/**
 * The verdict that a policy or a worker acts on. `aborted` is whether one of the caller's own
 * signals has aborted: many clients raise the same error for an abort and for their own timeout,
 * so only the signal can tell. The built-in rules stand in for a classifier that fails.
 */
export function verdictOf(classifier: Classifier, error: unknown, aborted: boolean): Verdict {
  if (aborted) return { kind: 'cancelled', reason: 'Aborted', mayHaveSucceeded: true };
  const verdict = consult(classifier, error);
  if (verdict.kind !== 'cancelled') return verdict;
  return { kind: 'transient', reason: 'Timeout', mayHaveSucceeded: true };
}
