import { parseArgs } from 'node:util';

import type { Client, ServiceError } from '@grpc/grpc-js';
import { HoldfastError } from '@holdfast/core';
import { encodeMap, type DeadLetterFields } from '@holdfast/service-bus';

import {
  settlementMethod,
  type SettlementMethod,
  type SettlementRequest,
  type SettlementResponse,
} from './settlement-protocol';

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

/** Settles a running invocation's messages through the host's gRPC service, which holds their locks. */
export class SettlementClient {
  private client: Client | undefined;

  async complete(lockToken: string): Promise<void> {
    await this.call('Complete', { lockToken });
  }

  async deadLetter(lockToken: string, settlement: DeadLetterFields): Promise<void> {
    const essentials = { lockToken, reason: { value: settlement.reason } };
    try {
      await this.call('Deadletter', {
        ...essentials,
        properties: encodeMap(settlement.properties),
        description: { value: settlement.description },
      });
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
      const { lockedUntil } = await this.call('RenewSessionLock', { sessionId });
      return new Date(lockedUntil.seconds * 1_000);
    } catch (error) {
      const { code } = error as ServiceError;
      const { status } = loadGrpc();
      if (code === status.FAILED_PRECONDITION) return undefined;
      if (code !== status.UNIMPLEMENTED) throw error;
      return new Date(Date.now() + ASK_AGAIN_AFTER_MS);
    }
  }

  /**
   * Asks the host to close the session once the invocation has ended, and says whether it agreed.
   * An older host lacks the call, and any host forgets an id that two of its functions hold at once.
   */
  releaseSession(sessionId: string): Promise<boolean> {
    return this.call('ReleaseSession', { sessionId }).then(
      () => true,
      () => false,
    );
  }

  close(): void {
    this.client?.close();
    this.client = undefined;
  }

  private call<Name extends SettlementMethod>(
    name: Name,
    request: SettlementRequest<Name>,
  ): Promise<SettlementResponse<Name>> {
    return new Promise((resolve, reject) => {
      const { Client, credentials } = loadGrpc();
      this.client ??= new Client(hostAddress(), credentials.createInsecure(), {
        'grpc.enable_http_proxy': 0,
      });
      const { path, requestSerialize, responseDeserialize } = settlementMethod(name);
      this.client.makeUnaryRequest(
        path,
        requestSerialize,
        responseDeserialize,
        request,
        { deadline: Date.now() + CALL_LIMIT_MS },
        (error, response) => (error ? reject(error) : resolve(response!)),
      );
    });
  }
}
