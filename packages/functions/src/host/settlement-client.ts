import { parseArgs } from 'node:util';

import type { Client, ConnectError } from '@connectrpc/connect';
import { HoldfastError } from '@holdfast/core';
import { encodeMap, type DeadLetterFields } from '@holdfast/service-bus';

import {
  MAX_SETTLEMENT_BYTES,
  settlementSchema,
  type SettlementSchema,
} from './settlement-protocol';

const CALL_LIMIT_MS = 10_000;
const ASK_AGAIN_AFTER_MS = 60_000;

const loadConnect = (): typeof import('@connectrpc/connect') => require('@connectrpc/connect');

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

function connect(): Client<SettlementSchema> {
  const node = require('@connectrpc/connect-node') as typeof import('@connectrpc/connect-node');
  const transport = node.createGrpcTransport({
    baseUrl: `http://${hostAddress()}`,
    defaultTimeoutMs: CALL_LIMIT_MS,
    readMaxBytes: MAX_SETTLEMENT_BYTES,
    // With 10 MB waiting to be sent, as a large batch's dead letters can be, Node fails every call.
    nodeOptions: { maxSessionMemory: 4_096 },
  });
  return loadConnect().createClient(settlementSchema(), transport);
}

/** Settles a running invocation's messages through the host's gRPC service, which holds their locks. */
export class SettlementClient {
  private client: Client<SettlementSchema> | undefined;

  async complete(lockToken: string): Promise<void> {
    await this.host.complete({ lockToken });
  }

  async deadLetter(lockToken: string, settlement: DeadLetterFields): Promise<void> {
    const essentials = { lockToken, reason: { value: settlement.reason } };
    try {
      await this.host.deadletter({
        ...essentials,
        properties: encodeMap(settlement.properties),
        description: { value: settlement.description },
      });
    } catch (error) {
      // The message's own properties may leave no room for the details.
      if (!/MessageSizeExceeded|QuotaExceeded/.test(String(error))) throw error;
      await this.host.deadletter(essentials);
    }
  }

  /**
   * Resolves to the lock's new end, or to nothing if the host does not know the session. A host
   * that is too old for this call is trusted to hold the lock.
   */
  async renewSession(sessionId: string): Promise<Date | undefined> {
    try {
      const { lockedUntil } = await this.host.renewSessionLock({ sessionId });
      return new Date(Number(lockedUntil!.seconds) * 1_000);
    } catch (error) {
      const { code } = error as ConnectError;
      const { Code } = loadConnect();
      if (code === Code.FailedPrecondition) return undefined;
      if (code !== Code.Unimplemented) throw error;
      return new Date(Date.now() + ASK_AGAIN_AFTER_MS);
    }
  }

  /**
   * Asks the host to close the session once the invocation has ended, and says whether it agreed.
   * An older host lacks the call, and any host forgets an id that two of its functions hold at once.
   */
  async releaseSession(sessionId: string): Promise<boolean> {
    try {
      await this.host.releaseSession({ sessionId });
      return true;
    } catch {
      return false;
    }
  }

  /** Calls that have begun may finish. An idle connection does not keep the process alive. */
  close(): void {
    this.client = undefined;
  }

  private get host(): Client<SettlementSchema> {
    return (this.client ??= connect());
  }
}
