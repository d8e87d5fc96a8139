import { checkOptions, HoldfastError, is, type Rules } from '@holdfast/core';

/** The reasons that holdfast puts on a dead letter. */
export const DEAD_LETTER_REASONS = [
  'PermanentError',
  'UnreadableBody',
  'RetriesExhausted',
  'MessageExpired',
  'MaxAgeExceeded',
  'OutcomeUnknown',
  'CopyTooLarge',
  'CopyRefused',
  'WrongRetryQueue',
] as const;

/** What a `TransientError` may say beyond its message. */
export interface TransientErrorOptions {
  cause?: unknown;
  /** The least time to wait. By default, what the cause asks for. */
  retryAfterMs?: number;
  /** By default true, unless the cause shows that the call had no effect. */
  mayHaveSucceeded?: boolean;
}

/** What a `PermanentError` may say beyond its message. */
export interface PermanentErrorOptions {
  cause?: unknown;
  /** The dead letter's reason, such as `CardDeclined`: at most 100 characters, and not one of holdfast's own. */
  reason?: string;
}

/** What `RetryLater` takes. */
export interface RetryLaterOptions {
  cause?: unknown;
  /** How long the message is to wait. */
  afterMs: number;
}

const cause = is.rule('anything', () => true);

// Replays and the archive act on our reasons and the broker's, in any case of letters.
const isTaken = (reason: string): boolean =>
  [...DEAD_LETTER_REASONS, 'MaxDeliveryCountExceeded', 'TTLExpiredException'].some(
    (taken) => taken.toLowerCase() === reason.trim().toLowerCase(),
  );

const isReason = is.rule(
  "text of at most 100 characters, and not one of holdfast's own reasons or the broker's",
  (value) => is.text.accepts(value) && String(value).length <= 100 && !isTaken(String(value)),
);

/**
 * A throw from an error's constructor would replace the failure being reported. So a mistake in its
 * options is added to its message, which reaches the log and the dead letter.
 */
function withMistakes<Options extends object>(
  owner: string,
  message: string | undefined,
  options: Options | undefined,
  rules: Rules<Options>,
): string | undefined {
  try {
    if (options !== undefined) checkOptions(owner, options, rules);
    return message;
  } catch (mistake) {
    return `${message ?? ''} (${(mistake as Error).message})`.trimStart();
  }
}

/** Says outright that a later try may work. */
export class TransientError extends HoldfastError {
  override name = 'TransientError';
  readonly isTransientError = true;
  readonly retryAfterMs: number | undefined;
  readonly mayHaveSucceeded: boolean | undefined;

  constructor(message?: string, options?: TransientErrorOptions) {
    const { retryAfterMs, mayHaveSucceeded } = options ?? {};
    const isSubclass = new.target !== TransientError;
    // A subclass may pass on options of its own.
    const checked = isSubclass ? { retryAfterMs, mayHaveSucceeded } : options;
    const rules = { cause, retryAfterMs: is.number(0), mayHaveSucceeded: is.boolean };
    super(withMistakes('TransientError', message, checked, rules), options);
    if (isSubclass) this.name = new.target.name || this.name;
    this.retryAfterMs = retryAfterMs;
    this.mayHaveSucceeded = mayHaveSucceeded;
  }
}

/** Says outright that no later try can work: the call is not retried, the message is dead-lettered. */
export class PermanentError extends HoldfastError {
  override name = 'PermanentError';
  readonly isPermanentError = true;
  /** The `reason` option, if it is valid. */
  readonly deadLetterReason: string | undefined;

  constructor(message?: string, options?: PermanentErrorOptions) {
    const reason = options?.reason;
    const isSubclass = new.target !== PermanentError;
    const checked = isSubclass ? { reason } : options;
    super(withMistakes('PermanentError', message, checked, { cause, reason: isReason }), options);
    if (isSubclass) this.name = new.target.name || this.name;
    this.deadLetterReason = isReason.accepts(reason) ? reason : undefined;
  }
}

/** Has the message return after a delay. It spends no attempt, and is no failure to a policy or an alert. */
export class RetryLater extends HoldfastError {
  override name = 'RetryLater';
  readonly isRetryLater = true;
  readonly retryAfterMs: number;

  constructor(message: string, options: RetryLaterOptions) {
    checkOptions('RetryLater', options, { cause, afterMs: is.required(is.number(0)) });
    super(message, options);
    this.retryAfterMs = options.afterMs;
  }
}

/** A call returned a value that a policy's `whenResult` took for a failure. */
export class ResultError extends TransientError {
  override name = 'ResultError';
  /** What the call returned. */
  declare readonly result: unknown;

  constructor(result: unknown) {
    super('The call returned a result that counts as a failure.');
    // Not enumerable, so that logging the error does not print it.
    Object.defineProperty(this, 'result', { value: result });
  }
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
