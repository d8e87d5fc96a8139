import { UnreadableBodyError } from './errors';

// Every integer with fewer digits is safe.
const LONG_DIGITS = 16;
const MAX_DEPTH_SEARCHED = 100;
// An escape, a quote, or a long integer that is no part of a fraction or an exponent.
const TOKENS = /\\.|"|(?<![\d.eE+-])-?\d{16}\d*(?![\d.eE])/g;

/** Every body pays for this, so it reads backwards from each 16th character, and stops at what is no digit. */
function hasLongRunOfDigits(text: string): boolean {
  const { length } = text;
  for (let end = LONG_DIGITS - 1; end < length; end += LONG_DIGITS) {
    const start = end - LONG_DIGITS + 1;
    while ((text.charCodeAt(end) - 0x30) >>> 0 < 10) {
      if (end-- === start) return true;
    }
  }
  return false;
}

/** Most long runs of digits are in strings or fractions. This says so sooner than a reading of the text would. */
function mayHoldUnsafeNumber(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === 'object' && value !== null && mayHoldUnsafeItem(value, depth + 1);
}

// Apart from the test of one value, so that V8 can inline that.
function mayHoldUnsafeItem(items: object, depth: number): boolean {
  if (depth > MAX_DEPTH_SEARCHED) return true;
  if (Array.isArray(items)) return items.some((item) => mayHoldUnsafeNumber(item, depth));
  for (const key in items) {
    if (mayHoldUnsafeNumber(items[key as keyof object], depth)) return true;
  }
  return false;
}

/** Puts quotes around each unsafe integer of valid JSON. */
function withLongIntegersQuoted(json: string): string {
  let quoted = '';
  let copiedTo = 0;
  let isInString = false;
  for (const { 0: token, index } of json.matchAll(TOKENS)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && !Number.isSafeInteger(Number(token))) {
      quoted += `${json.slice(copiedTo, index)}"${token}"`;
      copiedTo = index + token.length;
    }
  }
  return quoted + json.slice(copiedTo);
}

/** `JSON.parse`, except that no text is `undefined`, and an unsafe integer is a string of its digits. */
export function parseJson(text: string): unknown {
  if (text === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UnreadableBodyError(
      "The body is not JSON. Set body: 'text' or body: 'bytes' to receive it as it is.",
      (error as Error).message,
    );
  }
  const mayBeRounded = hasLongRunOfDigits(text) && mayHoldUnsafeNumber(value, 0);
  return mayBeRounded ? JSON.parse(withLongIntegersQuoted(text)) : value;
}
