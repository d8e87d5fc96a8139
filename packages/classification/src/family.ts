import type { Fields } from './fields';
import type { Verdict } from './verdict';

/** Everything that a rule can say about a failure. */
export const MEANINGS = {
  /** Never sent, turned away or rolled back. */
  unavailable: { kind: 'transient', mayHaveSucceeded: false },
  /** Sent, and no clear answer came. */
  interrupted: { kind: 'transient', mayHaveSucceeded: true },
  /** Lost a race with another caller, and changed nothing. */
  conflict: { kind: 'transient', mayHaveSucceeded: false, conflict: true },
  /** The same request is being carried out already. */
  inProgress: { kind: 'transient', mayHaveSucceeded: true, conflict: true },
  throttled: { kind: 'throttled', mayHaveSucceeded: false },
  /** The request itself is at fault. */
  invalid: { kind: 'permanent', mayHaveSucceeded: false },
  /** The request seems to be at fault, but a broken gateway or deployment would answer the same. */
  rejected: { kind: 'permanent', mayHaveSucceeded: false, presumed: true },
  /** Not to be tried again, though the call may have gone through. */
  fatal: { kind: 'permanent', mayHaveSucceeded: true },
  /** A fault in the code, which can strike after the call has gone through. */
  bug: { kind: 'permanent', mayHaveSucceeded: true, presumed: true },
  /** Turned away until someone fixes a credential, a certificate or a resource. */
  misconfigured: { kind: 'misconfigured', mayHaveSucceeded: false },
  /** Sent, and answered in a way that this client is not set up to read. */
  mismatched: { kind: 'misconfigured', mayHaveSucceeded: true },
  blocked: { kind: 'blocked', mayHaveSucceeded: false },
  cancelled: { kind: 'cancelled', mayHaveSucceeded: true },
  unclear: { kind: 'unknown', mayHaveSucceeded: true },
} as const;

export type Meaning = keyof typeof MEANINGS;

/** Between an error and its cause the stronger evidence decides, and on a tie the outer error. */
export const STRENGTH = { none: 0, guess: 1, wrapper: 2, known: 3, stated: 4, final: 5 } as const;

/** A verdict, and how good the evidence for it is. */
export interface Finding {
  verdict: Verdict;
  strength: number;
}

export type Key = string | number;
type Pattern = Key | RegExp;

/** The rules for one library's errors, or for one field of them. */
export interface Family {
  /** Only errors with such a name are looked at, so the family costs the others nothing. */
  names?: RegExp;
  /** Likewise, only errors that have a `code`. */
  needsCode?: true;
  /**
   * The code, name or text that the rules look at. Anything else means
   * "not one of mine". An exception is also given the key that led to it.
   */
  keyOf?(error: Fields, outerKey?: Key): unknown;
  /** In place of `keyOf`: several keys, of which the first that a rule knows counts. */
  keysOf?(error: Fields): readonly string[];
  /** For a key that says too little, the families to ask first. */
  exceptions?: Record<Key, readonly Family[]>;
  /** An exact key goes before a RegExp. Those are tried from the top, and anchored where keys can be long. */
  rules: Partial<Record<Meaning, readonly Pattern[]>>;
  /** For a key that no rule names. Without it, the next family is asked. */
  otherwise?: Meaning;
  /** Goes before the key in the reason, where the key alone would say little. */
  label?: string;
  /** `known` unless set. */
  strength?: keyof typeof STRENGTH;
}
