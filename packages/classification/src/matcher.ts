import { safeText } from '@holdfast/core';
import { MEANINGS, STRENGTH, type Family, type Finding, type Key, type Meaning } from './family';
import type { Fields } from './fields';

const MAX_REASON_LENGTH = 80;
// An app meets a few dozen codes, unless they come from data.
const MAX_REMEMBERED = 200;

function findingOf(family: Family, meaning: Meaning, key: string): Finding {
  const reason = family.label ? `${family.label} ${key}` : key;
  return {
    verdict: { ...MEANINGS[meaning], reason },
    strength: STRENGTH[family.strength ?? 'known'],
  };
}

const matchers = new Map<Family, Matcher>();

/** A family's rules, arranged for look-up. */
export class Matcher {
  private readonly keyOf: Family['keyOf'];
  private readonly keysOf: Family['keysOf'];
  private readonly exact = new Map<Key, Finding>();
  private readonly remembered = new Map<Key, Finding | null>();
  private readonly exceptions: Map<Key, Matcher[]> | undefined;
  private readonly patterns: { pattern: RegExp; meaning: Meaning }[] = [];

  private constructor(private readonly family: Family) {
    this.keyOf = family.keyOf;
    this.keysOf = family.keysOf;
    for (const [key, families] of Object.entries(family.exceptions ?? {})) {
      // An object's keys are text, and an error's may be numbers.
      const asked = families.map(Matcher.of);
      (this.exceptions ??= new Map()).set(key, asked).set(Number(key) || key, asked);
    }
    for (const meaning of Object.keys(family.rules) as Meaning[]) {
      for (const pattern of family.rules[meaning] ?? []) {
        if (typeof pattern === 'object') this.patterns.push({ pattern, meaning });
        else this.exact.set(pattern, findingOf(family, meaning, String(pattern)));
      }
    }
  }

  /** One for each family, however many lists it is in. */
  static of(family: Family): Matcher {
    const matcher = matchers.get(family) ?? new Matcher(family);
    matchers.set(family, matcher);
    return matcher;
  }

  isFor(name: string, hasCode: boolean): boolean {
    const { names, needsCode } = this.family;
    return (hasCode || !needsCode) && (names?.test(name) ?? true);
  }

  match(error: Fields, outerKey?: Key): Finding | undefined {
    try {
      const key = this.keyOf?.(error, outerKey);
      if (typeof key === 'string' || typeof key === 'number')
        return this.matchException(error, key) ?? this.matchKey(key);
      return this.keysOf && this.matchAny(this.keysOf(error));
    } catch {
      return undefined;
    }
  }

  private matchException(error: Fields, key: Key): Finding | undefined {
    const exceptions = this.exceptions?.get(key);
    if (!exceptions) return undefined;
    for (const exception of exceptions) {
      const finding = exception.match(error, key);
      if (finding) return finding;
    }
    return undefined;
  }

  private matchAny(keys: readonly string[]): Finding | undefined {
    for (const key of keys) {
      const finding = this.matchKey(key);
      if (finding) return finding;
    }
    return undefined;
  }

  private matchKey(key: Key): Finding | undefined {
    const known = this.exact.get(key) ?? this.remembered.get(key);
    if (known !== undefined) return known ?? undefined;
    const text = String(key);
    const finding = this.matchText(text);
    if (text.length <= MAX_REASON_LENGTH && this.remembered.size < MAX_REMEMBERED)
      this.remembered.set(key, finding ?? null);
    return finding;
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
