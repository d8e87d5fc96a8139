import type { Typed } from 'rhea';

import { expiryOf, type Message } from '../store/message';
import { toWire } from '../store/partitions';
import { amqp, encode, itemsOf, LIST, MAP, newWriter, writeSection, type Writer } from './codec';
import { ANNOTATIONS, DELIVERY_ANNOTATIONS, FIELD, HEADER, PROPERTIES } from './sections';

const STATE = { active: 0, deferred: 1, scheduled: 2 };
const MAX_HEADER_TIME_TO_LIVE_MS = 2 ** 32 - 1;

const encodedKeys = new Map<string, Buffer>();

function key(name: string): Buffer {
  let encoded = encodedKeys.get(name);
  if (!encoded) encodedKeys.set(name, (encoded = encode(amqp().types.wrap_symbol(name))));
  return encoded;
}

function writeHeader(writer: Writer, { content, timeToLiveMs, deliveryCount }: Message): void {
  const { wrap, wrap_uint } = amqp().types;
  writeSection(writer, HEADER, LIST, [
    wrap(content.durable),
    wrap(content.priority),
    timeToLiveMs === Infinity
      ? wrap(null)
      : wrap_uint(Math.min(timeToLiveMs, MAX_HEADER_TIME_TO_LIVE_MS)),
    wrap(null),
    wrap_uint(deliveryCount),
  ]);
}

function writeAnnotations(writer: Writer, message: Message, lockedUntil?: number): void {
  const { wrap_int, wrap_long, wrap_string, wrap_timestamp } = amqp().types;
  const { state, topicSequenceNumber, deadLetterSource } = message.arrival;
  const items: (Buffer | Typed)[] = [...message.content.annotations];
  items.push(key('x-opt-sequence-number'), wrap_long(toWire(message.sequenceNumber)));
  items.push(key('x-opt-enqueued-time'), wrap_timestamp(message.enqueuedAt));
  items.push(key('x-opt-message-state'), wrap_int(STATE[message.deferred ? 'deferred' : state]));
  if (lockedUntil !== undefined) items.push(key('x-opt-locked-until'), wrap_timestamp(lockedUntil));
  if (topicSequenceNumber !== undefined)
    items.push(key('x-opt-enqueue-sequence-number'), wrap_long(toWire(topicSequenceNumber)));
  if (deadLetterSource !== undefined)
    items.push(key('x-opt-deadletter-source'), wrap_string(deadLetterSource));
  writeSection(writer, ANNOTATIONS, MAP, items);
}

// The sender's expiry time knows nothing of the schedule or of the entity's cap, so it is replaced.
function writeProperties(writer: Writer, message: Message): void {
  if (message.timeToLiveMs === Infinity) return writer.write_bytes(message.content.properties);
  const { wrap, wrap_timestamp } = amqp().types;
  const fields: (Buffer | Typed)[] = itemsOf(message.content.properties);
  while (fields.length <= FIELD.creationTime) fields.push(wrap(null));
  fields[FIELD.absoluteExpiryTime] = wrap_timestamp(expiryOf(message));
  fields[FIELD.creationTime] = wrap_timestamp(message.enqueuedAt);
  writeSection(writer, PROPERTIES, LIST, fields);
}

/**
 * The message as a receiver gets it: the sender's bytes with the broker's own fields. One that has no
 * delivery tag carries its `lockToken` itself, which is where the Python SDK looks for it.
 */
export function encodeMessage(message: Message, lockedUntil?: number, lockToken?: Typed): Buffer {
  const writer = newWriter(message.content.size + 256);
  writeHeader(writer, message);
  if (lockToken)
    writeSection(writer, DELIVERY_ANNOTATIONS, MAP, [key('x-opt-lock-token'), lockToken]);
  writeAnnotations(writer, message, lockedUntil);
  writeProperties(writer, message);
  writer.write_bytes(message.content.applicationProperties);
  writer.write_bytes(message.content.body);
  return writer.toBuffer();
}
