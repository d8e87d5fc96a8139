import type { Message } from 'rhea';

import { decodeAny } from '../sdk/decode';
import { sendableId } from '../sdk/outgoing';
import { rhea } from '../sdk/rhea';
import { bodySections, SECTION, sectionsBehind } from '../sdk/sections';
import { bodyOf, sectionFor } from './body';
import { ANNOTATIONS, expiryOf, FIELDS, idText, type BrokerMessage } from './message';

/** rhea gives a number, or eight bytes for one that a double cannot hold. */
const sequenceText = (sequence: unknown): string =>
  String(Buffer.isBuffer(sequence) ? sequence.readBigInt64BE() : (sequence ?? 0));

const timeOf = (value: unknown): number | undefined => (value == null ? undefined : Number(value));

/** As the SDK reads it: from the header, or else from the two times. */
function lifetimeMsOf({
  absolute_expiry_time: end,
  creation_time: start,
  ttl,
}: Message): number | undefined {
  return ttl ?? (end && start && Number(end) - Number(start));
}

/** Reads a whole AMQP message, keeping the bytes of its body, properties and ids. */
export const decodeMessage = (bytes: Buffer): BrokerMessage => fromRhea(decodeAny(bytes), bytes);

/** Reads a message that rhea has decoded from `bytes`. `deliveryCount` is as on the wire, plus 1. */
export function fromRhea(decoded: Message, bytes: Buffer): BrokerMessage {
  const annotations: Record<string, unknown> = decoded.message_annotations ?? {};
  const fields: Record<string, unknown> = {};
  for (const [name, , wireName] of FIELDS) {
    if (decoded[wireName] != null) fields[name] = decoded[wireName];
  }
  if (annotations[ANNOTATIONS.partitionKey] != null)
    fields.partitionKey = annotations[ANNOTATIONS.partitionKey];

  const sections = sectionsBehind(
    {
      messageId: decoded.message_id,
      correlationId: decoded.correlation_id,
      applicationProperties: decoded.application_properties,
      body: decoded.body,
    },
    bytes,
  );
  const { body, bodyType, amqpBody } = bodyOf(sections);
  if (sections.correlationId) fields.correlationId = sections.correlationId;

  const sequenceNumber = sequenceText(annotations[ANNOTATIONS.sequenceNumber]);
  const enqueuedAt = timeOf(annotations[ANNOTATIONS.enqueuedAt]) ?? Date.now();
  return {
    messageId: idText(decoded.message_id, sequenceNumber),
    amqpMessageId: sections.messageId,
    body,
    bodyType,
    amqpBody,
    fields,
    properties: sections.properties,
    sequenceNumber,
    enqueuedAt,
    expiresAt: expiryOf(enqueuedAt, lifetimeMsOf(decoded)),
    lockedUntil: timeOf(annotations[ANNOTATIONS.lockedUntil]),
    deliveryCount: (decoded.delivery_count ?? 0) + 1,
    deadLetterSource: annotations[ANNOTATIONS.deadLetterSource] as string | undefined,
  };
}

function wireAnnotations(message: BrokerMessage): Record<string, unknown> {
  const { sequenceNumber, enqueuedAt, fields, deadLetterSource } = message;
  const sequence = Buffer.allocUnsafe(8);
  sequence.writeBigInt64BE(BigInt(sequenceNumber));
  const annotations: Record<string, unknown> = {};
  annotations[ANNOTATIONS.sequenceNumber] = rhea().types.wrap_long(sequence);
  annotations[ANNOTATIONS.enqueuedAt] = new Date(enqueuedAt);
  if (fields.partitionKey != null) annotations[ANNOTATIONS.partitionKey] = fields.partitionKey;
  if (deadLetterSource != null) annotations[ANNOTATIONS.deadLetterSource] = deadLetterSource;
  return annotations;
}

/** Writes a message as standard AMQP 1.0, which `decodeMessage` reads back whole, but for its lock. */
export function encodeMessage(message: BrokerMessage): Buffer {
  const [bodyType, body] = sectionFor(message);
  const wire: Record<string, unknown> = {
    message_id: sendableId(message.amqpMessageId ?? message.messageId, rhea),
    ttl: message.expiresAt === undefined ? undefined : message.expiresAt - message.enqueuedAt,
    delivery_count: message.deliveryCount - 1,
    message_annotations: wireAnnotations(message),
    application_properties: message.properties,
    body: bodySections(SECTION[bodyType], body),
  };
  for (const [name, , wireName] of FIELDS) wire[wireName] = sendableId(message.fields[name], rhea);
  return rhea().message.encode(wire);
}
