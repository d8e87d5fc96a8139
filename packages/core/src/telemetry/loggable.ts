import {
  describeError,
  maskSecrets,
  namesASecret,
  type ErrorDescription,
} from '../text/error-text';

const MAX_DEPTH = 10;
const HEADER_FIELD = /headers$|^_header$|^auth$|authorization$|cookie$/i;
const ADDRESS_FIELD = /(?:ur[li]|connection(?:[-_]?string)?)$/i;

/** Whether a value is an error, also one from another realm. */
export const isError = (value: unknown): value is Error =>
  value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';

type ErrorForm = (description: ErrorDescription) => object;

function copyField(
  name: string,
  value: unknown,
  ancestors: readonly object[],
  form: ErrorForm,
): unknown {
  // A bare `key` is as a rule a cache's or a row's.
  if (HEADER_FIELD.test(name) || (name !== 'key' && namesASecret(name))) return '***';
  const copied = copy(value, ancestors, form);
  return typeof copied === 'string' && ADDRESS_FIELD.test(name) ? maskSecrets(copied) : copied;
}

function copy(value: unknown, ancestors: readonly object[], form: ErrorForm): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isError(value)) return form(describeError(value));
  if (ancestors.includes(value)) return '[Circular]';
  if (ancestors.length >= MAX_DEPTH) return '[Too deep]';
  if (ArrayBuffer.isView(value)) return value;

  const path = [...ancestors, value];
  const { pipe, addRequest, toJSON } = value as Record<string, unknown>;
  // A request, a socket or an HTTP agent leads to every other request, and to their raw headers.
  if (typeof (pipe ?? addRequest) === 'function') return `[${value.constructor.name}]`;
  if (typeof toJSON === 'function') return copy(toJSON.call(value), path, form);
  if (Array.isArray(value)) return value.map((item) => copy(item, path, form));
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, copyField(name, field, path, form)]),
  );
}

function safeCopy(value: unknown, form: ErrorForm): unknown {
  try {
    return copy(value, [], form);
  } catch {
    return { unreadable: 'The value could not be logged.' };
  }
}

function errorFrom({ type, cause, stack, ...fields }: ErrorDescription): Error {
  // pino takes an error's type from the name of its class.
  const Class = Object.defineProperty(class extends Error {}, 'name', { value: type });
  const error = new Class(undefined, cause && { cause: errorFrom(cause) });
  return Object.assign(error, { name: type, stack }, fields);
}

/**
 * A copy that is safe to log. At any depth, errors become their descriptions, and headers and
 * credentials are hidden: HTTP clients hang the whole request on their errors and responses.
 */
export const loggable = (value: unknown): unknown => safeCopy(value, (description) => description);

/** The same for a user's logger, whose serializers and error tracking expect an `Error`. */
export const loggableWithErrors = (value: unknown): unknown => safeCopy(value, errorFrom);
