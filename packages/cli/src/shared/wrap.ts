import { printable } from '@holdfast/core';

import { lineWidth } from './table';
import { wrapped } from './text';

const WIDEST = 100;

/** Prose, broken between words to fit the terminal. In a pipe it stays on one line. */
export function paragraph(text: string, indent = ''): string {
  const room = lineWidth();
  const lines = wrapped(
    printable(text),
    room === Infinity ? room : Math.min(room, WIDEST) - indent.length,
  );
  return lines.map((line) => indent + line).join('\n');
}
