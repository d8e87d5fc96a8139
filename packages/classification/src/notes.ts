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

/** What the breakers that a call went through know of its failure. */
export interface BreakerNotes {
  /** The circuit that refused the call, or whose probe it was. `openedAt` is in epoch milliseconds. */
  circuit?: { name: string; openedAt: number };
  breaker?: BreakerRecord;
  /** It came through one key's policy, so it says nothing of other keys. */
  isOfOneKey?: true;
}

/** What a policy knows about a failure that the error itself does not show. */
export interface Notes extends BreakerNotes {
  /** An earlier try of the same call may have taken effect. */
  mayHaveSucceeded?: true;
}

/** Notes are numbered, since a program may throw one error object again and again. */
type Numbered = { [Key in keyof Notes]?: { value: Notes[Key]; number: number } };

// Kept beside the error, which is the caller's and may be frozen.
const notesByError = new WeakMap<object, Numbered>();
let notesMade = 0;

/** The number of the latest note. Take it before a call, to tell that call's notes from older ones. */
export const latestNote = (): number => notesMade;

/** Adds notes to an error without changing it. A thrown primitive cannot carry any. */
export function annotate(
  error: unknown,
  { mayHaveSucceeded, circuit, breaker, isOfOneKey }: Notes,
): void {
  if (!isFields(error)) return;
  const number = ++notesMade;
  const notes = notesByError.get(error) ?? {};
  if (mayHaveSucceeded) notes.mayHaveSucceeded = { value: mayHaveSucceeded, number };
  if (circuit) notes.circuit = { value: circuit, number };
  if (breaker) notes.breaker = { value: breaker, number };
  if (isOfOneKey) notes.isOfOneKey = { value: isOfOneKey, number };
  notesByError.set(error, notes);
}

function noteOn<Key extends keyof Notes>(error: unknown, key: Key, since = 0): Notes[Key] {
  const note = isFields(error) ? notesByError.get(error)?.[key] : undefined;
  return note && note.number > since ? note.value : undefined;
}

function refusingCircuit(error: unknown): BreakerNotes['circuit'] {
  const openedAt = field(error, 'isBrokenCircuitError') === true && field(error, 'openedAt');
  return isDelay(openedAt) ? { name: String(field(error, 'circuit')), openedAt } : undefined;
}

/** What breakers have noted on an error or its causes after note number `since`. */
export function breakerNotes(error: unknown, since = 0): BreakerNotes {
  return {
    circuit: findInChain(error, (link) => noteOn(link, 'circuit', since) ?? refusingCircuit(link)),
    breaker: findInChain(error, (link) => noteOn(link, 'breaker', since)),
    isOfOneKey: findInChain(error, (link) => noteOn(link, 'isOfOneKey', since)),
  };
}

export function withNotes(verdict: Verdict, error: unknown): Verdict {
  if (verdict.mayHaveSucceeded) return verdict;
  const isNoted = findInChain(error, (link) => noteOn(link, 'mayHaveSucceeded'));
  return isNoted ? { ...verdict, mayHaveSucceeded: true } : verdict;
}
