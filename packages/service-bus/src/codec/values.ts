import { createRequire } from 'node:module';
import { isDate } from 'node:util/types';

/** rhea's wrapper, which remembers a value's AMQP type. */
export interface Typed {
  type: { typecode: number };
  value: unknown;
  descriptor?: Typed;
  toRheaTyped(): Typed;
}

/** The parts of rhea that the codec uses; its own typings leave several out. */
interface Rhea {
  message: typeof import('rhea').message;
  types: {
    Reader: new (bytes: Buffer) => { remaining(): number; read(): Typed };
    Writer: new () => { write(value: Typed): void; toBuffer(): Buffer };
    by_code: Record<number, { create(value: unknown): Typed }>;
    unwrap(value: unknown): unknown;
    wrap_binary(value: Buffer): Typed;
    wrap_double(value: number): Typed;
    wrap_long(value: Buffer): Typed;
    wrap_map(value: object): Typed;
    wrap_described(value: Typed, descriptor: unknown): Typed;
  };
}

let loaded: Rhea | undefined;

export const rhea = (): Rhea => (loaded ??= require('rhea') as Rhea);

/** The rhea under the SDK, which may be another copy than ours. */
export function sdkRhea(): Pick<Rhea, 'types'> {
  try {
    return createRequire(require.resolve('@azure/service-bus'))('rhea-promise') as Rhea;
  } catch {
    // A bundled app has no packages to look in.
    return rhea();
  }
}

const isTyped = (value: unknown): value is Typed =>
  typeof (value as Typed | null)?.toRheaTyped === 'function';

/** A property's value without its AMQP type, and safe to hand out: changing it changes no copy. */
export function plainValue(stored: unknown): unknown {
  const value = isTyped(stored) ? rhea().types.unwrap(stored) : stored;
  if (Buffer.isBuffer(value)) return Buffer.from(value);
  return isDate(value) ? new Date(value) : value;
}

/** Left to itself, rhea would send NaN as null, and a huge whole number as an integer that overflows. */
export function sendableValue(value: unknown): unknown {
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) && !Object.is(value, -0)
      ? value
      : rhea().types.wrap_double(value);
  }
  if (Array.isArray(value)) return value.map(sendableValue);
  return isRecord(value) ? mapValues(value, sendableValue) : value;
}

const BINARY_TYPES = [0xa0, 0xb0];
const [DECIMAL_32, ULONG, LONG, UUID] = [0x74, 0x80, 0x81, 0x98];
// rhea gives a 64-bit integer as bytes only when its upper half is past this.
const LARGEST_UPPER_HALF = 2 ** 21;

function typeBehind(bytes: Buffer): number | undefined {
  if (bytes.length === 16) return UUID;
  if (bytes.length === 4) return DECIMAL_32;
  if (bytes.length !== 8) return undefined;
  if (Math.abs(bytes.readInt32BE()) > LARGEST_UPPER_HALF) return LONG;
  return bytes.readUInt32BE() > LARGEST_UPPER_HALF ? ULONG : undefined;
}

/**
 * Service Bus refuses a binary application property. So bytes in one stand for a type that the SDK
 * discarded, and they go out as a type that it will read back as the same bytes.
 */
export function sendableProperty(value: unknown): unknown {
  const isStoredBinary =
    isTyped(value) && !value.descriptor && BINARY_TYPES.includes(value.type.typecode);
  const bytes = isStoredBinary ? value.value : value;
  const typecode = Buffer.isBuffer(bytes) ? typeBehind(bytes) : undefined;
  return typecode ? rhea().types.by_code[typecode]?.create(bytes) : sendableValue(value);
}

/** rhea takes every binary id for a UUID, unless that same copy of rhea has wrapped it. */
export function sendableId<Id>(id: Id, encoder: () => Pick<Rhea, 'types'>): Id {
  return Buffer.isBuffer(id) && id.length !== 16 ? (encoder().types.wrap_binary(id) as Id) : id;
}

const isByte = (value: unknown): boolean => typeof value === 'number' && value === (value & 0xff);

/** Undoes what a receiver without `skipConvertingDate` does to binary and described values. */
export function repairedValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(repairedValue);
  if (!isRecord(value)) return value;
  if ('descriptor' in value && 'type' in value) {
    const { type, value: inner, descriptor } = value as Partial<Typed>;
    const { by_code: types, wrap_described: describe } = rhea().types;
    const typed = type && types[type.typecode]?.create(repairedValue(inner));
    return typed ? describe(typed, descriptor?.value) : value;
  }
  const entries = Object.entries(value);
  const isBytes =
    entries.length > 0 && entries.every(([key, byte], index) => key === `${index}` && isByte(byte));
  return isBytes ? Buffer.from(Object.values(value) as number[]) : mapValues(value, repairedValue);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    Object.prototype.toString.call(value) === '[object Object]' &&
    !isTyped(value)
  );
}

export function mapValues(
  record: Record<string, unknown>,
  change: (value: unknown) => unknown,
): Record<string, unknown> {
  const changed = { ...record };
  for (const key in changed) changed[key] = change(changed[key]);
  return changed;
}

/** A record as an encoded AMQP map. */
export function encodeMap(record: object): Buffer {
  const { Writer, wrap_map: wrapMap } = rhea().types;
  const writer = new Writer();
  writer.write(wrapMap(record));
  return writer.toBuffer();
}
