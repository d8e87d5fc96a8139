// AMQP 1.0 written by hand, as other clients write it, so that rhea has no part in what is expected.
import { fc } from '@holdfast/test-support';

export const hex = (text: string): Buffer => Buffer.from(text.replaceAll(' ', ''), 'hex');

const join = (...parts: (number[] | Uint8Array)[]): Buffer =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));

const uint32 = (value: number): Buffer => hex(value.toString(16).padStart(8, '0'));

const sized = (typecode: number, bytes: Uint8Array): Buffer =>
  join([typecode, bytes.length], bytes);

export const string = (text: string): Buffer => sized(0xa1, Buffer.from(text));
export const symbol = (text: string): Buffer => sized(0xa3, Buffer.from(text));
export const binary = (bytes: string | Uint8Array): Buffer => sized(0xa0, Buffer.from(bytes));
export const uuid = (byte: number): Buffer => join([0x98], Buffer.alloc(16, byte));

function compound(typecode: number, items: Buffer[]): Buffer {
  const content = join(...items);
  return join([typecode], uint32(content.length + 4), uint32(items.length), content);
}

export const list = (...items: Buffer[]): Buffer => compound(0xd0, items);
export const map = (...items: Buffer[]): Buffer => compound(0xd1, items);
export const described = (name: string, value: Buffer): Buffer => join([0], symbol(name), value);

const section = (code: number, value: Buffer): Buffer => join([0, 0x53, code], value);

export const data = (bytes: string | Uint8Array): Buffer => section(0x75, binary(bytes));
export const sequence = (...items: Buffer[]): Buffer => section(0x76, list(...items));
export const value = (content: Buffer): Buffer => section(0x77, content);

export interface Parts {
  messageId: Buffer;
  correlationId: Buffer;
  properties: [string, Buffer][];
  body: Buffer[];
}

export const NULL = hex('40');

export function messageOf(parts: Parts, sessionId?: string): Buffer {
  const fields = [parts.messageId, NULL, NULL, NULL, NULL, parts.correlationId];
  if (sessionId) fields.push(NULL, NULL, NULL, NULL, string(sessionId));
  const properties = parts.properties.flatMap(([name, content]) => [string(name), content]);
  return join(section(0x73, list(...fields)), section(0x74, map(...properties)), ...parts.body);
}

/** The SDK has no public way to send bytes that it did not encode. */
export async function sendAsWritten(sender, messages: Parts[], sessionId?: string): Promise<void> {
  for (const parts of messages)
    await sender._sender._trySend(messageOf(parts, sessionId), false, {});
}

/** The parts that are not in `message` byte for byte. The body must end it. */
export function missingFrom(message: Buffer, parts: Parts): string[] {
  const body = join(...parts.body);
  const checks: [string, boolean][] = [
    ['body', message.subarray(-body.length).equals(body)],
    ['correlationId', message.includes(join(NULL, NULL, NULL, NULL, parts.correlationId))],
    ...parts.properties.map(([name, content]): [string, boolean] => [
      name,
      message.includes(join(string(name), content)),
    ]),
  ];
  return checks.filter(([, isThere]) => !isThere).map(([name]) => name);
}

const TYPECODES_BY_WIDTH = {
  0: [0x40, 0x41, 0x42, 0x43, 0x44, 0x45],
  1: [0x50, 0x51, 0x52, 0x53, 0x54, 0x55],
  2: [0x60, 0x61],
  4: [0x70, 0x71, 0x72, 0x73, 0x74],
  8: [0x80, 0x81, 0x82, 0x83, 0x84],
  16: [0x94, 0x98],
};

const fixed = (typecodes: number[], width: number) =>
  fc
    .tuple(fc.constantFrom(...typecodes), fc.uint8Array({ minLength: width, maxLength: width }))
    .map(([typecode, bytes]) => join([typecode], bytes));

const text = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 6 }), fc.constant('__proto__'));
const anyBinary = fc.uint8Array({ maxLength: 20 }).map(binary);

const scalar = fc.oneof(
  ...Object.entries(TYPECODES_BY_WIDTH).map(([width, codes]) => fixed(codes, Number(width))),
  fc.constantFrom(hex('5600'), hex('5601')),
  text.map(string),
  fc.string().map(symbol),
);

const { any } = fc.letrec<{ any: Buffer }>((tie) => ({
  any: fc.oneof(
    { maxDepth: 3 },
    scalar,
    anyBinary,
    scalar.map((inner) => described('example:type', inner)),
    fc.uint8Array({ maxLength: 5 }).map((bytes) => sized(0xe0, join([bytes.length, 0x50], bytes))),
    fc.array(tie('any'), { maxLength: 3 }).map((items) => list(...items)),
    fc
      .array(fc.tuple(fc.oneof(text.map(string), fixed([0x98], 16)), tie('any')), { maxLength: 3 })
      .map((entries) => map(...entries.flat())),
  ),
}));

const id = fc.oneof(fc.uuid().map(string), fixed([0x80], 8), fixed([0x98], 16), anyBinary);
const several = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 1, maxLength: 3 });

export const anyParts: fc.Arbitrary<Parts> = fc.record({
  messageId: id,
  correlationId: id,
  properties: fc.uniqueArray(fc.tuple(text, scalar), { selector: ([name]) => name }),
  body: fc.oneof(
    several(fc.uint8Array({ maxLength: 20 }).map(data)),
    several(fc.array(any, { maxLength: 3 }).map((items) => sequence(...items))),
    any.map((content) => [value(content)]),
  ),
});
