import { HoldfastError, optionError } from '@holdfast/core';
import { retryAfterOf } from './retry-after';

/** What we need of a response, so that undici's and node-fetch's serve as well as the global one. */
export interface ResponseLike {
  readonly status: number;
  readonly url: string;
  readonly headers: { get(name: string): string | null };
}

/** Whether a value is a fetch `Response`, from any implementation or realm. */
export function isResponse(value: unknown): value is Response {
  if (typeof value !== 'object' || value === null) return false;
  const response = value as Partial<Response>;
  try {
    return (
      typeof response.ok === 'boolean' &&
      typeof response.status === 'number' &&
      typeof response.headers?.get === 'function'
    );
  } catch {
    return false;
  }
}

// The origin alone: webhooks and bot APIs carry their secret in the path.
function describe({ status, url }: ResponseLike): string {
  const server = URL.canParse(url) ? new URL(url).origin : 'The server';
  return `${server} answered with HTTP status ${status}.`;
}

/** A response with an error status. */
export class HttpError extends HoldfastError {
  override name = 'HttpError';
  readonly status: number;
  /** What the response's Retry-After asked for. */
  readonly retryAfterMs: number | undefined;
  /** The response, with its body unread. */
  declare readonly response: Response;

  constructor(response: ResponseLike) {
    super(describe(response));
    this.status = response.status;
    this.retryAfterMs = retryAfterOf(response);
    // Not enumerable, so that logging the error prints neither the URL nor the cookies.
    Object.defineProperty(this, 'response', { value: response });
  }
}

/** Returns the response, or throws an `HttpError` if its status is 400 or above. */
export function ensureOk<Checked extends ResponseLike>(response: Checked): Checked {
  if (typeof response?.status !== 'number')
    throw optionError('ensureOk', 'its argument', 'a fetch Response', response);
  if (response.status >= 400) throw new HttpError(response);
  return response;
}

/**
 * Passes on a handler's result, unless it must not pass for a success: an error `Response`, with which
 * fetch resolves, or one of our errors, returned where it was meant to be thrown.
 */
export function throwIfFailure(result: unknown): unknown {
  if (result instanceof HoldfastError) throw result;
  return isResponse(result) ? ensureOk(result) : result;
}
