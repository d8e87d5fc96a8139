import type { DeadLetterSettlement } from '@holdfast/recovery';

import { trailerOf, type QueueDelivery } from './delivery';
import { isTooLarge, type StorageQueue } from './queue';
import { withTrailerAfterText, type MessageEncoding } from './text';

/**
 * Puts the sender's text in the poison queue. The service gives it a new id there, so a trailer keeps
 * the first one for a replay, with the reason. A text that cannot take one goes without.
 */
export async function poison(
  queue: StorageQueue,
  text: string,
  encoding: MessageEncoding,
  delivery: QueueDelivery,
  { reason, attempts, errorType, stepsId }: DeadLetterSettlement,
): Promise<void> {
  const deadLetter = { reason, attempts, errorType, stepsId, encoding };
  const trailer = { ...trailerOf(delivery, { attempt: 1 }), deadLetter };
  try {
    await queue.poison(withTrailerAfterText(text, trailer) ?? text);
  } catch (error) {
    if (!isTooLarge(error)) throw error;
    await queue.poison(text);
  }
}
