import type { Family } from '../family';
import { field } from '../fields';

/** Why DynamoDB cancelled a transaction. */
const cancellations: Family = {
  keysOf: ({ CancellationReasons: reasons }) =>
    (reasons as unknown[]).slice(0, 100).map((reason) => String(field(reason, 'Code'))),
  rules: {
    conflict: ['TransactionConflict'],
    throttled: ['ThrottlingError', 'ProvisionedThroughputExceeded', 'RequestLimitExceeded'],
    invalid: ['ConditionalCheckFailed'],
  },
};

/** AWS reports throttling, bad credentials and missing resources with status 400, so names go first. */
export const aws: Family = {
  keyOf(error) {
    if (field(error.$retryable, 'throttling') === true) return 'Throttling';
    return (
      (error.$metadata !== undefined || error.name === 'CredentialsProviderError') && error.name
    );
  },
  exceptions: { TransactionCanceledException: [cancellations] },
  rules: {
    throttled: [
      /^\w{0,20}Throttl(?:ing|ed)(?:Exception)?$/,
      /^(?:Request|Bandwidth)?LimitExceeded(?:Exception)?$/,
      'ProvisionedThroughputExceededException',
      'PriorRequestNotComplete',
      'SlowDown',
      'TooManyRequestsException',
    ],
    conflict: ['TransactionConflictException', 'ConditionalRequestConflict'],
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
      'QueueDoesNotExist',
      'ResourceNotFoundException',
    ],
    invalid: ['ConditionalCheckFailedException'],
  },
};
