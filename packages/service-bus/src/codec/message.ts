import type { ReceivedMessage } from '@holdfast/recovery';

import { Encoded, plainValue, TYPECODE } from '../sdk/encoded';
import type { Body } from './body';

/** The fields of the AMQP properties section that a copy keeps: our name, the SDK's and rhea's. */
export const FIELDS = [
  ['contentType', 'contentType', 'content_type'],
  ['contentEncoding', 'contentEncoding', 'content_encoding'],
  ['correlationId', 'correlationId', 'correlation_id'],
  ['subject', 'subject', 'subject'],
  ['to', 'to', 'to'],
  ['replyTo', 'replyTo', 'reply_to'],
  ['replyToSessionId', 'replyToGroupId', 'reply_to_group_id'],
  ['sessionId', 'groupId', 'group_id'],
] as const;

export const ANNOTATIONS = {
  partitionKey: 'x-opt-partition-key',
  scheduledAt: 'x-opt-scheduled-enqueue-time',
  sequenceNumber: 'x-opt-sequence-number',
  enqueuedAt: 'x-opt-enqueued-time',
  lockedUntil: 'x-opt-locked-until',
  deadLetterSource: 'x-opt-deadletter-source',
} as const;

type PlainFields = Pick<ReceivedMessage, (typeof FIELDS)[number][0] | 'partitionKey'>;

export interface Fields extends Omit<PlainFields, 'correlationId'> {
  correlationId?: string | Encoded;
}

/** What a sender writes, and so what a copy keeps. */
export interface MessageContent extends Body {
  messageId: string;
  fields: Fields;
  /** Ours included. A value that was received is `Encoded`: read it with `plainValue`. */
  properties: Record<string, unknown>;
}

/** A message as the broker handed it over. Times are milliseconds since 1970. */
export interface BrokerMessage extends MessageContent {
  /** The id as it was sent, if that was not as a string. */
  amqpMessageId?: Encoded;
  /** In decimal, since it has 64 bits. */
  sequenceNumber: string;
  enqueuedAt: number;
  expiresAt?: number;
  lockedUntil?: number;
  /** From 1. */
  deliveryCount: number;
  deadLetterSource?: string;
}

// The longest lifetime that AMQP can state. Service Bus also uses it for "never".
const ENDLESS_LIFETIME_MS = 2 ** 32 - 1;

export function expiryOf(enqueuedAt: number, lifetimeMs = Infinity): number | undefined {
  return lifetimeMs > 0 && lifetimeMs < ENDLESS_LIFETIME_MS ? enqueuedAt + lifetimeMs : undefined;
}

/** An id of any AMQP type as text. A message without one is known by its sequence number. */
export function idText(stored: unknown, sequenceNumber: string): string {
  const id = plainValue(stored);
  // The archive stores a large ulong in hexadecimal, like the bytes that the SDK gives for it.
  if (typeof id === 'string' && stored instanceof Encoded && stored.bytes[0] === TYPECODE.ulong)
    return stored.bytes.toString('hex', 1);
  return Buffer.isBuffer(id) ? id.toString('hex') : String(id ?? sequenceNumber);
}

export function mapValues(
  record: Record<string, unknown>,
  change: (value: unknown) => unknown,
): Record<string, unknown> {
  const changed = { ...record };
  for (const key in changed) changed[key] = change(changed[key]);
  return changed;
}

/** The fields as a handler sees them. */
export const plainFields = (fields: Fields): PlainFields => mapValues({ ...fields }, plainValue);
