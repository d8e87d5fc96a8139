const ISO_DURATION = /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?$/;
const TIME_SPAN =
  /^(?:(\d+)[.:](?=\d+:\d+:))?([01]?\d|2[0-3]):([0-5]?\d)(?::([0-5]?\d(?:\.\d+)?))?$/;

// Azure writes "never" as the largest TimeSpan, which is 29,000 years.
const NEVER_MS = 100 * 365 * 86_400_000;

function millisecondsIn(text: string, pattern: RegExp): number | undefined {
  const parts = pattern.exec(text.trim())?.slice(1);
  if (!parts) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) => Number(part ?? 0));
  const totalMs = Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1_000);
  return totalMs > NEVER_MS ? Infinity : totalMs;
}

/** Reads an entity's `PT1M30S`. */
export const isoDurationMs = (text: string): number | undefined =>
  millisecondsIn(text, ISO_DURATION);

/** Reads host.json's `00:05:00` or `1.02:00:00`. A negative one means no limit, and a bare number days. */
export function timeSpanMs(text: string): number | undefined {
  if (text.startsWith('-')) return Infinity;
  return millisecondsIn(/^\d+$/.test(text) ? `${text}.0:0:0` : text, TIME_SPAN);
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** `45 seconds`, `54 minutes`, `2.5 days`. */
export function inWords(durationMs: number): string {
  const [unit, sizeMs] = UNITS.find(([, size]) => durationMs >= 2 * size) ?? ['second', 1_000];
  const amount = Number((durationMs / sizeMs).toFixed(1));
  return `${amount} ${unit}${amount === 1 ? '' : 's'}`;
}
