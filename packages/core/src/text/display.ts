// Text for people to read. The console's page bundles this file, so it must import nothing.

// Control characters can move the cursor or retitle the window, and direction marks can reorder a line.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const escape = (character: string): string =>
  SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Untrusted text on one line, with control characters and direction marks escaped. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escape);
}

/** As `printable`, but line breaks and tabs stay. */
export function printableLines(text: string): string {
  const lines = text.replaceAll('\r\n', '\n');
  return lines.replace(UNSAFE, (unsafe) => ('\n\t'.includes(unsafe) ? unsafe : escape(unsafe)));
}

/** `20,000`. */
export const figure = (count: number): string => count.toLocaleString('en-US');

/** `1 record`, `20,000 records`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${figure(count)} ${count === 1 ? noun : plural}`;

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

/** `15 min`: rounded, in the largest unit of which there are at least two. */
export function durationText(ms: number): string {
  const [unit, unitMs] = UNITS.find(([, size]) => ms >= 2 * size) ?? ['s', 1_000];
  return `${figure(Math.round(ms / unitMs))} ${unit}`;
}
