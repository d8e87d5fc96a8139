import type { Family } from '../family';

/**
 * The SDK's `retryable` flag is about the call, not the message: it is false for a full queue and
 * true for an oversized batch. So only the code is read.
 */
export const serviceBus: Family = {
  // A socket failure reaches the caller under the name of the base class.
  names: /^(?:ServiceBus|Messaging)Error$/,
  keyOf({ code, message }) {
    // A general error moves the code that it had to the front of its message.
    const original = code === 'GeneralError' && /^(\w{1,60}): /.exec(String(message))?.[1];
    return original || code;
  },
  rules: {
    throttled: ['ServiceBusy', 'QuotaExceeded', 'ResourceLimitExceededError'],
    unavailable: [
      'ECONNREFUSED',
      'ENOTFOUND',
      'EAI_AGAIN',
      'MessageLockLost',
      'SessionLockLost',
      'SessionCannotBeLocked',
      'InsufficientCreditError',
      'SenderBusyError',
      'SenderNotReadyError',
    ],
    misconfigured: [
      'UnauthorizedAccess',
      'MessagingEntityNotFound',
      'MessagingEntityDisabled',
      // What the broker answers when sessions or partitions are not set up as the caller assumed.
      'InvalidOperationError',
    ],
    invalid: ['MessageSizeExceeded', 'MessagingEntityAlreadyExists'],
    rejected: ['MessageNotFound', 'ArgumentError', 'ArgumentOutOfRangeError'],
  },
  otherwise: 'interrupted',
};
