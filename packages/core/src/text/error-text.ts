import { BoundedMap } from '../bounded-map';

/** What is safe to log or store of a thrown value: bounded, masked, and without headers or bodies. */
export interface ErrorDescription {
  type: string;
  message: string;
  code?: string | number;
  status?: number;
  stack?: string;
  cause?: ErrorDescription;
}

const MAX_MESSAGE_LENGTH = 2_000;
const MAX_STACK_LENGTH = 4_000;
const MAX_CAUSES = 4;

const PLAIN_NAME = String.raw`(?:(?:access|account|api|secret|private|subscription|functions|shared)[-_ ]?key|signature|password|passphrase|passcode|passwd|(?<![a-z])pass|(?:db|user|smtp)pass|pwd|secret|token)`;
// The app setting `Name__credential` holds only a kind of identity.
const CREDENTIAL = String.raw`(?<!__)credentials?`;
const SECRET_NAME = `(?:${PLAIN_NAME}|${CREDENTIAL})`;
// Before a colon these begin a sentence, or are the name of an error.
const NO_SECRET = String.raw`(?<!unexpected |invalid|expired|missing)`;
// Where text is as likely to follow as a value: it starts with neither a label nor a word of a sentence.
const NO_PROSE = String.raw`(?![\w.-]{1,64}:\s|(?:[a-z']{1,32}|\d{1,3})[,.]? \S|- )`;
// A list of objects, or of sentences as in a validation error, is left to the other patterns.
const NO_MESSAGES = String.raw`(?!\s*(?:[\]{]|\\?["'](?!Bearer|Basic)[a-z']+ [a-z]+[ ."'\\]))`;
const BARE_VALUE = String.raw`(?![{[\\])[^\s"']*[^\s"',;}]`;

/** A pattern for the text before a closing quote. A backslash escapes one. */
const upTo = (quote: string): string => String.raw`[^${quote}\\]*(?:\\[^]?[^${quote}\\]*)*`;

