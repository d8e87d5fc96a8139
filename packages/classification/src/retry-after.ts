import { field, isFields, type Fields } from './fields';
import { header, headerNames, headersOf, statusOf } from './http-fields';
import { isDelay } from './verdict';

// Finer than Retry-After, so they go first.
const MILLISECOND_HEADERS = [
  'retry-after-ms',
  'x-ms-retry-after-ms',
  'x-amz-retry-after',
  'grpc-retry-pushback-ms',
];

// A header that was sent twice arrives as "5, 5".
const NUMBER = /^(\d+(?:\.\d+)?)(?:,|$)/;
// Date.parse would also take "-1" or "soon 5" for a date.
const HTTP_DATE =
  /^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[\w ,-]{7,24} \d\d:\d\d:\d\d (?:GMT|UTC|(\d{4}))$/;
const ISO_DATE = /^\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d)$/;
const DURATION = /^(?=\d)(?:(\d{1,4})h)?(?:(\d{1,4})m)?(?:([\d.]{1,12})s)?(?:(\d{1,6})ms)?$/;

// No limit lasts for 31 years, so a larger number is a time: in seconds, or else in milliseconds.
const LEAST_EPOCH_SECONDS = 1e9;
const LEAST_EPOCH_MS = 1e12;

function parseDelay(text: string, unitMs: number): number | undefined {
  const digits = text === '' ? undefined : NUMBER.exec(text)?.[1];
  if (digits === undefined) return undefined;
  return Math.min(Math.round(Number(digits) * unitMs), Number.MAX_SAFE_INTEGER);
}

function parseDuration(text: string): number | undefined {
  const parts = DURATION.exec(text)?.map((part) => Number(part) || 0);
  if (!parts) return undefined;
  const [, hours = 0, minutes = 0, seconds = 0, ms = 0] = parts;
  return Math.round(((hours * 60 + minutes) * 60 + seconds) * 1_000 + ms);
}

function parseDate(text: string): number | undefined {
  const match = HTTP_DATE.exec(text) ?? ISO_DATE.exec(text);
  if (!match) return undefined;
  // The form that ends with the year names no zone, and would be read as local time.
  const time = Date.parse(match[1] ? `${text} GMT` : text);
  return Number.isNaN(time) ? undefined : time;
}

// Measured on the server's clock where we can, since ours may differ from it.
function waitUntil(time: number | undefined, headers: Fields): number | undefined {
  if (time === undefined) return undefined;
  return Math.max(0, time - (parseDate(header(headers, 'date')) ?? Date.now()));
}

function fromRetryAfter(headers: Fields): number | undefined {
  for (const name of MILLISECOND_HEADERS) {
    const delayMs = parseDelay(header(headers, name), 1);
    if (delayMs !== undefined) return delayMs;
  }
  const text = header(headers, 'retry-after');
  if (text === '') return undefined;
  return parseDelay(text, 1_000) ?? waitUntil(parseDate(text), headers);
}

/** Services give a reset as seconds to wait, an epoch time, a date or a duration such as `6m0s`. */
function waitForReset(text: string, headers: Fields): number | undefined {
  const value = parseDelay(text, 1);
  if (value === undefined) return parseDuration(text) ?? waitUntil(parseDate(text), headers);
  if (value < LEAST_EPOCH_SECONDS) return parseDelay(text, 1_000);
  return waitUntil(value < LEAST_EPOCH_MS ? parseDelay(text, 1_000) : value, headers);
}

/** The reset of the limit that this header is about, if it says that no calls remain. */
function resetIfSpent(name: string, headers: Fields): string {
  if (name === 'ratelimit') {
    // The IETF's drafts: `limit=10, remaining=0, reset=30`, and later `"hourly";r=0;t=30`.
    const spent = /\b(?:r|remaining)=0[;,] ?(?:t|reset)=(\d+)/.exec(header(headers, name));
    return spent?.[1] ?? '';
  }
  const isSpent = /rate-?limit.*remaining/.test(name) && header(headers, name) === '0';
  return isSpent ? header(headers, name.replace('remaining', 'reset')) : '';
}

function fromRateLimits(headers: Fields): number | undefined {
  const waits = headerNames(headers)
    .filter((name) => name.includes('limit'))
    .flatMap((name) => waitForReset(resetIfSpent(name, headers), headers) ?? []);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}

function fromHeaders(error: Fields): number | undefined {
  const headers = headersOf(error);
  if (!headers) return undefined;
  const wait = fromRetryAfter(headers);
  if (wait !== undefined) return wait;
  // Any answer may report that it took the last call. Only these were turned away for it.
  const status = statusOf(error);
  return status === 429 || status === 403 ? fromRateLimits(headers) : undefined;
}

function waitIn(error: Fields): number | undefined {
  const { errorResponse } = error;
  const stated =
    error.retryAfterMs ??
    error.retryAfterInMs ??
    (errorResponse && field(errorResponse, 'baseBackoffMS'));
  if (isDelay(stated)) return stated;
  const wait = fromHeaders(error);
  if (wait !== undefined) return wait;
  // A field that is named after the header is in seconds, except in discord.js's errors.
  const delay = error.retryAfter ?? error.retryAfterSeconds;
  if (delay === undefined) return undefined;
  return parseDelay(String(delay), 'timeToReset' in error ? 1 : 1_000);
}

/** The wait that an error or a response asks for, wherever its library keeps it. */
export function retryAfterOf(error: unknown): number | undefined {
  try {
    return isFields(error) ? waitIn(error) : undefined;
  } catch {
    return undefined;
  }
}
