import { truncate } from '@holdfast/core';

import { figure, jsonText, printable } from './text';

/** Writes a result to standard output. Pass other people's text through `printable` first. */
export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

/** Writes to standard error, which keeps standard output clean for a pipe. */
export function tell(line: string): void {
  process.stderr.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(jsonText(value, 2));
}

/** Colours that switch themselves off for a pipe or `NO_COLOR`. */
export function colors(): ReturnType<typeof import('picocolors').createColors> {
  const { createColors } = require('picocolors') as typeof import('picocolors');
  return createColors(process.stdout.isTTY && process.stdout.hasColors());
}

export type Cell = string | number | undefined;

const GAP = '  ';
const NARROWEST_LAST_COLUMN = 30;

const BORDERS = ['top', 'bottom'].flatMap((edge) => [
  edge,
  `${edge}-left`,
  `${edge}-mid`,
  `${edge}-right`,
]);
const NO_BORDERS = Object.fromEntries(
  [...BORDERS, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((part) => [
    part,
    '',
  ]),
);

const cellText = (cell: Cell): string =>
  typeof cell === 'number' ? figure(cell) : printable(cell ?? '');

function roomForLastColumn(rows: string[][]): number {
  if (!process.stdout.isTTY) return Infinity;
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_cell, column) =>
      rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
    );
  const used = widths.reduce((sum, width) => sum + width + GAP.length, 0);
  return Math.max(process.stdout.columns - used, NARROWEST_LAST_COLUMN);
}

/**
 * Aligned columns, with numbers to the right and every cell made printable. On a terminal the last
 * column is cut to fit. With an empty `head` there is no heading.
 */
export function table(head: string[], rows: Cell[][]): string {
  const Table = require('cli-table3') as typeof import('cli-table3');
  const texts = rows.map((row) => row.map(cellText));
  const room = roomForLastColumn([...texts, head]);
  const drawn = new Table({
    head: head.map((title) => colors().bold(title)),
    chars: { ...NO_BORDERS, middle: GAP },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0, compact: true },
    colAligns: rows[0]?.map((cell) => (typeof cell === 'number' ? 'right' : 'left')) ?? [],
  });
  for (const row of texts) drawn.push(row.with(-1, truncate(row.at(-1) ?? '', room)));
  const lines = drawn.toString().split('\n');
  return lines.map((line) => line.trimEnd()).join('\n');
}
