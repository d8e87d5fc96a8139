import type { Message } from 'rhea';

/** rhea's wrapper, which remembers a value's AMQP type. */
export interface Typed {
  type: { typecode: number };
  value: unknown;
  descriptor?: Typed;
}

export interface AmqpType {
  typecode: number;
  /** The size of a fixed-width value, or else of the field that holds the size. */
  width: number;
  category: number;
}

export interface Reader {
  buffer: Buffer;
  position: number;
  read(): Typed;
  read_constructor(): { typecode: number; descriptor?: Typed };
  read_fixed_width(type: AmqpType): unknown;
  read_uint(width: number): number;
  read_value(type: AmqpType): Typed;
  remaining(): number;
  skip(bytes: number): void;
}

/** The parts of rhea that holdfast uses. Its own typings leave several out. */
export interface Rhea {
  message: Omit<typeof import('rhea').message, 'decode'> & { decode(bytes: Buffer): Message };
  types: {
    Reader: new (bytes: Buffer) => Reader;
    Writer: new () => { write(value: Typed): void; toBuffer(): Buffer };
    Null(): Typed;
    by_code: Record<number, AmqpType>;
    is_map(value: Typed): boolean;
    unwrap(value: unknown): unknown;
    wrap_long(value: Buffer): Typed;
    wrap_map(value: object): Typed;
    wrap_ulong(value: number): Typed;
  };
}

/** rhea's categories of types. The fourth is the array. */
export const CATEGORY = { fixed: 1, variable: 2, compound: 3 };

let loaded: Rhea | undefined;

/** Our own rhea, whose version is pinned. The SDK may have another copy. */
export const rhea = (): Rhea => (loaded ??= require('rhea') as Rhea);

/** A record as an encoded AMQP map. */
export function encodeMap(record: object): Buffer {
  const { Writer, wrap_map: wrapMap } = rhea().types;
  const writer = new Writer();
  writer.write(wrapMap(record));
  return writer.toBuffer();
}
