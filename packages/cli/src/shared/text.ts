// Control characters can move the cursor or retitle the window, and direction marks can reorder a line.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const escape = (character: string): string =>
  SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Someone else's text on one line, with everything that a terminal would act on spelled out. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escape);
}

/** As `printable`, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  const lines = text.replaceAll('\r\n', '\n');
  return lines.replace(UNSAFE, (unsafe) => ('\n\t'.includes(unsafe) ? unsafe : escape(unsafe)));
}

/** JSON that reads back the same, and is safe on a terminal. */
export function jsonText(value: unknown, indent?: number): string {
  return printableLines(JSON.stringify(value, undefined, indent));
}

/** `20,000`. */
export const figure = (count: number): string => count.toLocaleString('en-US');

/** `1 record`, `20,000 records`. */
export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
