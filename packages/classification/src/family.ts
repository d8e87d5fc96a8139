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
  /** Not to be tried again, though the call may have gone through: a bug can strike after it. */
  fatal: { kind: 'permanent', mayHaveSucceeded: true },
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
  /** The code, name or text that the rules look at. Anything else means "not one of mine". */
  keyOf(error: Fields): unknown;
  /** Read from the top. A pattern that is a RegExp must be anchored, as keys can be long. */
  rules: Partial<Record<Meaning, readonly Pattern[]>>;
  /** For a key that no rule names. Without it, the next family is asked. */
  otherwise?: Meaning;
  /** Goes before the key in the reason, where the key alone would say little. */
  label?: string;
  /** `known` unless set. */
  strength?: keyof typeof STRENGTH;
}

const MAX_REASON_LENGTH = 80;

/** The part of the key that the pattern matches. The rest of a message may hold anything. */
function matchedPart(pattern: Pattern, key: string | number): string | undefined {
  if (typeof pattern === 'object') return pattern.exec(String(key))?.[0];
  return pattern === key ? String(key) : undefined;
}

function findingOf(family: Family, meaning: Meaning, key: string): Finding {
  const { kind, mayHaveSucceeded } = MEANINGS[meaning];
  const reason = family.label ? `${family.label} ${key}` : key;
  return {
    verdict: { kind, reason, mayHaveSucceeded },
    strength: STRENGTH[family.strength ?? 'known'],
  };
}

function keyIn(family: Family, error: Fields): unknown {
  try {
    return family.keyOf(error);
  } catch {
    return undefined;
  }
}

export function match(family: Family, error: Fields): Finding | undefined {
  const key = keyIn(family, error);
  if (typeof key !== 'string' && typeof key !== 'number') return undefined;
  for (const meaning of Object.keys(family.rules) as Meaning[]) {
    for (const pattern of family.rules[meaning] ?? []) {
      const part = matchedPart(pattern, key);
      if (part !== undefined) return findingOf(family, meaning, part);
    }
  }
  if (!family.otherwise) return undefined;
  return findingOf(family, family.otherwise, safeText(String(key), MAX_REASON_LENGTH));
}
