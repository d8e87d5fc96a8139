import { CATEGORY, rhea, type AmqpType, type Reader, type Typed } from './rhea';

export const TYPECODE = { boolean: 0x56, decimal32: 0x74, ulong: 0x80, long: 0x81, uuid: 0x98 };

/** AMQP as it came off the wire. It is decoded only on request, and rhea sends it byte for byte. */
export class Encoded {
  /**
   * `source` may be a function, to put off finding the bytes until they are needed. `text` is the
   * value, if it is known to be text.
   */
  constructor(
    private readonly source: Buffer | (() => Buffer),
    readonly text?: string,
  ) {}

  get bytes(): Buffer {
    return typeof this.source === 'function' ? this.source() : this.source;
  }

  /** rhea asks a value for this. It copies a fixed-width value out after the typecode, whatever the width. */
  toRheaTyped(): Typed {
    const { bytes } = this;
    const type = { typecode: bytes.readUInt8(), width: bytes.length - 1, category: CATEGORY.fixed };
    return { type, value: bytes.subarray(1) };
  }
}

/** Fixes two of rhea's readings: it gives 1 and 0 for one encoding of booleans, and bytes or a rounded number for a large long. */
function readFixedWidth(this: Reader, type: AmqpType): unknown {
  const { buffer, position } = this;
  const value = (Object.getPrototypeOf(this) as Reader).read_fixed_width.call(this, type);
  if (type.typecode === TYPECODE.boolean) return value !== 0;
  const isLong = type.typecode === TYPECODE.long || type.typecode === TYPECODE.ulong;
  if (!isLong || Number.isSafeInteger(value)) return value;
  const exact =
    type.typecode === TYPECODE.long
      ? buffer.readBigInt64BE(position)
      : buffer.readBigUInt64BE(position);
  return Number.isSafeInteger(Number(exact)) ? Number(exact) : String(exact);
}

export function readerOf(bytes: Buffer): Reader {
  const reader = new (rhea().types.Reader)(bytes);
  reader.read_fixed_width = readFixedWidth;
  return reader;
}

function keyText(key: Typed): string {
  if (key.type.typecode === TYPECODE.uuid)
    return (key.value as Buffer)
      .toString('hex')
      .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  const plain = toPlain(key);
  try {
    return String(plain);
  } catch {
    // A key can itself be a map, with an entry named `toString`.
    return JSON.stringify(plain);
  }
}

/** Sets a property, even one that is named `__proto__`. */
export function setOwn(record: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') record[key] = value;
  else
    Object.defineProperty(record, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
}

/** A value without its AMQP types. It shares no bytes with the message. */
export function toPlain(typed: Typed): unknown {
  const { value } = typed;
  if (!Array.isArray(value)) return Buffer.isBuffer(value) ? Buffer.from(value) : value;
  const items = value as Typed[];
  if (!rhea().types.is_map(typed)) return items.map(toPlain);
  const map: Record<string, unknown> = {};
  for (let index = 1; index < items.length; index += 2)
    setOwn(map, keyText(items[index - 1]!), toPlain(items[index]!));
  return map;
}

/** A property's or field's value, safe to hand out: changing it changes no copy. */
export const plainValue = (stored: unknown): unknown =>
  stored instanceof Encoded ? (stored.text ?? toPlain(readerOf(stored.bytes).read())) : stored;
