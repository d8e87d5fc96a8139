import type { MethodDefinition } from '@grpc/grpc-js';
import type { Root, Type } from 'protobufjs';

// The part of the host's Settlement service that holdfast uses. Field numbers are the host's.
const SCHEMA = `
  syntax = "proto3";
  service Settlement {
    rpc Complete (Lock) returns (Empty);
    rpc Abandon (Lock) returns (Empty);
    rpc Deadletter (DeadLetter) returns (Empty);
    rpc RenewSessionLock (Session) returns (Renewal);
    rpc ReleaseSession (Session) returns (Empty);
  }
  message Lock { string lockToken = 1; }
  message DeadLetter { string lockToken = 1; bytes properties = 2; Text reason = 3; Text description = 4; }
  message Session { string sessionId = 1; }
  message Renewal { Timestamp lockedUntil = 1; }
  message Text { string value = 1; }
  message Timestamp { int64 seconds = 1; }
  message Empty {}
`;

interface Lock {
  lockToken: string;
}

interface DeadLetter extends Lock {
  /** An encoded AMQP map. */
  properties?: Buffer;
  reason?: { value: string } | null;
  description?: { value: string } | null;
}

interface Session {
  sessionId: string;
}

/** The schema's methods, each as its request and its response. */
interface Methods {
  Complete: [Lock, object];
  Abandon: [Lock, object];
  Deadletter: [DeadLetter, object];
  RenewSessionLock: [Session, { lockedUntil: { seconds: number } }];
  ReleaseSession: [Session, object];
}

export type SettlementMethod = keyof Methods;
export type SettlementRequest<Name extends SettlementMethod> = Methods[Name][0];
export type SettlementResponse<Name extends SettlementMethod> = Methods[Name][1];

let root: Root | undefined;

const writerOf = (type: Type) => (value: object) => Buffer.from(type.encode(value).finish());

const readerOf =
  <Value>(type: Type) =>
  (bytes: Buffer) =>
    type.toObject(type.decode(bytes), { defaults: true, longs: Number }) as Value;

/** A method's path and codecs, for a gRPC client or server. */
export function settlementMethod<Name extends SettlementMethod>(
  name: Name,
): MethodDefinition<SettlementRequest<Name>, SettlementResponse<Name>> {
  root ??= (require('protobufjs') as typeof import('protobufjs')).parse(SCHEMA).root;
  const { requestType, responseType } = root.lookupService('Settlement').methods[name]!;
  const request = root.lookupType(requestType);
  const response = root.lookupType(responseType);
  return {
    path: `/Settlement/${name}`,
    requestStream: false,
    responseStream: false,
    requestSerialize: writerOf(request),
    requestDeserialize: readerOf(request),
    responseSerialize: writerOf(response),
    responseDeserialize: readerOf(response),
  };
}
