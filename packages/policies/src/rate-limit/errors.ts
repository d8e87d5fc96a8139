import { HoldfastError, type Limiter } from '@holdfast/core';

/** A rate limit refused a call. The call was not made. */
export class RateLimitedError extends HoldfastError {
  override name = 'RateLimitedError';
  /** The marker that our classifier looks for. */
  readonly isRateLimitedError = true;
  /** How long the call would have had to wait. */
  readonly retryAfterMs: number;
  /**
   * Lets a worker wait for room in the limiter that refused.
   * @internal
   */
  declare readonly limiter: Limiter | undefined;

  constructor(name: string, { retryAfterMs }: { retryAfterMs: number }) {
    super(
      `The rate limit "${name}" is used up, so the call was not made. Try again in ${retryAfterMs} ms.`,
    );
    this.retryAfterMs = retryAfterMs;
  }
}

/** Under overload most calls are refused, and a stack trace would be most of the cost of each. */
export function refusalBy(limiter: Limiter, retryAfterMs: number): RateLimitedError {
  const { stackTraceLimit } = Error;
  Reflect.set(Error, 'stackTraceLimit', 0);
  const error = new RateLimitedError(limiter.name, { retryAfterMs });
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  // Not enumerable, so that logging the error does not print the limiter.
  return Object.defineProperty(error, 'limiter', { value: limiter });
}
