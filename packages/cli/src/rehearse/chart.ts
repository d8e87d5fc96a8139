import { colors, durationText, figure } from '../shared';

/** One value for each of some equal steps of time. */
export interface Series {
  label: string;
  values: number[];
  stepMs: number;
}

/** The stretch of time that charts share, and where in it the outage ends. */
export interface Span {
  columns: number;
  totalMs: number;
  outageMs: number;
}

const BLOCKS = ' ▁▂▃▄▅▆▇█';
const EIGHTHS = BLOCKS.length - 1;
const AXIS_WIDTH = 8;
const LABEL_GAP = 3;

export const CHART_MARGIN = AXIS_WIDTH + 2;

const outageColumns = ({ columns, totalMs, outageMs }: Span): number =>
  Math.round((outageMs / totalMs) * columns);

/** Each column's highest value, so that no peak is averaged away. */
function peaks({ values, stepMs }: Series, { columns, totalMs }: Span): number[] {
  const stepsPerColumn = totalMs / stepMs / columns;
  return Array.from({ length: columns }, (_, column) => {
    const from = Math.floor(column * stepsPerColumn);
    const to = Math.max(from + 1, Math.floor((column + 1) * stepsPerColumn));
    return values.slice(from, to).reduce((most, value) => Math.max(most, value), 0);
  });
}

const amount = (value: number): string =>
  figure(value < 10 ? Number(value.toPrecision(2)) : Math.round(value));

/** Bars of block characters. Anything above zero shows. */
export function chart(series: Series, span: Span, height: number): string {
  const { bold, dim, green, red } = colors();
  const values = peaks(series, span);
  const top = Math.max(...values);
  const eighths = values.map((value) => value && Math.ceil((value / top) * height * EIGHTHS));
  const split = outageColumns(span);
  const rows = Array.from({ length: height }, (_, row) => {
    const below = (height - 1 - row) * EIGHTHS;
    const bars = eighths.map((bar) => BLOCKS[Math.min(Math.max(bar - below, 0), EIGHTHS)]).join('');
    const axis = row === 0 ? `${amount(top).padStart(AXIS_WIDTH)} ┤` : '│'.padStart(CHART_MARGIN);
    return dim(axis) + red(bars.slice(0, split)) + green(bars.slice(split).trimEnd());
  });
  return [bold(series.label), ...rows].join('\n');
}

/** The line under the charts, with a tick where the trouble ends. */
export function timeAxis(span: Span): string {
  const { columns, totalMs, outageMs } = span;
  const split = Math.min(outageColumns(span), columns - 1);
  const line = `${'─'.repeat(split)}┬${'─'.repeat(columns - split - 1)}`;
  const back = `Outage ends at ${durationText(outageMs)}`;
  const end = durationText(totalMs);
  const room = columns - end.length - LABEL_GAP;
  // The label ends at the tick, or starts there if it has no room on the left.
  const labelEnd = split >= back.length ? split + 1 : split + back.length;
  const labels = back.padStart(Math.min(labelEnd, room)).padEnd(room + LABEL_GAP) + end;
  return colors().dim(
    `${'0 └'.padStart(CHART_MARGIN)}${line}\n${' '.repeat(CHART_MARGIN)}${labels}`,
  );
}
