import type { Delivery, History, RecoverySettings } from '@holdfast/recovery';

import type { Trailer } from './trailer';

/** A Storage Queue message with its text decoded and its trailer taken off. */
export interface QueueMessage {
  messageId: string;
  body: Buffer;
  trailer?: Trailer;
  /** From 1. */
  dequeueCount: number;
  insertedOn: Date;
  expiresOn: Date;
}

export interface QueueDelivery extends Delivery {
  /** When the original was enqueued. */
  readonly enqueuedAt: number;
  /** Absent if it has none from this queue. */
  readonly trailer?: Trailer;
}

// An expired message is dropped unseen, so a retry must be due early enough for a poll to find it.
const EXPIRY_MARGIN_MS = 60_000;
const NEVER = Date.UTC(9999, 0);
// The last attempt ends in the poison queue, so each dequeue after it shows a run that never ended.
const SUSPECT_DEQUEUES_PAST_THE_LAST = 3;
// The service refuses a signed request from a clock that is further off than this.
const MOST_CLOCK_SKEW_MS = 15 * 60_000;

export const expiryOf = ({ expiresOn }: QueueMessage): number | undefined =>
  expiresOn.getTime() < NEVER ? expiresOn.getTime() : undefined;

/** Without a trailer each dequeue is an attempt, and the times of failures are worked out from the waits since. */
function estimatedHistory(
  { dequeueCount: attempt, insertedOn }: QueueMessage,
  { backoff }: RecoverySettings,
  now: number,
): History {
  if (attempt <= 1) return { attempt };
  const insertedAt = Math.min(insertedOn.getTime(), now);
  let firstFailedAt = now;
  let lastFailedAt: number | undefined;
  try {
    for (let retry = attempt - 1; retry >= 1 && firstFailedAt > insertedAt; retry--) {
      const waitMs = backoff.delayMs(retry, undefined, 0.5);
      firstFailedAt = Math.max(Math.floor(firstFailedAt - waitMs), insertedAt);
      lastFailedAt ??= firstFailedAt;
    }
  } catch {
    // A backoff that throws is logged when its delay is needed. A later time only allows more tries.
  }
  return { attempt, firstFailedAt, lastFailedAt };
}

/** Each dequeue since the trailer was written spent an attempt, as one that ends in a crash does. */
function recordedHistory({ dequeueCount, insertedOn }: QueueMessage, trailer: Trailer): History {
  const { history, recordedAt = Infinity } = trailer;
  // A message that entered the queue long after its history was written has been sent again by hand.
  if (insertedOn.getTime() > recordedAt + MOST_CLOCK_SKEW_MS) return { attempt: dequeueCount };
  const dequeuesBetween = Math.max(0, dequeueCount - (trailer.dequeueCount ?? 0) - 1);
  return { ...history, attempt: history.attempt + dequeuesBetween };
}

export function toQueueDelivery(
  message: QueueMessage,
  source: string,
  settings: RecoverySettings,
  now: number,
): QueueDelivery {
  const { body, dequeueCount, insertedOn } = message;
  const trailer = message.trailer?.source === source ? message.trailer : undefined;
  const { messageId } = trailer ?? message;
  const enqueuedAt = trailer?.enqueuedAt ?? insertedOn.getTime();
  const expiry = expiryOf(message);
  const past = trailer
    ? recordedHistory(message, trailer)
    : estimatedHistory(message, settings, now);
  // `byError` may grant more attempts, and each of those is recorded.
  const lastGranted = Math.max(settings.maxAttempts, trailer?.history.attempt ?? 0);
  const crashes = Math.max(0, past.attempt - lastGranted);
  return {
    system: 'storagequeue',
    source,
    messageId,
    enqueuedAt,
    trailer,
    deliveryCount: dequeueCount,
    properties: {},
    body,
    beforeEdit: trailer?.beforeEdit,
    history: { ...past, crashes, expiresAt: expiry && expiry - EXPIRY_MARGIN_MS },
    clockSkewMs: 0,
    refusal: () =>
      crashes >= SUSPECT_DEQUEUES_PAST_THE_LAST ? { type: 'suspected-crash' } : undefined,
    view: () => ({
      messageId,
      body: Buffer.from(body),
      applicationProperties: {},
      enqueuedTimeUtc: new Date(enqueuedAt),
      ...(expiry && { expiresAtUtc: new Date(expiry) }),
    }),
  };
}

/** The trailer for the message's next try, or for the poison queue. */
export function trailerOf(delivery: QueueDelivery, history: History): Trailer {
  const { source, messageId, enqueuedAt } = delivery;
  return {
    ...delivery.trailer,
    source,
    messageId,
    enqueuedAt,
    // These two are worked out at every delivery.
    history: { ...history, crashes: undefined, expiresAt: undefined },
    recordedAt: undefined,
    dequeueCount: undefined,
    deadLetter: undefined,
  };
}
