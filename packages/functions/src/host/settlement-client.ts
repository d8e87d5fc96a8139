import { parseArgs } from 'node:util';

import type { Client, ServiceError } from '@grpc/grpc-js';
import { HoldfastError } from '@holdfast/core';
import { rhea, type DeadLetterSettlement } from '@holdfast/service-bus';

const CALL_LIMIT_MS = 10_000;
const ASK_AGAIN_AFTER_MS = 60_000;

const loadGrpc = (): typeof import('@grpc/grpc-js') => require('@grpc/grpc-js');

/** The host passes its address to the worker process on the command line. */
function hostAddress(): string {
  const text = { type: 'string' } as const;
  const options = { 'functions-uri': text, host: text, port: text };
  const { values } = parseArgs({ args: process.argv, options, strict: false });
  const { 'functions-uri': uri, host, port } = values;
  if (typeof uri === 'string') return new URL(uri).host;
  if (typeof host === 'string' && typeof port === 'string') return `${host}:${port}`;
  throw new HoldfastError(
    'The Functions host cannot be reached: it did not start this process with --functions-uri.',
  );
}

/** A length-delimited protobuf field, the only kind that these requests have. */
function field(number: number, content: string | Buffer): Buffer {
  const bytes = Buffer.from(content);
  const head = [(number << 3) | 2];
  let length = bytes.length;
  for (; length > 0x7f; length >>>= 7) head.push((length & 0x7f) | 0x80);
  return Buffer.concat([Buffer.from([...head, length]), bytes]);
}

/** Reads a response that holds one Timestamp. After two tags and a length come its seconds, as a varint. */
function timeIn(response: Buffer): Date {
  const rest = [...response.subarray(3)];
  const digits = rest.slice(0, rest.findIndex((byte) => byte <= 0x7f) + 1);
  const seconds = digits.reduceRight((sum, byte) => sum * 0x80 + (byte & 0x7f), 0);
  return new Date(seconds * 1_000);
}

function amqpMap(properties: object): Buffer {
  const { Writer, wrap_map: wrapMap } = rhea().types;
  const writer = new Writer();
  writer.write(wrapMap(properties));
  return writer.toBuffer();
}

/** Settles a running invocation's messages through the host's gRPC service, which holds their locks. */
export class SettlementClient {
  private client: Client | undefined;

  async complete(lockToken: string): Promise<void> {
    await this.call('Complete', [field(1, lockToken)]);
  }

  async deadLetter(lockToken: string, settlement: DeadLetterSettlement): Promise<void> {
    // The reason and the description are each a StringValue: a message whose first field is the text.
    const essentials = [field(1, lockToken), field(3, field(1, settlement.reason))];
    const details = [
      field(2, amqpMap(settlement.properties)),
      field(4, field(1, settlement.description)),
    ];
    try {
      await this.call('Deadletter', [...essentials, ...details]);
    } catch (error) {
      // The message's own properties may leave no room for the details.
      if (!/MessageSizeExceeded|QuotaExceeded/.test(String(error))) throw error;
      await this.call('Deadletter', essentials);
    }
  }

  /**
   * Resolves to the lock's new end, or to nothing if the host does not know the session. A host
   * that is too old for this call is trusted to hold the lock.
   */
  async renewSession(sessionId: string): Promise<Date | undefined> {
    try {
      return timeIn(await this.call('RenewSessionLock', [field(1, sessionId)]));
    } catch (error) {
      const { code } = error as ServiceError;
      const { status } = loadGrpc();
      if (code === status.FAILED_PRECONDITION) return undefined;
      if (code !== status.UNIMPLEMENTED) throw error;
      return new Date(Date.now() + ASK_AGAIN_AFTER_MS);
    }
  }

  close(): void {
    this.client?.close();
    this.client = undefined;
  }

  private call(method: string, fields: Buffer[]): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const { Client, credentials } = loadGrpc();
      this.client ??= new Client(hostAddress(), credentials.createInsecure(), {
        'grpc.enable_http_proxy': 0,
      });
      this.client.makeUnaryRequest(
        `/Settlement/${method}`,
        (request: Buffer) => request,
        (response) => response,
        Buffer.concat(fields),
        { deadline: Date.now() + CALL_LIMIT_MS },
        (error, response) => (error ? reject(error) : resolve(response as Buffer)),
      );
    });
  }
}
