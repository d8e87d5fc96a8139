// The broker uses rhea's codec and not its endpoints. Those visit every AMQP session on every tick,
// cannot hold back an attach, and decode messages into values that have lost their AMQP types.
import type { Typed } from 'rhea';

import type { Frame, Performatives, Terminus } from './performatives';

export interface Reader {
  position: number;
  read(): Typed;
  read_constructor(): { typecode: number; descriptor?: Typed };
  read_size_count(width: number): { size: number; count: number };
  read_uint(width: number): number;
  remaining(): number;
}

export interface Writer {
  buffer: Buffer;
  position: number;
  write(value: Typed | Described): void;
  write_bytes(bytes: Buffer): void;
  write_constructor(typecode: number, descriptor?: Typed): void;
  write_uint(value: number, width: number): void;
  backfill_size(width: number, position: number): void;
  toBuffer(): Buffer;
}

export interface Described {
  described(): Typed;
}

type Wrap<Value> = (value: Value) => Typed;

/** The part of rhea that we use. Its own typings leave most of it out. */
interface Codec {
  types: {
    Reader: new (buffer: Buffer) => Reader;
    Writer: new (buffer: Buffer) => Writer;
    is_list(value: Typed): boolean;
    is_map(value: Typed): boolean;
    wrap: Wrap<unknown>;
    wrap_array(items: unknown[], typecode: number): Typed;
    wrap_int: Wrap<number>;
    wrap_long: Wrap<number | Buffer>;
    wrap_string: Wrap<string>;
    wrap_symbol: Wrap<string>;
    wrap_timestamp: Wrap<number>;
    wrap_uint: Wrap<number>;
    wrap_ulong: Wrap<number>;
    wrap_uuid: Wrap<Buffer>;
  };
  frames: Record<
    keyof Performatives | 'sasl_mechanisms' | 'sasl_outcome',
    (fields: object) => Described
  > & {
    read_frame(bytes: Buffer): Frame;
  };
  terminus: {
    unwrap(value: Typed | undefined): Terminus | null;
    source(fields: Terminus): Described;
  };
  message: {
    encode(message: object): Buffer;
    accepted(): Described;
    rejected(fields: object): Described;
  };
}

/** How many fields AMQP 1.0 gives each frame. */
const FIELD_COUNTS = {
  sasl_mechanisms: 1,
  sasl_outcome: 2,
  open: 10,
  begin: 8,
  attach: 14,
  flow: 11,
  transfer: 11,
  disposition: 6,
  detach: 3,
  end: 1,
  close: 1,
};

// AMQP lets a writer leave out a frame's last fields, as rhea does. Azure writes them, and the Python SDK relies on that.
function withAllFields(frames: Codec['frames'], absent: Typed): Codec['frames'] {
  const makers = Object.entries(FIELD_COUNTS).map(([name, count]) => [
    name,
    (fields: object): Described => {
      const frame = frames[name as keyof typeof FIELD_COUNTS](fields);
      const { value } = frame as Described & { value: Typed[] };
      while (value.length < count) value.push(absent);
      return frame;
    },
  ]);
  return { ...frames, ...Object.fromEntries(makers) };
}

/** An AMQP error. Its `info` is written too, though it is empty. */
export const errorOf = (condition: string, description: string): object => ({
  condition,
  description,
  info: null,
});

let codec: Codec | undefined;

export function amqp(): Codec {
  if (codec) return codec;
  const types = require('rhea/lib/types.js') as Codec['types'];
  return (codec = {
    types,
    frames: withAllFields(require('rhea/lib/frames.js'), types.wrap(null)),
    terminus: require('rhea/lib/terminus.js'),
    message: require('rhea/lib/message.js'),
  });
}

export const LIST = 0xd0;
export const MAP = 0xd1;
const EMPTY_LIST = 0x45;
const SHORT_BINARY = 0xa0;
const LONG_BINARY = 0xb0;

/** A UUID and a large number are read as bytes too, so only the type can tell. */
export const isBinary = ({ type: { typecode } }: Typed): boolean =>
  typecode === SHORT_BINARY || typecode === LONG_BINARY;

export const newWriter = (bytes = 256): Writer =>
  new (amqp().types.Writer)(Buffer.allocUnsafe(bytes));

// rhea believes any count, so a few damaged bytes could make it build billions of items.
function readBoundedSize(this: Reader, width: number): { size: number; count: number } {
  const size = this.read_uint(width);
  const count = this.read_uint(width);
  if (count > this.remaining()) throw new RangeError(`The bytes cannot hold ${count} items.`);
  return { size, count };
}

export function newReader(bytes: Buffer): Reader {
  const reader = new (amqp().types.Reader)(bytes);
  reader.read_size_count = readBoundedSize;
  return reader;
}

export const decode = (bytes: Buffer): Typed => newReader(bytes).read();

export function encode(value: Typed): Buffer {
  const writer = newWriter(32);
  writer.write(value);
  return writer.toBuffer();
}

/** The encoded items of a list, or the keys and values of a map in turn. */
export function itemsOf(compound: Buffer): Buffer[] {
  if (compound.length === 0) return [];
  const reader = newReader(compound);
  const { typecode } = reader.read_constructor();
  if (typecode === EMPTY_LIST) return [];
  const { count } = reader.read_size_count(typecode >= LIST ? 4 : 1);
  const items: Buffer[] = [];
  while (items.length < count) {
    const start = reader.position;
    reader.read();
    items.push(compound.subarray(start, reader.position));
  }
  return items;
}

/** Writes a described list or map. Items that are already encoded go out byte for byte. */
export function writeSection(
  writer: Writer,
  descriptor: number,
  typecode: typeof LIST | typeof MAP,
  items: readonly (Buffer | Typed)[],
): void {
  writer.write_constructor(typecode, amqp().types.wrap_ulong(descriptor));
  const sizeAt = writer.position;
  writer.write_uint(0, 4);
  writer.write_uint(items.length, 4);
  for (const item of items) {
    if (Buffer.isBuffer(item)) writer.write_bytes(item);
    else writer.write(item);
  }
  writer.backfill_size(4, sizeAt);
}

/** A map's values by key, with their AMQP types. */
export function entriesOf(map: Typed | undefined): Map<string, Typed> {
  const items: Typed[] = map?.value ?? [];
  const entries = new Map<string, Typed>();
  for (let index = 0; index < items.length; index += 2)
    entries.set(String(items[index]!.value), items[index + 1]!);
  return entries;
}
