import { maskSecrets, namesASecret, truncate } from './text/error-text';
import { OptionError } from './errors';

/** What an option must be: in words, for the error, and as a test. */
export interface Rule {
  readonly must: string;
  readonly required?: boolean;
  accepts(value: unknown): boolean;
}

/** A rule for every key, so that an option cannot be added without its check. */
export type Rules<Options> = { readonly [Key in keyof Options]-?: Rule };

const LONGEST_NAME = 100;

const rule = (must: string, accepts: (value: unknown) => boolean): Rule => ({ must, accepts });

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const range = (min: number, max: number): string =>
  max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;

const withMethods = (what: string, ...methods: string[]): Rule =>
  rule(
    what,
    (value) => isObject(value) && methods.every((name) => typeof value[name] === 'function'),
  );

/** The rules that options are checked against, and ways to combine them. */
export const is = {
  rule,
  withMethods,
  required: (inner: Rule): Rule => ({ ...inner, required: true }),
  number: (min: number, max = Infinity): Rule =>
    rule(
      `a finite number ${range(min, max)}`,
      (value) =>
        typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max,
    ),
  integer: (min: number, max = Infinity): Rule =>
    rule(
      `a whole number ${range(min, max)}`,
      (value) =>
        typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
    ),
  // Not through `show`: rules are made at load, and its search for secrets is slow to start.
  oneOf: (...choices: unknown[]): Rule =>
    rule(`one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`, (value) =>
      choices.includes(value),
    ),
  either: (...rules: Rule[]): Rule =>
    rule(rules.map(({ must }) => must).join(', or '), (value) =>
      rules.some((one) => one.accepts(value)),
    ),
  listOf: (inner: Rule): Rule =>
    rule(
      `a non-empty list, each item ${inner.must}`,
      (value) =>
        Array.isArray(value) &&
        value.length > 0 &&
        Array.from(value).every((item) => inner.accepts(item)),
    ),
  boolean: rule('true or false', (value) => typeof value === 'boolean'),
  text: rule('a non-empty string', (value) => typeof value === 'string' && value.trim() !== ''),
  function: rule('a function', (value) => typeof value === 'function'),
  object: rule('an object', isObject),
  clock: withMethods('a Clock', 'now', 'monotonic', 'setTimer'),
  logger: withMethods('console or a pino-style logger', 'debug', 'info', 'warn', 'error'),
  signal: withMethods('an AbortSignal', 'addEventListener', 'throwIfAborted'),
};

// A webhook's secret is its path.
const withoutUrlPath = (text: string): string =>
  text.replace(/^(\s*https?:\/\/[^/]*\/).+/is, '$1***');

function classOf(value: object): string | undefined {
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  return typeof name === 'string' && name !== '' && name !== 'Object' ? name : undefined;
}

// An object is named, not printed: it may hold a credential.
function show(value: unknown): string {
  if (typeof value === 'string')
    return JSON.stringify(truncate(withoutUrlPath(maskSecrets(value)), 80));
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value))
    return truncate(`[${value.slice(0, 20).map(showItem).join(', ')}]`, 120);
  if (!isObject(value)) return String(value);
  const className = classOf(value);
  return className ? `an instance of ${className}` : 'an object';
}

const showItem = (item: unknown): string => (Array.isArray(item) ? '[…]' : show(item));

// A bare key looks like any other text, so only the option's name can give it away.
const showOption = (option: string, value: unknown): string =>
  typeof value === 'string' && namesASecret(option) ? 'a string' : show(value);

/** The error for a value that breaks its rule. It never prints a secret. */
export function optionError(
  owner: string,
  option: string,
  must: string,
  value: unknown,
): OptionError {
  return new OptionError(
    `${owner}: ${option} must be ${must}, but is ${showOption(option, value)}.`,
  );
}

/** Names the choice that `given` may be a slip for: one a few letters off, or that it is the start of. */
export function didYouMean(given: string, choices: readonly string[]): string {
  const { distance } = require('fastest-levenshtein') as typeof import('fastest-levenshtein');
  const typed = given.slice(0, LONGEST_NAME).toLowerCase();
  const slipsTo = (choice: string): number => distance(typed, choice.toLowerCase());
  const nearestFirst = choices.toSorted((one, other) => slipsTo(one) - slipsTo(other));
  const meant = nearestFirst.find(
    (choice) =>
      slipsTo(choice) <= typed.length / 3 ||
      (typed.length > 2 && choice.toLowerCase().startsWith(typed)),
  );
  return meant ? ` Did you mean "${meant}"?` : '';
}

const refusal = (owner: string, problem: string, rules: object, hint = ''): OptionError =>
  new OptionError(`${owner}: ${problem}.${hint} The options are ${Object.keys(rules).join(', ')}.`);

/** Throws an `OptionError` for an unknown key, a missing required one, or a value that breaks its rule. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: Rules<Options>,
): void {
  if (!isObject(options))
    throw refusal(owner, `options must be an object, but is ${show(options)}`, rules);
  for (const [key, value] of Object.entries(options)) {
    if (Object.hasOwn(rules, key)) continue;
    // Such as retry() where its options belong: the key alone would mean nothing to the caller.
    const origin = classOf(options) ? `, in ${show(options)}` : '';
    throw refusal(
      owner,
      `unknown option ${show(key)} (set to ${showOption(key, value)})${origin}`,
      rules,
      didYouMean(key, Object.keys(rules)),
    );
  }
  for (const [key, { must, required, accepts }] of Object.entries<Rule>(rules)) {
    const value = options[key];
    if (value === undefined ? required : !accepts(value))
      throw optionError(owner, key, must, value);
  }
}
