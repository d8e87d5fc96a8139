import type { Family } from '../family';
import { field } from '../fields';

/** AWS reports throttling, bad credentials and missing resources with status 400, so names go first. */
export const aws: Family = {
  keyOf(error) {
    if (field(error.$retryable, 'throttling') === true) return 'Throttling';
    return (
      (error.$metadata !== undefined || error.name === 'CredentialsProviderError') && error.name
    );
  },
  rules: {
    throttled: [
      /^\w{0,20}Throttl(?:ing|ed)(?:Exception)?$/,
      /^(?:Request|Bandwidth)?LimitExceeded(?:Exception)?$/,
      'ProvisionedThroughputExceededException',
      'PriorRequestNotComplete',
      'SlowDown',
      'TooManyRequestsException',
    ],
    unavailable: ['TransactionConflictException'],
    interrupted: ['RequestTimeout', 'RequestTimeoutException', 'TransactionInProgressException'],
    misconfigured: [
      'CredentialsProviderError',
      /^(?:AccessDenied|UnrecognizedClient)(?:Exception)?$/,
      /^(?:Expired|MissingAuthentication)Token(?:Exception)?$/,
      /^(?:Invalid|Incomplete)Signature(?:Exception)?$/,
      'InvalidToken',
      'NotAuthorized',
      'RequestExpired',
      'RequestInTheFuture',
      'NoSuchBucket',
      'QueueDoesNotExist',
      'ResourceNotFoundException',
    ],
    invalid: ['ConditionalCheckFailedException'],
  },
};
