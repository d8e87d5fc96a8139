import type { Message } from 'rhea';

import { readerOf, toPlain } from './encoded';
import { rhea } from './rhea';

/*
 * rhea turns a map into an object by plain assignment, which throws for some valid maps, such as
 * one with the keys `__proto__` and `length`. It decodes as it reads the socket, so one such message
 * would end the connection each time it was delivered, and fail every peek that included it.
 */

type Decode = (bytes: Buffer) => Message;

/** Where rhea puts each section that can hold a map, by the section's code and by its name. */
const FIELDS = new Map<unknown, string>(
  Object.entries({
    delivery_annotations: [0x71, 'amqp:delivery-annotations:map'],
    message_annotations: [0x72, 'amqp:message-annotations:map'],
    application_properties: [0x74, 'amqp:application-properties:map'],
    body: [0x76, 'amqp:amqp-sequence:list', 0x77, 'amqp:value:*'],
    footer: [0x78, 'amqp:footer:map'],
  }).flatMap(([field, descriptors]) => descriptors.map((one) => [one, field] as const)),
);

function decodeBySection(bytes: Buffer, decode: Decode): Message {
  const reader = readerOf(bytes);
  const readable: Buffer[] = [];
  const others: Record<string, unknown> = {};
  while (reader.remaining() > 0) {
    const start = reader.position;
    const section = reader.read();
    const encoded = bytes.subarray(start, reader.position);
    try {
      decode(encoded);
      readable.push(encoded);
    } catch (error) {
      const field = FIELDS.get(section.descriptor?.value);
      if (!field) throw error;
      others[field] = toPlain(section);
    }
  }
  return Object.assign(decode(Buffer.concat(readable)), others);
}

/** rhea's reading of a message, with our own for each section that rhea fails on. */
export function decodeAny(bytes: Buffer, decode: Decode = rhea().message.decode): Message {
  try {
    return decode(bytes);
  } catch {
    return decodeBySection(bytes, decode);
  }
}
