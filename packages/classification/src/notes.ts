import { findInChain } from './causes';
import { field, isFields } from './fields';
import { isDelay, type Verdict } from './verdict';

/** What the breaker that let a call through had seen of the dependency. */
export interface BreakerRecord {
  /** In epoch milliseconds, or 0 if no call has succeeded. */
  lastSuccessAt: number;
  /** How many failures in a row it takes for an outage. */
  failureThreshold: number;
}

/** What a policy knows about a failure that the error itself does not show. */
export interface Notes {
  /** An earlier try of the same call may have taken effect. */
  mayHaveSucceeded?: true;
  /** The call was a failed probe of a circuit that first opened then, in epoch milliseconds. */
  circuitOpenedAt?: number;
  breaker?: BreakerRecord;
}

// Kept beside the error, which is the caller's and may be frozen.
const notesByError = new WeakMap<object, Notes>();

const notesOn = (error: unknown): Notes | undefined =>
  isFields(error) ? notesByError.get(error) : undefined;

/** Adds notes to an error without changing it. A thrown primitive cannot carry any. */
export function annotate(error: unknown, notes: Notes): void {
  if (!isFields(error)) return;
  const earlier = notesOn(error);
  notesByError.set(error, {
    mayHaveSucceeded: notes.mayHaveSucceeded ?? earlier?.mayHaveSucceeded,
    circuitOpenedAt: notes.circuitOpenedAt ?? earlier?.circuitOpenedAt,
    breaker: notes.breaker ?? earlier?.breaker,
  });
}

/** When the circuit that refused this call, or whose probe it was, first opened. */
export function circuitOpenedAt(error: unknown): number | undefined {
  return findInChain(error, (link) => {
    const isRefused = field(link, 'isBrokenCircuitError') === true;
    const openedAt = notesOn(link)?.circuitOpenedAt ?? (isRefused && field(link, 'openedAt'));
    return isDelay(openedAt) ? openedAt : undefined;
  });
}

export function breakerRecord(error: unknown): BreakerRecord | undefined {
  return findInChain(error, (link) => notesOn(link)?.breaker);
}

export function withNotes(verdict: Verdict, error: unknown): Verdict {
  if (verdict.mayHaveSucceeded) return verdict;
  const isNoted = findInChain(error, (link) => notesOn(link)?.mayHaveSucceeded);
  return isNoted ? { ...verdict, mayHaveSucceeded: true } : verdict;
}
