import { figure, printable } from '@holdfast/core';

import { colors, write } from './output';
import { cutToWidth, widthOf, wrapped } from './text';

export type Cell = string | number | undefined;

/** A heading, with what becomes of its column on a terminal that is too narrow. */
export interface Column {
  title: string;
  /** Its text is cut no shorter than this. `Infinity` keeps it whole, as for an id to be pasted. */
  minWidth?: number;
  /** It is left out if the others need the room. The rightmost goes first. */
  optional?: boolean;
  /** Long text goes on in the lines below, and is not cut. Only for the last column. */
  wrap?: boolean;
}

export interface TableOptions {
  /** Where the table will be written. Default standard output. */
  stream?: NodeJS.WriteStream;
  /** Spaces before each line. */
  indent?: number;
}

interface Measured extends Column {
  index: number;
  width: number;
  isNumber: boolean;
}

const GAP = 2;
const MIN_WIDTH = { last: 24, other: 12 };
const ROWS_PER_WRITE = 1_000;
const WRITE_WITHIN_MS = 100;

const cellText = (cell: Cell): string =>
  typeof cell === 'number' ? figure(cell) : printable(cell ?? '');

/** The characters in a line, or `Infinity` for a pipe or a file. */
export const lineWidth = ({ isTTY, columns }: NodeJS.WriteStream = process.stdout): number =>
  isTTY ? columns || 80 : Infinity;

/** The columns that are shown, with widths that fit the room. What is spare goes to the leftmost first. */
function fitted(columns: Measured[], room: number): Measured[] {
  const last = columns.at(-1);
  const floorOf = (column: Measured): number => {
    const { width, isNumber, title, minWidth } = column;
    const usual = Math.max(column === last ? MIN_WIDTH.last : MIN_WIDTH.other, title.length);
    return isNumber ? width : Math.min(width, minWidth ?? usual);
  };
  let spare = columns.reduce((rest, column) => rest - floorOf(column) - GAP, room + GAP);
  const dropped = spare < 0 && columns.findLast(({ optional }) => optional);
  if (dropped)
    return fitted(
      columns.filter((column) => column !== dropped),
      room,
    );
  return columns.map((column) => {
    const floor = floorOf(column);
    // If no optional column is left, the last column is cut further, unless it must stay whole.
    const mayShrink = column === last && !column.isNumber && column.minWidth !== Infinity;
    const least = mayShrink ? Math.min(MIN_WIDTH.other - floor, 0) : 0;
    const extra = Math.max(Math.min(column.width - floor, spare), least);
    spare -= extra;
    return { ...column, width: floor + extra };
  });
}

/** Lays out rows that may come in batches. A column only ever widens. */
class Layout {
  private readonly columns: Measured[] = [];
  private hasHeadingLeft: boolean;

  constructor(
    head: (string | Column)[],
    private readonly options: TableOptions,
  ) {
    this.hasHeadingLeft = head.length > 0;
    for (const [index, given] of head.entries()) {
      const column = typeof given === 'string' ? { title: given } : given;
      this.columns.push({ ...column, index, width: widthOf(column.title), isNumber: false });
    }
  }

  lines(rows: Cell[][]): string[] {
    const { stream = process.stdout, indent = 0 } = this.options;
    const texts = rows.map((row) => row.map((cell, index) => this.measure(cell, index)));
    const shown = fitted(this.columns, lineWidth(stream) - indent);
    const lines = texts.map((row) => this.line(row, shown));
    if (!this.hasHeadingLeft) return lines;
    this.hasHeadingLeft = false;
    const titles = this.columns.map(({ title }) => printable(title));
    return [colors(stream).bold(this.line(titles, shown)), ...lines];
  }

  private measure(cell: Cell, index: number): string {
    const text = cellText(cell);
    const column = (this.columns[index] ??= { title: '', index, width: 0, isNumber: false });
    column.width = Math.max(column.width, widthOf(text));
    column.isNumber ||= typeof cell === 'number';
    return text;
  }

  private line(row: string[], shown: Measured[]): string {
    let line = ' '.repeat(this.options.indent ?? 0);
    for (const { index, width, isNumber, wrap } of shown) {
      const whole = row[index] ?? '';
      if (wrap)
        return (line + wrapped(whole, width).join(`\n${' '.repeat(widthOf(line))}`)).trimEnd();
      const text = cutToWidth(whole, width);
      const padding = ' '.repeat(width - widthOf(text));
      line += (isNumber ? padding + text : text + padding) + ' '.repeat(GAP);
    }
    return line.trimEnd();
  }
}

/**
 * Aligned columns, with numbers to the right and every cell made printable. On a terminal each row
 * is fitted to one line, and in a pipe nothing is cut. With an empty `head` there is no heading.
 */
export function table(
  head: (string | Column)[],
  rows: Cell[][],
  options: TableOptions = {},
): string {
  return new Layout(head, options).lines(rows).join('\n');
}

/** Writes a table to standard output as its rows come, and gives how many there were. With none it writes nothing. */
export async function writeTable<Item>(
  head: (string | Column)[],
  items: AsyncIterable<Item>,
  rowOf: (item: Item) => Cell[],
): Promise<number> {
  const layout = new Layout(head, {});
  const waiting: Cell[][] = [];
  let timer: NodeJS.Timeout | undefined;
  let count = 0;

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (waiting.length > 0) await write(`${layout.lines(waiting.splice(0)).join('\n')}\n`);
  }

  try {
    for await (const item of items) {
      count++;
      if (waiting.push(rowOf(item)) === ROWS_PER_WRITE) await flush();
      // A failed write is reported by the listener on standard output.
      else timer ??= setTimeout(() => void flush().catch(() => {}), WRITE_WITHIN_MS);
    }
  } finally {
    await flush();
  }
  return count;
}
