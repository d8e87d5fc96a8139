import { field, isFields, type Fields } from './fields';

function errorStatus(value: unknown): number | undefined {
  const isWhole = typeof value === 'number' && Number.isInteger(value);
  return isWhole && value >= 400 && value <= 599 ? value : undefined;
}

/** The response that an error carries, under any of the names that clients give it. */
export const responseOf = (error: Fields): unknown =>
  error.response ?? error.$response ?? error.rawResponse ?? error.res ?? error.meta;

const statusIn = (holder: unknown): number | undefined =>
  isFields(holder) ? (errorStatus(holder.status) ?? errorStatus(holder.statusCode)) : undefined;

// Other protocols have numeric codes in the same range, FTP for one.
const SIGNS_OF_HTTP = [
  'headers',
  'response',
  'body',
  'substatus',
  'activityId',
  'retryAfterInMs',
  'diagnostics',
];

/** Cosmos DB, SendGrid and others keep the status in `code`. */
export function statusInCode(error: Fields): number | undefined {
  const status = errorStatus(error.code);
  return status && SIGNS_OF_HTTP.some((name) => name in error) ? status : undefined;
}

/** The status, if it is 400 or above. An error that came with a 200 is not about its status. */
export const statusOf = (error: Fields): number | undefined =>
  statusIn(error) ??
  statusIn(error.response) ??
  (isFields(error.$metadata) ? errorStatus(error.$metadata.httpStatusCode) : undefined) ??
  statusInCode(error);

const STATUS_FIELD = /^(?:(?:http|response)?_?status(?:_?code)?|http_?(?:response_?)?code)$/i;
const RESPONSE_FIELD = /response|^(?:res|meta|output)$/i;

/** Looks through every field for one that is named like a status, or like a response that has one. */
export function searchForStatus(error: Fields): number | undefined {
  for (const name of Object.keys(error)) {
    const value = error[name];
    const isHolder = isFields(value);
    const status = isHolder
      ? statusIn(value)
      : errorStatus(typeof value === 'string' ? Number(value) : value);
    if (status && (isHolder ? RESPONSE_FIELD : STATUS_FIELD).test(name)) return status;
  }
  return undefined;
}

/** The response's headers, or gRPC's metadata. */
export function headersOf(error: Fields): Fields | undefined {
  const response = responseOf(error);
  const headers =
    (response && field(response, 'headers')) ??
    error.headers ??
    error.responseHeaders ??
    error.metadata;
  return isFields(headers) ? headers : undefined;
}

function lookUp(headers: Fields, name: string): unknown {
  if (typeof headers.get === 'function') return headers.get(name);
  for (const key of Object.keys(headers)) {
    if (key.length === name.length && key.toLowerCase() === name) return headers[key];
  }
  return undefined;
}

/** Headers come as an object with `get` or as a plain one, and a value may be a list. */
export function header(headers: unknown, name: string): string {
  const found = isFields(headers) ? lookUp(headers, name) : undefined;
  const value: unknown = Array.isArray(found) ? found[0] : found;
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

export function headerNames(headers: Fields): string[] {
  const names =
    Symbol.iterator in headers
      ? Array.from(headers as Iterable<[string, unknown]>, ([name]) => name)
      : Object.keys(headers);
  return names.map((name) => name.toLowerCase());
}

/** Whether the client followed a redirect, so that its failure is that of a second request: fetch's, axios's or got's sign. */
export function wasRedirected(error: unknown): boolean {
  const request = field(error, 'request');
  return (
    field(field(error, 'response') ?? error, 'redirected') === true ||
    Number(field(field(request, '_redirectable') ?? request, '_redirectCount')) > 0 ||
    Number(field(field(request, 'redirectUrls'), 'length')) > 0
  );
}
