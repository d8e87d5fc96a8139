import { Encoded, readerOf, setOwn } from './encoded';
import { CATEGORY, rhea, type AmqpType, type Reader, type Typed } from './rhea';

export const SECTION = {
  deliveryAnnotations: 0x71,
  messageAnnotations: 0x72,
  properties: 0x73,
  application: 0x74,
  data: 0x75,
  sequence: 0x76,
  value: 0x77,
  footer: 0x78,
};

const CODES_BY_NAME = new Map<unknown, number>([
  ['amqp:delivery-annotations:map', SECTION.deliveryAnnotations],
  ['amqp:message-annotations:map', SECTION.messageAnnotations],
  ['amqp:properties:list', SECTION.properties],
  ['amqp:application-properties:map', SECTION.application],
  ['amqp:data:binary', SECTION.data],
  ['amqp:amqp-sequence:list', SECTION.sequence],
  ['amqp:amqp-value:*', SECTION.value],
  ['amqp:footer:map', SECTION.footer],
]);

/** A sender may name a section in place of giving its code. */
export const sectionCode = (descriptor: unknown): number =>
  CODES_BY_NAME.get(descriptor) ?? (descriptor as number);

const MESSAGE_ID = 0;
const CORRELATION_ID = 5;
const NULL_OR_STRING = [0x40, 0xa1, 0xb1];

/** What a sender wrote in a message, with every AMQP type kept. */
export interface Sections {
  /** An id is here only if it is no string. */
  messageId?: Encoded;
  correlationId?: Encoded;
  properties: Record<string, Encoded>;
  /** Each body section's value. */
  bodyValues: Typed[];
  bodyCode?: number;
  /** The body sections, from the end of the first one's descriptor. */
  body?: Encoded;
}

const readType = (reader: Reader): AmqpType =>
  rhea().types.by_code[reader.read_constructor().typecode]!;

// Like rhea, this goes by a list's count and not by its size, so the two agree on any message.
function readCount(reader: Reader, { width }: AmqpType): number {
  if (width === 0) return 0;
  reader.skip(width);
  return reader.read_uint(width);
}

function skipValue(reader: Reader): void {
  const type = readType(reader);
  if (type.category === CATEGORY.fixed) reader.skip(type.width);
  else if (type.category === CATEGORY.variable) reader.skip(reader.read_uint(type.width));
  else if (type.category !== CATEGORY.compound) reader.read_value(type);
  else for (let left = readCount(reader, type); left > 0; left--) skipValue(reader);
}

function readEncoded(reader: Reader): Encoded {
  const start = reader.position;
  skipValue(reader);
  return new Encoded(reader.buffer.subarray(start, reader.position));
}

function readIds(reader: Reader, sections: Sections): void {
  const count = readCount(reader, readType(reader));
  for (let index = 0; index < count; index++) {
    const isId = index === MESSAGE_ID || index === CORRELATION_ID;
    if (!isId || NULL_OR_STRING.includes(reader.buffer[reader.position]!)) skipValue(reader);
    else sections[index === MESSAGE_ID ? 'messageId' : 'correlationId'] = readEncoded(reader);
  }
}

function readProperties(reader: Reader, { properties }: Sections): void {
  let left = readCount(reader, readType(reader));
  for (; left > 1; left -= 2)
    setOwn(properties, String(rhea().types.unwrap(reader.read())), readEncoded(reader));
  if (left > 0) skipValue(reader);
}

/** Cuts a message into its parts. Only the body and the properties' names are decoded. */
export function sectionsOf(message: Buffer): Sections {
  const reader = new (rhea().types.Reader)(message);
  const sections: Sections = { properties: {}, bodyValues: [] };
  let bodyStart: number | undefined;
  let bodyEnd = 0;
  while (reader.remaining() > 0) {
    // A section is a zero byte, a descriptor and a value.
    const descriptor = reader.read_uint(1) === 0 ? reader.read().value : undefined;
    if (descriptor === undefined) throw new RangeError('The bytes are not an AMQP message.');
    const code = sectionCode(descriptor);
    if (code === SECTION.properties) readIds(reader, sections);
    else if (code === SECTION.application) readProperties(reader, sections);
    else if (code >= SECTION.data && code <= SECTION.value) {
      sections.bodyCode ??= code;
      bodyStart ??= reader.position;
      const exact = Object.assign(readerOf(message), { position: reader.position });
      sections.bodyValues.push(exact.read());
      bodyEnd = reader.position = exact.position;
    } else skipValue(reader);
  }
  if (bodyStart !== undefined) sections.body = new Encoded(message.subarray(bodyStart, bodyEnd));
  return sections;
}

const PROTO = Buffer.from('__proto__');

/** What rhea made of a message. */
export interface Decoded {
  messageId: unknown;
  correlationId: unknown;
  applicationProperties: Record<string, unknown> | undefined;
  body: unknown;
}

function soleDataOf(body: unknown): Buffer | undefined {
  // A value body can have these two fields too, but no methods.
  const { typecode, content, described } = (body ?? {}) as Record<string, unknown>;
  const isData = typecode === SECTION.data && typeof described === 'function';
  return isData && Buffer.isBuffer(content) ? content : undefined;
}

/**
 * The sections of a message that rhea has decoded. Most have one data section and text for ids,
 * which it decodes exactly. Such a message is cut up only to copy it, or to read a property that
 * is not text.
 */
export function sectionsBehind(decoded: Decoded, message: Buffer): Sections {
  const { messageId = '', correlationId = '', applicationProperties } = decoded;
  const data = soleDataOf(decoded.body);
  const isExact =
    data &&
    typeof messageId === 'string' &&
    typeof correlationId === 'string' &&
    // rhea drops a property of this name.
    !(applicationProperties && message.lastIndexOf(PROTO, message.length - data.length) >= 0);
  if (!isExact) return sectionsOf(message);

  let cut: Sections | undefined;
  const properties: Sections['properties'] = {};
  for (const name in applicationProperties) {
    const value = applicationProperties[name];
    const bytes = (): Buffer => (cut ??= sectionsOf(message)).properties[name]!.bytes;
    properties[name] = new Encoded(bytes, typeof value === 'string' ? value : undefined);
  }
  return { properties, bodyCode: SECTION.data, bodyValues: [{ value: data } as Typed] };
}

/** What rhea takes as a message's `body`, to write `content` after the descriptor `code`. */
export const bodySections = (code: number, content: Buffer | Encoded): object =>
  Object.assign(rhea().message.data_section(content), { typecode: code });

/** Body sections as rhea's own decoder reads them: a value, or the items of all sequence sections. */
export function asRheaReadsIt(code: number, content: Encoded): unknown {
  const { message } = rhea();
  const { body } = message.decode(Buffer.concat([Buffer.from([0, 0x53, code]), content.bytes]));
  if (code === SECTION.value) return body;
  const section = body as { content: unknown[]; multiple?: boolean };
  return section.multiple ? section.content.flat() : section.content;
}
