import { InvalidArgumentError } from 'commander';

const DURATION = /^\d+(\.\d+)? *[a-z]+$/i;
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

function toMs(text: string): number | undefined {
  if (!DURATION.test(text)) return undefined;
  // If `1M`, meant as a month, were read as a minute, `prune` would delete nearly everything.
  if (/\d *M$/.test(text))
    throw new InvalidArgumentError('M may be minutes or months. Write m, or days such as 30d.');
  return (require('ms') as (text: string) => number | undefined)(text);
}

/** Reads `90s`, `15m`, `2h` or `30d` as milliseconds. A bare number is refused, as its unit would be a guess. */
export function parseDuration(text: string): number {
  const durationMs = toMs(text.trim());
  if (durationMs !== undefined) return durationMs;
  throw new InvalidArgumentError('Give a number with a unit, such as 90s, 15m, 2h or 30d.');
}

function isoTime(text: string): number {
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(text) ?? [];
  // Date.parse takes 30 February for a day in March.
  const isRealDay = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  return isRealDay ? Date.parse(`${day}T${clock}${zone.toUpperCase()}`) : NaN;
}

/** Reads an age such as `2h`, or an ISO date or time. One without an offset is UTC, like all that we print. */
export function parseTime(text: string): Date {
  const ageMs = toMs(text.trim());
  const time = new Date(ageMs === undefined ? isoTime(text.trim()) : Date.now() - ageMs);
  if (!Number.isNaN(time.getTime())) return time;
  throw new InvalidArgumentError(
    'Give an age such as 2h or 7d, or an ISO date such as 2026-03-01 or 2026-03-01T22:15Z.',
  );
}

const SECONDS_IN: Record<string, number> = { s: 1, m: 60, min: 60, h: 3_600, d: 86_400 };

/** Reads `20/s` or `500/min` as a rate a second, which is also what a bare number is. */
export function parseRate(text: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?)(?:\/(s|m|min|h|d))?$/.exec(text.trim()) ?? [];
  const rate = Number(amount) / (SECONDS_IN[unit] ?? 1);
  if (rate > 0) return rate;
  throw new InvalidArgumentError('Give a rate above 0, such as 20/s or 500/min.');
}

/** A parser of whole numbers from `min` up. */
export function wholeNumber(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (Number.isSafeInteger(value) && value >= min && value <= max) return value;
    const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** `2026-03-01 22:15:07Z`, which `parseTime` reads back. */
export function timeText(time: Date): string {
  return `${time.toISOString().slice(0, 19).replace('T', ' ')}Z`;
}

/** `03-01 22:15`, in UTC, for a column. */
export const shortTimeText = (time: Date): string => timeText(time).slice(5, 16);

const UNITS = [
  ['d', 86_400],
  ['h', 3_600],
  ['m', 60],
  ['s', 1],
] as const;

/** `45s`, `6m 40s`, `2d 3h`: the two largest units. */
export function durationText(durationMs: number): string {
  let seconds = Math.round(durationMs / 1_000);
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) return '0s';
  const parts: string[] = [];
  for (const [unit, size] of UNITS.slice(first, first + 2)) {
    if (seconds >= size) parts.push(`${Math.floor(seconds / size)}${unit}`);
    seconds %= size;
  }
  return parts.join(' ');
}
