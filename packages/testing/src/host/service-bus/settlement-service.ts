import { promisify } from 'node:util';

import type { handleUnaryCall, Server } from '@grpc/grpc-js';
import type { ServiceBusSessionReceiver } from '@azure/service-bus';
import { describeError, errorLine } from '@holdfast/core';
import {
  settlementMethod,
  type SettlementMethod,
  type SettlementRequest,
  type SettlementResponse,
} from '@holdfast/functions';

import { codeOf, sdkRhea, type Settlement } from './sdk';

function amqpMap(bytes: Buffer | undefined): object {
  if (!bytes?.length) return {};
  const { types } = sdkRhea();
  return types.unwrap(new types.Reader(bytes).read()) as object;
}

const STATUS = { unknown: 2, failedPrecondition: 9 };

/** Gives nothing when it does not know the request's lock token or session id. */
type Call<Name extends SettlementMethod> = (
  request: SettlementRequest<Name>,
) => Promise<SettlementResponse<Name>> | undefined;

function handlerOf<Name extends SettlementMethod>(
  call: Call<Name>,
): handleUnaryCall<SettlementRequest<Name>, SettlementResponse<Name>> {
  return ({ request }, answer) => {
    const calling = call(request);
    if (!calling) {
      const id = 'lockToken' in request ? request.lockToken : request.sessionId;
      return answer({ code: STATUS.failedPrecondition, details: `${id} not found.` });
    }
    calling.then(
      (response) => answer(null, response),
      // The .NET exception's text also names the broker's reason in brackets.
      (error: Error) =>
        answer({
          code: STATUS.unknown,
          details: `${errorLine(describeError(error))} (${codeOf(error)})`,
        }),
    );
  };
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
  private server: Server | undefined;

  /** Resolves to the loopback port. */
  listen(): Promise<number> {
    const grpc = require('@grpc/grpc-js') as typeof import('@grpc/grpc-js');
    const server = (this.server = new grpc.Server());
    function serve<Name extends SettlementMethod>(name: Name, call: Call<Name>): void {
      const { path, responseSerialize, requestDeserialize } = settlementMethod(name);
      server.register(path, handlerOf(call), responseSerialize, requestDeserialize, 'unary');
    }
    const settle = (lockToken: string, settlement: Settlement): Promise<object> | undefined =>
      this.settlers
        .get(lockToken)?.(settlement)
        .then(() => ({}));

    serve('Complete', ({ lockToken }) => settle(lockToken, { type: 'complete' }));
    serve('Abandon', ({ lockToken }) => settle(lockToken, { type: 'abandon' }));
    serve('Deadletter', ({ lockToken, properties, reason, description }) =>
      settle(lockToken, {
        type: 'dead-letter',
        properties: amqpMap(properties),
        reason: reason?.value,
        description: description?.value,
      }),
    );
    serve('RenewSessionLock', ({ sessionId }) =>
      this.sessions
        .get(sessionId)
        ?.receiver.renewSessionLock()
        .then((until) => ({ lockedUntil: { seconds: Math.floor(until.getTime() / 1_000) } })),
    );
    serve('ReleaseSession', ({ sessionId }) => {
      const session = this.sessions.get(sessionId);
      if (!session) return undefined;
      session.shouldRelease = true;
      return Promise.resolve({});
    });

    const bind = promisify(server.bindAsync.bind(server));
    return bind('127.0.0.1:0', grpc.ServerCredentials.createInsecure());
  }

  close(): void {
    this.server?.forceShutdown();
  }
}
