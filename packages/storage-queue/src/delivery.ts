import type { Delivery, History, RecoverySettings } from '@holdfast/recovery';

/** A Storage Queue message with its text decoded. */
export interface QueueMessage {
  messageId: string;
  body: Buffer;
  /** From 1. */
  dequeueCount: number;
  insertedOn: Date;
  expiresOn: Date;
}

// An expired message is dropped unseen, so a retry must be due early enough for a poll to find it.
const EXPIRY_MARGIN_MS = 60_000;
const NEVER = Date.UTC(9999, 0);
// The last attempt ends in the poison queue, so each dequeue after it shows a run that never ended.
const SUSPECT_DEQUEUES_PAST_THE_LAST = 3;

/** A message has no room for the time of its first failure, so it is worked out from the waits since. */
function firstFailedAt(
  { dequeueCount, insertedOn }: QueueMessage,
  settings: RecoverySettings,
  now: number,
): number {
  let failedAt = now;
  try {
    for (let retry = 1; retry < dequeueCount && failedAt > insertedOn.getTime(); retry++)
      failedAt -= settings.backoff.delayMs(retry, undefined, 0.5);
  } catch {
    // A backoff that throws is logged when its delay is needed. A later time only allows more tries.
  }
  return Math.max(failedAt, insertedOn.getTime());
}

export function toQueueDelivery(
  message: QueueMessage,
  source: string,
  settings: RecoverySettings,
  now: number,
): Delivery {
  const { messageId, body, dequeueCount, insertedOn, expiresOn } = message;
  const expires = expiresOn.getTime() < NEVER;
  const history: History = {
    attempt: dequeueCount,
    firstFailedAt: dequeueCount > 1 ? firstFailedAt(message, settings, now) : undefined,
    expiresAt: expires ? expiresOn.getTime() - EXPIRY_MARGIN_MS : undefined,
    crashes: Math.max(0, dequeueCount - settings.maxAttempts),
  };
  const isSuspect = dequeueCount - settings.maxAttempts >= SUSPECT_DEQUEUES_PAST_THE_LAST;
  return {
    system: 'storagequeue',
    source,
    messageId,
    deliveryCount: dequeueCount,
    properties: {},
    body,
    history,
    clockSkewMs: 0,
    refusal: () => (isSuspect ? { type: 'suspected-crash' } : undefined),
    view: () => ({
      messageId,
      body: Buffer.from(body),
      applicationProperties: {},
      enqueuedTimeUtc: new Date(insertedOn),
      ...(expires && { expiresAtUtc: new Date(expiresOn) }),
    }),
  };
}
