import type { JsonObject, Message } from '@bufbuild/protobuf';
import type { GenMessage, GenService } from '@bufbuild/protobuf/codegenv2';

/** The limit on a message that gRPC libraries have by default. */
export const MAX_SETTLEMENT_BYTES = 4 * 1_024 * 1_024;

// The part of the host's Settlement service that holdfast uses.
// Each method has its request and its response. Fields are in the order of the host's numbers.
const METHODS = {
  Complete: ['Lock', 'Empty'],
  Abandon: ['Lock', 'Empty'],
  Deadletter: ['DeadLetter', 'Empty'],
  RenewSessionLock: ['Session', 'Renewal'],
  ReleaseSession: ['Session', 'Empty'],
} as const;

const MESSAGES = {
  Lock: { lockToken: 'string' },
  // The properties are an encoded AMQP map.
  DeadLetter: { lockToken: 'string', properties: 'bytes', reason: 'Text', description: 'Text' },
  Session: { sessionId: 'string' },
  Renewal: { lockedUntil: 'Timestamp' },
  Text: { value: 'string' },
  Timestamp: { seconds: 'int64' },
  Empty: {},
} as const;

type Methods = typeof METHODS;
type Messages = typeof MESSAGES;
type Scalars = { string: string; bytes: Uint8Array; int64: bigint };
type Value<Type> = Type extends keyof Scalars ? Scalars[Type] : Shape<Type> | undefined;
type Shape<Name> = Name extends keyof Messages
  ? Message<Name> & { [Field in keyof Messages[Name]]: Value<Messages[Name][Field]> }
  : never;

export type SettlementSchema = GenService<{
  [Name in keyof Methods as Uncapitalize<Name>]: {
    methodKind: 'unary';
    input: GenMessage<Shape<Methods[Name][0]>>;
    output: GenMessage<Shape<Methods[Name][1]>>;
  };
}>;

const fieldOf = ([name, type]: [string, string], index: number): JsonObject => ({
  name,
  number: index + 1,
  ...(type in MESSAGES
    ? { type: 'TYPE_MESSAGE', typeName: type }
    : { type: `TYPE_${type.toUpperCase()}` }),
});

/** The service's descriptor, for a gRPC client or server. */
export function settlementSchema(): SettlementSchema {
  const protobuf = require('@bufbuild/protobuf') as typeof import('@bufbuild/protobuf');
  const wkt = require('@bufbuild/protobuf/wkt') as typeof import('@bufbuild/protobuf/wkt');
  const method = Object.entries(METHODS).map(([name, [inputType, outputType]]) => ({
    name,
    inputType,
    outputType,
  }));
  const messageType = Object.entries(MESSAGES).map(([name, fields]) => ({
    name,
    field: Object.entries<string>(fields).map(fieldOf),
  }));
  const files = protobuf.fromJson(wkt.FileDescriptorSetSchema, {
    file: [{ syntax: 'proto3', messageType, service: [{ name: 'Settlement', method }] }],
  });
  return protobuf.createFileRegistry(files).getService('Settlement') as SettlementSchema;
}