// Each pattern keeps its first group and hides the rest. None can backtrack far.
const SECRETS: readonly RegExp[] = [
  /(\b(?:Bearer|Basic|SharedKey(?:Lite)?) +)(?=[\w.~+/:=-]{0,64}(?:[\d._~+/=-][\w=]|[a-z][A-Z]))[\w.~+/:=-]+/g,
  // A value in brackets, or in braces that hold no object.
  new RegExp(
    String.raw`(${NO_SECRET}(?:${SECRET_NAME}|authorization|cookie)\\{0,7}["']?[ \t]*(?::|=>?)\s*)(?:\[${NO_MESSAGES}(?:"${upTo('"')}"?|\\[^]?|[^\]"\\]+)*\]?|\{[^\s"':{}]+\})[^\s"',;&}\]]*`,
    'gi',
  ),
  // A block or a list in YAML, which lasts as long as its indentation.
  new RegExp(
    String.raw`(${SECRET_NAME}:[ \t]*)(?:[|>][+-]?\r?\n([ \t]+).*(?:\r?\n\2.*)*|\r?\n( *- )${NO_PROSE}.*(?:\r?\n\3.*)*)`,
    'gi',
  ),
  /(\b(?:authorization|cookie)\\?["']?\s*[:=]\s*\\?["']?(?:Bearer |Basic )?)[^\r\n"']+/gi,
  // In a connection string, only a semicolon ends a password that has no quotes.
  /(;\s{0,4}(?:password|pwd)\s{0,4}=\s{0,4})[^\s;"'{][^\r\n;]*/gi,
  new RegExp(
    String.raw`(${SECRET_NAME}["'\]]?\s*(?:=(?!>\s*["'])>?|%3D)(?:\s*(?=["'])|[ \t]*|\s{0,4}))(?:(?:"${upTo('"')}"?)+|(?:'${upTo("'")}'?)+|\{[^}]*\}?|[^\s;&"']+)`,
    'gi',
  ),
  // A value in quotes ends only at its own kind of quote.
  ...['"', "'"].map(
    (quote) =>
      new RegExp(String.raw`(${SECRET_NAME}["'\]]?\s*(?::|=>)\s*${quote})${upTo(quote)}`, 'gi'),
  ),
  // JSON that is itself a string in JSON, perhaps more than once.
  new RegExp(String.raw`(${SECRET_NAME}\\{0,7}["']?\s*:\s*\\{1,7}["'])[^"]*`, 'gi'),
  // A header, a line of YAML or a number in JSON, where the value has no quotes.
  new RegExp(
    String.raw`(${NO_SECRET}${PLAIN_NAME}(?:\\?["'])?[ \t]*:(?!:)[ \t]*(?:Bearer |Basic )?)${BARE_VALUE}`,
    'gi',
  ),
  // The same on the next line, or after a name with which Azure's identity errors begin.
  new RegExp(
    String.raw`(${NO_SECRET}(?:${SECRET_NAME}["']?[ \t]*[:=][ \t]*(?:\r?\n|(?:\\r)?\\n)\s*|${CREDENTIAL}["']?[ \t]*:(?!:)[ \t]*))${NO_PROSE}${BARE_VALUE}`,
    'gi',
  ),
  new RegExp(String.raw`(<\w{0,32}${SECRET_NAME}>\s*)[^<\s][^<\r\n]*`, 'gi'),
  new RegExp(
    String.raw`(--[a-z-]{0,32}${SECRET_NAME} +(?:\\\r?\n\s*)?)(?:"[^"]*"?|'[^']*'?|[^\s-]\S*)`,
    'gi',
  ),
  // Keys that their issuers mark with a prefix: Stripe, GitHub, GitLab, Slack, npm, Google and others.
  /(\b(?:[sr]k_(?:live|test)_|whsec_|gh[opsur]_|github_pat_|glpat-|xox[abeprs]-))[\w-]{4,}/g,
  /(\b(?:sk-|npm_(?=[^\W_]{20})|AIza|SG\.))[\w.-]{20,}/g,
  /((?:[?&]|\b(?=sig))(?:sig|code|key)(?:=|%3D))[^\s&;"']+/gi,
  // A URL's password may hold a slash, and its user an @. But in a web address, digits and then a slash are a port.
  /(:\/\/[^\s/:[]{0,256}:)(?!(?<=(?:https?|wss?):\/\/[\w.-]{1,256}:)\d{1,5}[/?#])[^\s"]{1,512}(?=@)/g,
  /(\b(?:hooks\.slack|webhook\.office|discord)\.com\/\w{1,20}\/)[\w/@-]+/g,
  /(-----BEGIN [A-Z ]{0,32}PRIVATE KEY-----)[^-]+/g,
  /(\b)eyJ[\w-]{8,}(?:\.[\w-]*){0,2}/g,
];

const SECRET_HOLDER = new RegExp(`(?:${PLAIN_NAME}|^key|credentials?)$`, 'i');

/** Whether an option or field of this name would hold a secret. */
export const namesASecret = (name: string): boolean => SECRET_HOLDER.test(name);

/** Hides keys, SAS signatures, tokens and passwords. */
export function maskSecrets(text: string): string {
  return SECRETS.reduce((masked, secret) => masked.replace(secret, '$1***'), text);
}

/** For a property, whose name may be all that marks its value as a secret. */
export const maskValue = (name: string, value: string): string =>
  maskSecrets(`${name}=x`) === `${name}=x` ? maskSecrets(value) : '***';

/** Cuts to `maxLength` UTF-16 units, never inside a surrogate pair. */
export function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

// In an outage every message fails with the same few texts, and masking is most of the cost of describing them.
const lately = new BoundedMap<string, string>(32);

/** Masks, then cuts: a cut made first could leave half a secret that no pattern knows. */
export function safeText(text: string, maxLength: number): string {
  const margin = 1_024;
  const start = truncate(text, maxLength + margin);
  let masked = lately.get(start);
  if (masked === undefined) lately.set(start, (masked = maskSecrets(start)));
  return truncate(masked, maxLength);
}

function typeOf(error: Record<string, unknown>): string {
  // Many libraries subclass Error and leave its name alone.
  const named = typeof error.name === 'string' && error.name !== 'Error' && error.name !== '';
  return safeText(named ? String(error.name) : error.constructor?.name || 'Error', 100);
}

function describeObject(
  error: Record<string, unknown>,
  causesLeft: number,
  withStack: boolean,
): ErrorDescription {
  const { message, code } = error;
  const status = error.status ?? error.statusCode;
  const cause: unknown =
    error.cause ?? (Array.isArray(error.errors) ? error.errors.at(-1) : undefined);
  const description: ErrorDescription = {
    type: typeOf(error),
    message: typeof message === 'string' ? safeText(message, MAX_MESSAGE_LENGTH) : '',
  };
  if (typeof code === 'string') description.code = safeText(code, 100);
  if (typeof code === 'number') description.code = code;
  if (typeof status === 'number') description.status = status;
  if (withStack && typeof error.stack === 'string')
    description.stack = safeText(error.stack, MAX_STACK_LENGTH);
  if (cause != null && causesLeft > 0) description.cause = describe(cause, causesLeft - 1, false);
  return description;
}

function describe(error: unknown, causesLeft: number, withStack: boolean): ErrorDescription {
  try {
    if (typeof error === 'object' && error !== null)
      return describeObject(error as Record<string, unknown>, causesLeft, withStack);
    return { type: typeof error, message: safeText(String(error), MAX_MESSAGE_LENGTH) };
  } catch {
    return { type: 'Error', message: 'The error could not be read.' };
  }
}

/** Describes any thrown value with its causes. It never throws. */
export function describeError(error: unknown, { withStack = true } = {}): ErrorDescription {
  return describe(error, MAX_CAUSES, withStack);
}

/** The error and its causes on one line: `TypeError: fetch failed; caused by Error: connect ECONNREFUSED`. */
export function errorLine({ type, message, cause }: ErrorDescription): string {
  const line = message === '' ? type : `${type}: ${message}`;
  const causes = cause && errorLine(cause);
  // A message may quote its cause already.
  return causes && !message.includes(`(${causes})`) ? `${line}; caused by ${causes}` : line;
}

/**
 * The error to pass on to a caller. Once all their tries have failed, Node and the Azure SDKs throw
 * errors with an empty message: this gives the last try's error instead, or else fills in the code.
 */
export function withMessage(error: unknown): unknown {
  const { message, code, errors } = (error ?? {}) as Record<string, unknown>;
  if (message !== '') return error;
  if (Array.isArray(errors) && errors.length > 0) return withMessage(errors.at(-1));
  if (code !== undefined) Reflect.set(error as object, 'message', String(code));
  return error;
}
