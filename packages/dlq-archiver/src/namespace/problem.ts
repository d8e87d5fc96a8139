import { describeError, errorLine, HoldfastError, withMessage } from '@holdfast/core';
import { hasCode } from '@holdfast/service-bus';

/** Something that could not be read or done, in words for the user. */
export interface SourceProblem {
  source: string;
  problem: string;
  /** Set if nothing failed, and its dead letters are simply elsewhere. */
  forwardsDeadLettersTo?: string;
}

export const isMissingEntity = (error: unknown): boolean =>
  hasCode(error, 'MessagingEntityNotFound');

export const isForwarding = (error: unknown): boolean =>
  /auto-?forward/i.test(describeError(withMessage(error)).message);

export function problemText(error: unknown): string {
  if (isMissingEntity(error)) return 'It does not exist in this namespace.';
  if (hasCode(error, 'UnauthorizedAccess'))
    return "Access was denied. Check the connection's key and rights.";
  if (isForwarding(error))
    return 'It forwards to another entity. A connection with Manage rights can tell which.';
  if (error instanceof HoldfastError) return error.message;
  const described = describeError(withMessage(error));
  // The error's own message is the service's whole answer, in XML or JSON.
  if (described.status === 403) return 'The service refused the connection. Check its key or role.';
  return errorLine(described);
}
