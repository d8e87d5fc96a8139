import { promisify } from 'node:util';

import type { handleUnaryCall, Server } from '@grpc/grpc-js';
import { rhea, type DeadLetterSettlement, type Settlement } from '@holdfast/service-bus';

type Request = Map<number, Buffer>;

/** Reads a protobuf message whose fields are all length-delimited, as those of every request are. */
function fieldsOf(bytes: Buffer = Buffer.alloc(0)): Request {
  const fields: Request = new Map();
  let offset = 0;
  const varint = (): number => {
    const byte = bytes.readUInt8(offset++);
    return byte < 0x80 ? byte : byte - 0x80 + varint() * 0x80;
  };
  while (offset < bytes.length) {
    const number = varint() >> 3;
    const length = varint();
    fields.set(number, bytes.subarray(offset, (offset += length)));
  }
  return fields;
}

const stringValue = (bytes: Buffer | undefined): string => fieldsOf(bytes).get(1)?.toString() ?? '';

function amqpMap(bytes: Buffer | undefined): DeadLetterSettlement['properties'] {
  if (!bytes?.length) return {};
  const { types } = rhea();
  return types.unwrap(new types.Reader(bytes).read()) as DeadLetterSettlement['properties'];
}

const SETTLEMENTS: Record<string, (request: Request) => Settlement> = {
  Complete: () => ({ type: 'complete' }),
  Abandon: () => ({ type: 'abandon' }),
  Deadletter: (request) => ({
    type: 'dead-letter',
    properties: amqpMap(request.get(2)),
    reason: stringValue(request.get(3)),
    description: stringValue(request.get(4)),
  }),
};

const STATUS = { unknown: 2, failedPrecondition: 9 };

/** The gRPC service through which a function settles the messages of its running invocation. */
export class SettlementService {
  /** By lock token. A token is here only while its invocation runs. */
  readonly settlers = new Map<string, (settlement: Settlement) => Promise<void>>();
  private server: Server | undefined;

  /** Resolves to the loopback port. */
  listen(): Promise<number> {
    const grpc = require('@grpc/grpc-js') as typeof import('@grpc/grpc-js');
    const server = (this.server = new grpc.Server());
    for (const [method, read] of Object.entries(SETTLEMENTS)) {
      const empty = (): Buffer => Buffer.alloc(0);
      server.register(`/Settlement/${method}`, this.handler(read), empty, fieldsOf, 'unary');
    }
    const bind = promisify(server.bindAsync.bind(server));
    return bind('127.0.0.1:0', grpc.ServerCredentials.createInsecure());
  }

  close(): void {
    this.server?.forceShutdown();
  }

  private handler(read: (request: Request) => Settlement): handleUnaryCall<Request, object> {
    return ({ request }, answer) => {
      const token = String(request.get(1));
      const settle = this.settlers.get(token);
      if (!settle)
        return answer({ code: STATUS.failedPrecondition, details: `Unknown lock token ${token}.` });
      settle(read(request)).then(
        () => answer(null, {}),
        (error: unknown) => answer({ code: STATUS.unknown, details: String(error) }),
      );
    };
  }
}
