import { once } from 'node:events';
import type { Http2Server, Http2Session } from 'node:http2';
import type { AddressInfo } from 'node:net';

import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import type { ServiceImpl } from '@connectrpc/connect';
import { describeError, errorLine } from '@holdfast/core';
import { MAX_SETTLEMENT_BYTES, settlementSchema, type SettlementSchema } from '@holdfast/functions';

import { codeOf, sdkRhea, type Settlement } from './sdk';

function amqpMap(bytes: Uint8Array): object {
  if (!bytes.length) return {};
  const { types } = sdkRhea();
  return types.unwrap(new types.Reader(Buffer.from(bytes)).read()) as object;
}

/** Answers a call about the lock token or session `id`, whose entry is `held` if it is known. */
async function answer<Held, Response>(
  id: string,
  held: Held | undefined,
  call: (held: Held) => Promise<Response>,
): Promise<Response> {
  const { Code, ConnectError } =
    require('@connectrpc/connect') as typeof import('@connectrpc/connect');
  if (!held) throw new ConnectError(`${id} not found.`, Code.FailedPrecondition);
  return call(held).catch((error: Error) => {
    // The .NET exception's text also names the broker's reason in brackets.
    throw new ConnectError(`${errorLine(describeError(error))} (${codeOf(error)})`, Code.Unknown);
  });
}

/** A session, as one invocation holds it. */
export interface HostSession {
  receiver: ServiceBusSessionReceiver;
  /** The host closes the session once the invocation has ended and its messages are settled. */
  shouldRelease: boolean;
}

/** The gRPC service through which a function settles the messages of its running invocation. */
export class SettlementService {
  /** By lock token. A token is here only while its invocation runs. */
  readonly settlers = new Map<string, (settlement: Settlement) => Promise<void>>();
  /**
   * By session id alone, as in the real host. The first invocation with an id takes the entry,
   * whichever function it belongs to, and any that ends removes it.
   */
  readonly sessions = new Map<string, HostSession>();
  private readonly connections = new Set<Http2Session>();
  private server: Http2Server | undefined;

  /** Resolves to the loopback port. */
  async listen(): Promise<number> {
    const http2 = await import('node:http2');
    const node = require('@connectrpc/connect-node') as typeof import('@connectrpc/connect-node');
    const handler = node.connectNodeAdapter({
      routes: (router) => router.service(settlementSchema(), this.methods()),
      connect: false,
      grpcWeb: false,
      readMaxBytes: MAX_SETTLEMENT_BYTES,
    });
    const server = (this.server = http2.createServer({ maxSessionMemory: 4_096 }, handler));
    server.on('session', (connection) => this.connections.add(connection));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  }

  close(): void {
    this.server?.close();
    for (const connection of this.connections) connection.destroy();
  }

  private methods(): ServiceImpl<SettlementSchema> {
    const { settlers, sessions } = this;
    const settle = (lockToken: string, settlement: Settlement): Promise<object> =>
      answer(lockToken, settlers.get(lockToken), (settler) => settler(settlement).then(() => ({})));
    return {
      complete: ({ lockToken }) => settle(lockToken, { type: 'complete' }),
      abandon: ({ lockToken }) => settle(lockToken, { type: 'abandon' }),
      deadletter: ({ lockToken, properties, reason, description }) =>
        settle(lockToken, {
          type: 'dead-letter',
          properties: amqpMap(properties),
          reason: reason?.value,
          description: description?.value,
        }),
      renewSessionLock: ({ sessionId }) =>
        answer(sessionId, sessions.get(sessionId), async ({ receiver }) => {
          const until = await receiver.renewSessionLock();
          return { lockedUntil: { seconds: BigInt(until.getTime()) / 1_000n } };
        }),
      releaseSession: ({ sessionId }) =>
        answer(sessionId, sessions.get(sessionId), async (session) => {
          session.shouldRelease = true;
          return {};
        }),
    };
  }
}
