import { printableLines } from '@holdfast/core';

/** JSON that reads back the same, and is safe on a terminal. */
export function jsonText(value: unknown, indent?: number): string {
  return printableLines(JSON.stringify(value, undefined, indent));
}

const PLAIN = /^[ -~]*$/;

/** How many of a terminal's cells the text takes. */
export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  return (require('string-width') as typeof import('string-width'))(text);
}

let graphemes: Intl.Segmenter | undefined;

/** The longest start of the text that fits, ending between two characters as a reader sees them. */
function prefixWithin(text: string, width: number): string {
  if (PLAIN.test(text)) return text.slice(0, width);
  let used = 0;
  for (const { segment, index } of (graphemes ??= new Intl.Segmenter()).segment(text)) {
    if ((used += widthOf(segment)) > width && index > 0) return text.slice(0, index);
  }
  return text;
}

export function cutToWidth(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${prefixWithin(text, width - 1)}…`;
}

/** One line of printable text as lines of at most `width`, broken at spaces where it has any. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text;
  while (width > 0 && widthOf(rest) > width) {
    const space = prefixWithin(rest, width + 1).lastIndexOf(' ');
    const line = space > 0 ? rest.slice(0, space) : prefixWithin(rest, width);
    lines.push(line);
    rest = rest.slice(line.length).trimStart();
  }
  return [...lines, rest];
}
