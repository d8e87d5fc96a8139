import { safeText } from '@holdfast/core';
import type { Fields } from './fields';
import type { Verdict } from './verdict';

/** Everything that a rule can say about a failure. */
const MEANINGS = {
  /** Never sent, turned away or rolled back. */
  unavailable: { kind: 'transient', mayHaveSucceeded: false },
  /** Sent, and no clear answer came. */
  interrupted: { kind: 'transient', mayHaveSucceeded: true },
  throttled: { kind: 'throttled', mayHaveSucceeded: false },
  /** The request itself is at fault. */
  invalid: { kind: 'permanent', mayHaveSucceeded: false },
  /** The request seems to be at fault, but a broken gateway or deployment would answer the same. */
  rejected: { kind: 'permanent', mayHaveSucceeded: false, presumed: true },
  /** Not to be tried again, though the call may have gone through. */
  fatal: { kind: 'permanent', mayHaveSucceeded: true },
  /** A fault in the code, which can strike after the call has gone through. */
  bug: { kind: 'permanent', mayHaveSucceeded: true, presumed: true },
  /** Turned away until someone mends a credential, a certificate or a resource. */
  misconfigured: { kind: 'misconfigured', mayHaveSucceeded: false },
  /** Sent, and answered in a way that this client is not set up to read. */
  mismatched: { kind: 'misconfigured', mayHaveSucceeded: true },
  blocked: { kind: 'blocked', mayHaveSucceeded: false },
  cancelled: { kind: 'cancelled', mayHaveSucceeded: true },
  unclear: { kind: 'unknown', mayHaveSucceeded: true },
} as const;

type Meaning = keyof typeof MEANINGS;

/** Between an error and its cause the stronger evidence decides, and on a tie the outer error. */
export const STRENGTH = { none: 0, guess: 1, wrapper: 2, known: 3, stated: 4, final: 5 } as const;

/** A verdict, and how good the evidence for it is. */
export interface Finding {
  verdict: Verdict;
  strength: number;
}

type Pattern = string | number | RegExp;

/** The rules for one library's errors, or for one field of them. */
export interface Family {
  /** Only errors with such a name are looked at, so the family costs the others nothing. */
  names?: RegExp;
  /** The code, name or text that the rules look at. Anything else means "not one of mine". */
  keyOf(error: Fields): unknown;
  /** An exact key goes before a RegExp. Those are tried from the top, and anchored, as keys can be long. */
  rules: Partial<Record<Meaning, readonly Pattern[]>>;
  /** For a key that no rule names. Without it, the next family is asked. */
  otherwise?: Meaning;
  /** Goes before the key in the reason, where the key alone would say little. */
  label?: string;
  /** `known` unless set. */
  strength?: keyof typeof STRENGTH;
}

const MAX_REASON_LENGTH = 80;

function findingOf(family: Family, meaning: Meaning, key: string): Finding {
  const reason = family.label ? `${family.label} ${key}` : key;
  return {
    verdict: { ...MEANINGS[meaning], reason },
    strength: STRENGTH[family.strength ?? 'known'],
  };
}

/** A family's rules, arranged for look-up. */
export class Matcher {
  private readonly keyOf: Family['keyOf'];
  private readonly exact = new Map<string | number, Finding>();
  private readonly patterns: { pattern: RegExp; meaning: Meaning }[] = [];

  constructor(private readonly family: Family) {
    this.keyOf = family.keyOf;
    for (const meaning of Object.keys(family.rules) as Meaning[]) {
      for (const pattern of family.rules[meaning] ?? []) {
        if (typeof pattern === 'object') this.patterns.push({ pattern, meaning });
        else this.exact.set(pattern, findingOf(family, meaning, String(pattern)));
      }
    }
  }

  isFor(name: string): boolean {
    return this.family.names?.test(name) ?? true;
  }

  match(error: Fields): Finding | undefined {
    try {
      const key = this.keyOf(error);
      if (typeof key !== 'string' && typeof key !== 'number') return undefined;
      return this.exact.get(key) ?? this.matchText(String(key));
    } catch {
      return undefined;
    }
  }

  private matchText(key: string): Finding | undefined {
    const { family } = this;
    for (const { pattern, meaning } of this.patterns) {
      // Only the part that matches: the rest of a message may hold anything.
      const part = pattern.exec(key)?.[0];
      if (part !== undefined) return findingOf(family, meaning, part);
    }
    const { otherwise } = family;
    return otherwise && findingOf(family, otherwise, safeText(key, MAX_REASON_LENGTH));
  }
}
