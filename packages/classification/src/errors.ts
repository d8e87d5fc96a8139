import { HoldfastError } from '@holdfast/core';

/** What a `TransientError` may say beyond its message. */
export interface TransientErrorOptions {
  cause?: unknown;
  /** The least time to wait. By default, what the cause asks for. */
  retryAfterMs?: number;
  /** By default true, unless the cause shows that the call had no effect. */
  mayHaveSucceeded?: boolean;
}

/** Says outright that a later try may work. */
export class TransientError extends HoldfastError {
  override name = 'TransientError';
  readonly isTransientError = true;
  readonly retryAfterMs: number | undefined;
  readonly mayHaveSucceeded: boolean | undefined;

  // The options go unchecked: a throw from here would replace the failure being reported.
  constructor(message?: string, options?: TransientErrorOptions) {
    super(message, options);
    this.retryAfterMs = options?.retryAfterMs;
    this.mayHaveSucceeded = options?.mayHaveSucceeded;
  }
}

/** Says outright that no later try can work: the call is not retried, the message is dead-lettered. */
export class PermanentError extends HoldfastError {
  override name = 'PermanentError';
  readonly isPermanentError = true;
}

/** A call that is unsafe to repeat failed, and may have taken effect. Nothing tries it again. */
export class OutcomeUnknownError extends HoldfastError {
  override name = 'OutcomeUnknownError';
  readonly isOutcomeUnknownError = true;

  constructor(
    message = 'The call may have taken effect, so it was not repeated. Check its outcome before trying again.',
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
