import { STRENGTH, type Finding } from './family';
import { withRetryAfter, type FailureKind } from './verdict';

// Permanent is last: while any part of a failure can heal, the message deserves another try.
const PRECEDENCE: readonly FailureKind[] = [
  'throttled',
  'transient',
  'blocked',
  'misconfigured',
  'unknown',
  'cancelled',
  'permanent',
];

function place({ verdict, strength }: Finding): number {
  if (strength === STRENGTH.final) return -1;
  // Within its kind, what is presumed goes first, as it may heal, and a lost race goes last.
  const nudge = verdict.presumed ? -0.25 : verdict.conflict ? 0.25 : 0;
  return PRECEDENCE.indexOf(verdict.kind) + nudge;
}

/** One finding for one or more failures that happened together. */
export function combine(findings: readonly Finding[]): Finding {
  const leader = findings.reduce((best, next) => (place(next) < place(best) ? next : best));
  const mayHaveSucceeded = findings.some(({ verdict }) => verdict.mayHaveSucceeded);
  const delays = findings.flatMap(({ verdict }) => verdict.retryAfterMs ?? []);
  const longest = delays.length > 0 ? Math.max(...delays) : undefined;
  return {
    verdict: withRetryAfter({ ...leader.verdict, mayHaveSucceeded }, longest),
    strength: leader.strength,
  };
}
