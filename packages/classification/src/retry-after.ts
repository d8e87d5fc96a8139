import { field, isFields, type Fields } from './fields';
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

/** Headers come as an object with `get` or as a plain one, and a value may be a list. */
function header(headers: unknown, name: string): string {
  if (!isFields(headers)) return '';
  const found: unknown =
    typeof headers.get === 'function'
      ? headers.get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  const value: unknown = Array.isArray(found) ? found[0] : found;
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

function parseDelay(text: string, unitMs: number): number | undefined {
  const digits = NUMBER.exec(text)?.[1];
  if (digits === undefined) return undefined;
  return Math.min(Math.round(Number(digits) * unitMs), Number.MAX_SAFE_INTEGER);
}

function parseDate(text: string): number | undefined {
  const match = HTTP_DATE.exec(text);
  if (!match) return undefined;
  // The form that ends with the year names no zone, and would be read as local time.
  const time = Date.parse(match[1] ? `${text} GMT` : text);
  return Number.isNaN(time) ? undefined : time;
}

function fromHeaders(headers: unknown): number | undefined {
  for (const name of MILLISECOND_HEADERS) {
    const delayMs = parseDelay(header(headers, name), 1);
    if (delayMs !== undefined) return delayMs;
  }
  const retryAfter = header(headers, 'retry-after');
  const retryAt = parseDate(retryAfter);
  if (retryAt === undefined) return parseDelay(retryAfter, 1_000);
  // Measured on the server's clock where we can, since ours may differ from it.
  return Math.max(0, retryAt - (parseDate(header(headers, 'date')) ?? Date.now()));
}

function waitIn(error: Fields): number | undefined {
  const stated =
    error.retryAfterMs ?? error.retryAfterInMs ?? field(error.errorResponse, 'baseBackoffMS');
  if (isDelay(stated)) return stated;
  const headers =
    field(error.response ?? error.$response, 'headers') ?? error.headers ?? error.metadata;
  return isFields(headers) ? fromHeaders(headers) : undefined;
}

/** The wait that an error or a response asks for, wherever its library keeps it. */
export function retryAfterOf(error: unknown): number | undefined {
  try {
    return isFields(error) ? waitIn(error) : undefined;
  } catch {
    return undefined;
  }
}
