import { UnreadableBodyError } from './errors';

// Every integer with fewer digits is safe.
const LONG_DIGITS = 16;
const BEFORE_A_NUMBER = /[\s:,[-]/;
// An escape, a quote, or a long integer that is no part of a fraction or an exponent.
const TOKENS = /\\.|"|(?<![\d.eE+-])-?\d{16}\d*(?![\d.eE])/g;

function isDigitAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  return code >= 0x30 && code <= 0x39;
}

/** Every body pays for this, so it reads only each 16th character until that is a digit. */
function mayHoldLongInteger(text: string): boolean {
  for (let end = LONG_DIGITS - 1; end < text.length; end += LONG_DIGITS) {
    if (!isDigitAt(text, end)) continue;
    let before = end - 1;
    while (before >= 0 && isDigitAt(text, before)) before--;
    if (end - before < LONG_DIGITS) end = before;
    else if (before < 0 || BEFORE_A_NUMBER.test(text.charAt(before))) return true;
    else while (end < text.length && isDigitAt(text, end)) end++;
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
  return mayHoldLongInteger(text) ? JSON.parse(withLongIntegersQuoted(text)) : value;
}
