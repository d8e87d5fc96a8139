import { HoldfastError } from '@holdfast/core';

const ids = (originalId: string, currentId: string): string =>
  `Message ${JSON.stringify(originalId)} (last delivered as ${JSON.stringify(currentId)})`;

/** Fails the invocation whose message `serviceBusQueueWithRetries` has dead-lettered after its last retry. */
export class MaxRetriesReachedError extends HoldfastError {
  override name = 'MaxRetriesReachedError';

  constructor(originalMessageId: string, currentMessageId: string, options?: ErrorOptions) {
    super(`${ids(originalMessageId, currentMessageId)} has no retry left.`, options);
  }
}

/** Fails the invocation whose message `serviceBusQueueWithRetries` has dead-lettered for its expiry. */
export class MessageExpiredError extends HoldfastError {
  override name = 'MessageExpiredError';

  constructor(originalMessageId: string, currentMessageId: string, options?: ErrorOptions) {
    super(`${ids(originalMessageId, currentMessageId)} expires before its next try.`, options);
  }
}
