import { HoldfastError } from '@holdfast/core';

/** Each failure by the name that users know it under, with its AMQP condition and status code. */
const FAILURES = {
  ArgumentError: ['com.microsoft:argument-error', 400],
  ArgumentOutOfRange: ['com.microsoft:argument-out-of-range', 400],
  InternalError: ['amqp:internal-error', 500],
  InvalidOperation: ['amqp:not-allowed', 400],
  MessageLockLost: ['com.microsoft:message-lock-lost', 410],
  MessageNotFound: ['com.microsoft:message-not-found', 404],
  MessageSizeExceeded: ['amqp:link:message-size-exceeded', 403],
  MessagingEntityAlreadyExists: ['com.microsoft:entity-already-exists', 409],
  MessagingEntityDisabled: ['com.microsoft:entity-disabled', 400],
  MessagingEntityNotFound: ['amqp:not-found', 404],
  NotImplemented: ['amqp:not-implemented', 501],
  QuotaExceeded: ['amqp:resource-limit-exceeded', 403],
  ServiceBusy: ['com.microsoft:server-busy', 503],
  ServiceTimeout: ['com.microsoft:timeout', 408],
  SessionCannotBeLocked: ['com.microsoft:session-cannot-be-locked', 410],
  SessionLockLost: ['com.microsoft:session-lock-lost', 410],
  UnauthorizedAccess: ['amqp:unauthorized-access', 401],
} as const;

/** A failure that the local broker can answer with. */
export type BrokerErrorCode = keyof typeof FAILURES;

export const BROKER_ERROR_CODES = Object.keys(FAILURES);

/** The broker's refusal of one operation. */
export class BrokerError extends HoldfastError {
  override name = 'BrokerError';
  readonly condition: string;
  readonly status: number;

  constructor(
    readonly code: BrokerErrorCode,
    message: string,
  ) {
    super(message);
    [this.condition, this.status] = FAILURES[code];
  }
}

/** The SDK tells a missing entity from a network fault by this wording. */
export function entityNotFound(path: string): BrokerError {
  return new BrokerError(
    'MessagingEntityNotFound',
    `The messaging entity '${path}' could not be found.`,
  );
}

/** Runs an operation and returns the refusal that it met, if any. */
export function refusalOf(operation: () => void): BrokerError | undefined {
  try {
    operation();
    return undefined;
  } catch (error) {
    if (error instanceof BrokerError) return error;
    throw error;
  }
}
