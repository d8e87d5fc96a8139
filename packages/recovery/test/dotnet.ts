// Binary XML as .NET's XmlBinaryWriter writes a string or a byte array.
const NAMESPACE = '\x08\x33http://schemas.microsoft.com/2003/10/Serialization/';

function record(type: number, content: Buffer, isLast: boolean): Buffer {
  const step = content.length < 2 ** 8 ? 0 : content.length < 2 ** 16 ? 1 : 2;
  const length = Buffer.alloc(2 ** step);
  length.writeUIntLE(content.length, 0, length.length);
  return Buffer.concat([Buffer.from([type + 2 * step + Number(isLast)]), length, content]);
}

function textRecord(text: string, isLast: boolean): Buffer {
  const fixed = new Map([
    ['0', 0x80],
    ['1', 0x82],
    ['', 0xa8],
  ]).get(text);
  if (fixed) return Buffer.from([fixed + Number(isLast)]);
  return Buffer.byteLength(text) >> 1 > text.length
    ? record(0xb6, Buffer.from(text, 'utf16le'), isLast)
    : record(0x98, Buffer.from(text), isLast);
}

/** The element's end is a record of its own if the writer had flushed its buffer before. */
export const dotnetString = (text: string, endsApart = false): Buffer =>
  Buffer.concat([
    Buffer.from(`@\x06string${NAMESPACE}`),
    textRecord(text, !endsApart),
    Buffer.from(endsApart ? [1] : []),
  ]);

/** What does not fill a group of three bytes comes in a second record. */
export function dotnetBytes(bytes: Buffer): Buffer {
  const whole = bytes.length - (bytes.length % 3);
  return Buffer.concat([
    Buffer.from(`@\x0cbase64Binary${NAMESPACE}`),
    record(0x9e, bytes.subarray(0, whole), false),
    record(0x9e, bytes.subarray(whole), true),
  ]);
}
