import { HoldfastError } from '@holdfast/core';

import { Encoded, toPlain } from '../sdk/encoded';
import { asRheaReadsIt, SECTION, type Sections } from '../sdk/sections';

export interface Body {
  /** What a handler reads. For a value or sequence body: its text, its bytes, or else its JSON. */
  body: Buffer;
  /**
   * `data` is one data section, which holds `body`. `unknown` marks a message whose bytes were not
   * kept, of which no copy can be made. The others are sent again from `amqpBody`.
   */
  bodyType: 'data' | 'several-data' | 'value' | 'sequence' | 'unknown';
  amqpBody?: Encoded;
}

// The SDK cannot send a message without a body section.
const NULL = new Encoded(Buffer.from([0x40]));
const BINARY = [0xa0, 0xb0];

function bytesOf(value: unknown): Buffer {
  if (Buffer.isBuffer(value)) return value;
  return Buffer.from(typeof value === 'string' ? value : JSON.stringify(value ?? null));
}

export function bodyOf({ bodyCode, bodyValues, body: amqpBody = NULL }: Sections): Body {
  const [first] = bodyValues;
  if (bodyCode === SECTION.data) {
    if (bodyValues.length === 1) return { bodyType: 'data', body: bytesOf(first!.value) };
    const body = Buffer.concat(bodyValues.map(({ value }) => bytesOf(value)));
    return { bodyType: 'several-data', body, amqpBody };
  }
  if (bodyCode === SECTION.sequence)
    return { bodyType: 'sequence', body: bytesOf(bodyValues.flatMap(toPlain)), amqpBody };
  // A null is how most AMQP libraries send no body, and how a copy of a message without one is sent.
  return { bodyType: 'value', body: bytesOf((first && toPlain(first)) ?? ''), amqpBody };
}

/** If not, `body` is our own UTF-8 of an AMQP value, whatever charset the message names. */
export const isSentAsBytes = ({ bodyType, amqpBody }: Body): boolean =>
  bodyType === 'value' ? BINARY.includes(amqpBody?.bytes[0] ?? 0) : bodyType !== 'sequence';

const STRING = [0xa1, 0xb1];

/** The same kind of body with other bytes. Gives nothing for an AMQP value that is neither text nor bytes. */
export function withBodyBytes<Message extends Body>(
  message: Message,
  body: Buffer,
): Message | undefined {
  const { bodyType, amqpBody } = message;
  if (bodyType === 'data' || bodyType === 'several-data')
    return { ...message, bodyType: 'data', body, amqpBody: undefined };
  const [, typecode] =
    [BINARY, STRING].find((codes) => codes.includes(amqpBody?.bytes[0] ?? 0)) ?? [];
  if (bodyType !== 'value' || !typecode) return undefined;
  const head = Buffer.from([typecode, 0, 0, 0, 0]);
  head.writeUInt32BE(body.length, 1);
  return { ...message, body, amqpBody: new Encoded(Buffer.concat([head, body])) };
}

/** The kind of section in which a body is sent, and what follows the section's descriptor. */
export function sectionFor({
  bodyType,
  body,
  amqpBody,
}: Body): ['data' | 'value' | 'sequence', Buffer | Encoded] {
  if (bodyType === 'data') return ['data', body];
  if (bodyType === 'unknown' || !amqpBody)
    throw new HoldfastError("The message's bytes were not kept, so no exact copy can be made.");
  return [bodyType === 'several-data' ? 'data' : bodyType, amqpBody];
}

/**
 * The body that the default idempotency key is made from. Keys are a stored format, and hash rhea's
 * reading of a value or sequence, in which some booleans are numbers and some map entries are missing.
 */
export function bodyForKey({ bodyType, body, amqpBody }: Body): Buffer {
  if (!amqpBody || (bodyType !== 'value' && bodyType !== 'sequence')) return body;
  try {
    return Buffer.from(bytesOf(asRheaReadsIt(SECTION[bodyType], amqpBody)));
  } catch {
    // rhea makes the value of a `__proto__` key the map's prototype, after which it may have no JSON.
    return body;
  }
}
