import { once } from 'node:events';

import { truncate } from '@holdfast/core';

import { figure, jsonText, printable } from './text';

const NARROWEST = 30;

/** Writes a result to standard output. Pass other people's text through `printable` first. */
export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

/** For long output: waits while the reader is behind, so that memory stays flat. */
export async function write(text: string | Buffer): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** On a terminal, replaces the current line of standard error. The next `tell` writes over it. */
export function showStatus(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.write(truncate(text, Math.max(stderr.columns - 1, NARROWEST)));
  stderr.clearLine(1);
}

/** Writes to standard error, which keeps standard output clean for a pipe. */
export function tell(line: string): void {
  showStatus('');
  process.stderr.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(jsonText(value, 2));
}

/** Colours that switch themselves off for a pipe or `NO_COLOR`. */
export function colors(): ReturnType<typeof import('picocolors').createColors> {
  const { createColors } = require('picocolors') as typeof import('picocolors');
  // Given `undefined`, the library would guess, and would colour a pipe wherever CI is set.
  return createColors(process.stdout.isTTY === true && process.stdout.hasColors());
}

export type Cell = string | number | undefined;

const GAP = '  ';

const cellText = (cell: Cell): string =>
  typeof cell === 'number' ? figure(cell) : printable(cell ?? '');

/**
 * Aligned columns, with numbers to the right and every cell made printable. On a terminal the last
 * column is cut to fit. With an empty `head` there is no heading.
 */
export function table(head: string[], rows: Cell[][]): string {
  const widthOf = require('string-width') as typeof import('string-width');
  const texts = [...(head.length > 0 ? [head] : []), ...rows].map((row) => row.map(cellText));
  const widths = (texts[0] ?? []).map((_text, column) =>
    texts.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? '')), 0),
  );
  const last = widths.length - 1;
  const used = widths.slice(0, last).reduce((sum, width) => sum + width + GAP.length, 0);
  const { isTTY, columns } = process.stdout;
  const room = isTTY ? Math.max(columns - used, NARROWEST) : Infinity;

  function aligned(text: string, column: number): string {
    const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
    if (typeof rows[0]?.[column] === 'number') return padding + text;
    return column === last ? truncate(text, room) : text + padding;
  }

  const lines = texts.map((row) => row.map(aligned).join(GAP).trimEnd());
  if (head.length > 0) lines[0] = colors().bold(lines[0]);
  return lines.join('\n');
}
