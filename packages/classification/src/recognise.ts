import type { Finding } from './family';
import { isFields, type Fields } from './fields';
import { Matcher } from './matcher';

// An app meets a few dozen names, unless its errors take theirs from data.
const MAX_NAMES = 200;

// Made at the first failure, so that loading the package does not pay for them.
let allMatchers: Matcher[] | undefined;
const withCode = new Map<string, Matcher[]>();
const withoutCode = new Map<string, Matcher[]>();

function loadMatchers(): Matcher[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a file of its own, read only now
  const { FAMILIES } = require('./families') as typeof import('./families');
  return FAMILIES.map(Matcher.of);
}

function matchersFor(name: string, hasCode: boolean): Matcher[] {
  const matchersByName = hasCode ? withCode : withoutCode;
  const known = matchersByName.get(name);
  if (known) return known;
  allMatchers ??= loadMatchers();
  const matchers = allMatchers.filter((matcher) => matcher.isFor(name, hasCode));
  if (matchersByName.size < MAX_NAMES) matchersByName.set(name, matchers);
  return matchers;
}

// Not through `field`, which is slow beside a plain read.
function matchersOf(error: Fields): Matcher[] {
  try {
    const { name, code } = error;
    return matchersFor(typeof name === 'string' ? name : '', code !== undefined);
  } catch {
    return matchersFor('', true);
  }
}

/** What the first family that knows this error says of it. Its causes are not looked at. */
export function recognise(error: unknown): Finding | undefined {
  if (!isFields(error)) return undefined;
  for (const matcher of matchersOf(error)) {
    const finding = matcher.match(error);
    if (finding) return finding;
  }
  return undefined;
}
