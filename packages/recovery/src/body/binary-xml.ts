// `new BrokeredMessage(value)`, of the WindowsAzure.ServiceBus package, writes its value as binary XML
// (MC-NBFX). This reads the two documents that need no data contract: a string, and an array of bytes.
import { decodeAs } from './charset';
import { UnreadableBodyError } from './errors';

const NAMESPACE = 'http://schemas.microsoft.com/2003/10/Serialization/';
const ELEMENT = 0x40;
const XMLNS = 0x08;
const END_ELEMENT = 0x01;
// .NET writes one or two. The limit keeps a body of nothing but empty records from filling memory.
const MAX_RECORDS = 1_000;

const named = (type: number, name: string): Buffer =>
  Buffer.from([type, name.length, ...Buffer.from(name)]);
const startTag = (name: string): Buffer =>
  Buffer.concat([named(ELEMENT, name), named(XMLNS, NAMESPACE)]);

const STRING = startTag('string');
const BYTES = startTag('base64Binary');

/** A record holds either a fixed text, or a length and then that many bytes. */
interface RecordType {
  fixed?: string;
  lengthBytes?: 1 | 2 | 4;
  charset?: string;
}

// Each type plus 1 is the same record, followed by the element's end.
const RECORD_TYPES: Record<number, RecordType> = {
  0x80: { fixed: '0' },
  0x82: { fixed: '1' },
  0xa8: { fixed: '' },
  0x98: { lengthBytes: 1, charset: 'utf-8' },
  0x9a: { lengthBytes: 2, charset: 'utf-8' },
  0x9c: { lengthBytes: 4, charset: 'utf-8' },
  0xb6: { lengthBytes: 1, charset: 'utf-16le' },
  0xb8: { lengthBytes: 2, charset: 'utf-16le' },
  0xba: { lengthBytes: 4, charset: 'utf-16le' },
  0x9e: { lengthBytes: 1 },
  0xa0: { lengthBytes: 2 },
  0xa2: { lengthBytes: 4 },
};

const broken = (problem: string): UnreadableBodyError =>
  new UnreadableBodyError(`The body is .NET binary XML, but ${problem}.`);

/** The records of an element's content. Text is given in UTF-8. */
function readRecords(content: Buffer): Buffer[] {
  let position = 0;
  function take(count: number): Buffer {
    if (position + count > content.length) throw broken('it is cut off');
    return content.subarray(position, (position += count));
  }

  const records: Buffer[] = [];
  for (let isEnded = false; !isEnded;) {
    const code = take(1).readUInt8();
    if (code === END_ELEMENT) break;
    const type = RECORD_TYPES[code & ~1];
    if (!type || records.length === MAX_RECORDS) throw broken('it holds no plain string or bytes');
    const { fixed = '', lengthBytes, charset } = type;
    const bytes = lengthBytes
      ? take(take(lengthBytes).readUIntLE(0, lengthBytes))
      : Buffer.from(fixed);
    records.push(charset ? Buffer.from(decodeAs(charset, bytes)) : bytes);
    isEnded = (code & 1) === 1;
  }
  if (position < content.length) throw broken('it goes on past its end');
  return records;
}

const startsWith = (bytes: Buffer, tag: Buffer): boolean =>
  bytes.subarray(0, tag.length).equals(tag);

/** The string or the bytes that .NET wrapped. Any other body is given back as it is. */
export function unwrapBinaryXml(bytes: Buffer): Buffer | string {
  if (bytes[0] !== ELEMENT) return bytes;
  const tag = [STRING, BYTES].find((one) => startsWith(bytes, one));
  if (!tag) return bytes;
  const content = Buffer.concat(readRecords(bytes.subarray(tag.length)));
  return tag === STRING ? decodeAs('utf-8', content) : content;
}

export const isWrapped = (bytes: Buffer): boolean =>
  startsWith(bytes, STRING) || startsWith(bytes, BYTES);

/** A document that .NET reads as this string, or these bytes. */
export function wrapBinaryXml(content: Buffer | string): Buffer {
  const isText = typeof content === 'string';
  const bytes = Buffer.from(content);
  // One record with a length of four bytes, which also ends the element.
  const head = Buffer.from([isText ? 0x9d : 0xa3, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 1);
  return Buffer.concat([isText ? STRING : BYTES, head, bytes]);
}
