import type { Message } from 'rhea';

import { readerOf, toPlain } from './encoded';
import { rhea } from './rhea';
import { SECTION, sectionCode } from './sections';

/*
 * rhea turns a map into an object by plain assignment, which throws for some valid maps, such as
 * one with the keys `__proto__` and `length`. It decodes as it reads the socket, so one such message
 * would end the connection each time it was delivered, and fail every peek that included it.
 */

type Decode = (bytes: Buffer) => Message;

/** Where rhea puts each section that can hold a map. */
const FIELDS = new Map<unknown, string>([
  [SECTION.deliveryAnnotations, 'delivery_annotations'],
  [SECTION.messageAnnotations, 'message_annotations'],
  [SECTION.application, 'application_properties'],
  [SECTION.sequence, 'body'],
  [SECTION.value, 'body'],
  // rhea's name for a value section is not the standard's.
  ['amqp:value:*', 'body'],
  [SECTION.footer, 'footer'],
]);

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
      const field = FIELDS.get(sectionCode(section.descriptor?.value));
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
