import { Encoded, plainValue, TYPECODE } from '../sdk/encoded';
import { asDataBody, sendableId } from '../sdk/outgoing';
import { sectionsBehind, sectionsOf } from '../sdk/sections';
import { rheaUnder } from '../sdk/shapes';
import {
  annotatedOf,
  isFromUser,
  wireBytesOf,
  type AnnotatedMessage,
  type SdkMessage,
} from '../sdk/wire-bytes';
import { bodyOf, sectionFor, type Body } from './body';
import {
  ANNOTATIONS,
  expiryOf,
  FIELDS,
  idText,
  mapValues,
  type BrokerMessage,
  type MessageContent,
} from './message';

export type { SdkMessage };
export type OutgoingMessage = AnnotatedMessage;

/** What our own receivers ask for: nothing parsed or converted, and locks left to us. */
export const receiverOptions = {
  skipParsingBodyAsJson: true,
  skipConvertingDate: true,
  maxAutoLockRenewalDurationInMs: 0,
} as const;

const UNKNOWN_BODY: Body = { bodyType: 'unknown', body: Buffer.alloc(0) };

/**
 * Reads a received or peeked message from the bytes that it came as. If they were not kept (see
 * `fetchWireBytes`), it has no body and cannot be copied, but its counters can be read.
 */
export function fromSdk(received: SdkMessage): BrokerMessage {
  const annotated = annotatedOf(received);
  const bytes = wireBytesOf(received);
  const { messageId, correlationId } = annotated.properties ?? {};
  const { applicationProperties } = annotated;
  const decoded = {
    messageId,
    correlationId,
    applicationProperties,
    body: annotated.body as unknown,
  };
  const sections =
    bytes && (isFromUser(received) ? sectionsOf(bytes) : sectionsBehind(decoded, bytes));
  const { body, bodyType, amqpBody } = sections ? bodyOf(sections) : UNKNOWN_BODY;

  const fields: Record<string, unknown> = {};
  for (const [name, sdkName] of FIELDS) {
    if (annotated.properties?.[sdkName] != null) fields[name] = annotated.properties[sdkName];
  }
  if (sections?.correlationId) fields.correlationId = sections.correlationId;
  if (received.partitionKey != null) fields.partitionKey = received.partitionKey;

  // A number is much quicker to print than the SDK's Long.
  const sequence: unknown = annotated.messageAnnotations?.[ANNOTATIONS.sequenceNumber] ?? 0;
  const sequenceNumber = String(typeof sequence === 'number' ? sequence : received.sequenceNumber);
  const enqueuedAt = received.enqueuedTimeUtc?.getTime() ?? Date.now();
  return {
    messageId: idText(received.messageId, sequenceNumber),
    amqpMessageId: sections?.messageId,
    body,
    bodyType,
    amqpBody,
    fields,
    properties: sections?.properties ?? annotated.applicationProperties ?? {},
    sequenceNumber,
    enqueuedAt,
    expiresAt: expiryOf(
      enqueuedAt,
      received.expiresAtUtc && received.expiresAtUtc.getTime() - enqueuedAt,
    ),
    lockedUntil: received.lockedUntilUtc?.getTime(),
    deliveryCount: (received.deliveryCount ?? 0) + 1,
    deadLetterSource: received.deadLetterSource,
  };
}

const SHORT_BINARY = 0xa0;
const TYPECODE_BY_LENGTH = new Map([
  [4, TYPECODE.decimal32],
  [8, TYPECODE.long],
  [16, TYPECODE.uuid],
]);
// A long that is this near to 0 was stored as a number, so such bytes were a ulong.
const isSmallAsLong = (bytes: Buffer): boolean =>
  bytes.length === 8 && Math.abs(bytes.readInt32BE()) <= 2 ** 21;

/**
 * Service Bus refuses a binary property, but records that holdfast 0.1.0 archived have one for
 * each uuid, decimal and large long. It is sent as a type of its length.
 */
function sendableProperty(stored: unknown): unknown {
  if (!(stored instanceof Encoded) || stored.bytes[0] !== SHORT_BINARY) return stored;
  const bytes = plainValue(stored) as Buffer;
  const typecode = isSmallAsLong(bytes) ? TYPECODE.ulong : TYPECODE_BY_LENGTH.get(bytes.length);
  return typecode ? new Encoded(Buffer.from([typecode, ...bytes])) : stored;
}

/** Builds a message for `sender` from an allow-list, so that nothing of the broker's travels with it. */
export function toSdk(
  sender: object,
  content: MessageContent,
  scheduledAt?: number,
): OutgoingMessage {
  const properties: Record<string, unknown> = { messageId: content.messageId };
  for (const [name, sdkName] of FIELDS)
    properties[sdkName] = sendableId(content.fields[name], () => rheaUnder(sender));

  const messageAnnotations: Record<string, unknown> = {};
  if (content.fields.partitionKey != null)
    messageAnnotations[ANNOTATIONS.partitionKey] = content.fields.partitionKey;
  if (scheduledAt !== undefined)
    messageAnnotations[ANNOTATIONS.scheduledAt] = new Date(scheduledAt);

  const [bodyType, body] = sectionFor(content);
  return {
    bodyType,
    body: bodyType === 'data' && body instanceof Encoded ? asDataBody(body) : body,
    properties,
    messageAnnotations,
    applicationProperties: mapValues(content.properties, sendableProperty),
  } as OutgoingMessage;
}
