// The rest of core needs Node, so the page takes this one file.
import { counted, figure, printableLines } from '../../../core/src/text/display';

export { counted, figure, printableLines };

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

/** In the largest unit of which there are at least two. */
export function durationText(ms: number): string {
  const [unit, size] = UNITS.find(([, unitMs]) => ms >= unitMs * 2) ?? ['s', 1_000];
  return `${figure(Math.round(ms / size))} ${unit}`;
}

const dateAndTime = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  timeZoneName: 'short',
});

export const timeText = (time: string | number): string =>
  Number.isNaN(+new Date(time)) ? String(time) : dateAndTime.format(new Date(time));
