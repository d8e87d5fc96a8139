import { HoldfastError, is, type Rule } from '@holdfast/core';

/** Any credential from @azure/identity. */
export interface TokenCredential {
  getToken(
    scopes: string | string[],
    options?: never,
  ): Promise<{ token: string; expiresOnTimestamp: number } | null>;
}

/** A namespace's host name or a storage service's URL, with the credential for it. */
export interface Endpoint {
  endpoint: string;
  credential: TokenCredential;
}

// Clients are typed by shape: the SDKs' CommonJS and ESM classes are not assignable to each other.
type Method = (...args: never[]) => unknown;

/** A connection string, the name of an app setting, an endpoint, or your own `ServiceBusClient`. */
export type ServiceBusConnection =
  string | Endpoint | { createReceiver: Method; createSender: Method };

/** A connection string, the name of an app setting, an endpoint, or your own `TableClient`. */
export type TableConnection =
  string | Endpoint | { listEntities: Method; submitTransaction: Method };

/** A connection string, the name of an app setting, an endpoint, or your own `QueueServiceClient`. */
export type QueueConnection = string | Endpoint | { getQueueClient: Method };

export type Service = 'serviceBus' | 'table' | 'queue';

/** A connection that cannot be used. Its message never holds a key. */
export class ConnectionError extends HoldfastError {
  override name = 'ConnectionError';
}

const isCredential = is.withMethods('a credential', 'getToken');

export function isEndpoint(value: unknown): value is Endpoint {
  const { endpoint, credential } = (value ?? {}) as Partial<Endpoint>;
  return is.text.accepts(endpoint) && isCredential.accepts(credential);
}

function connectionRule(client: string, ...methods: string[]): Rule {
  const { accepts } = is.either(is.text, is.rule('', isEndpoint), is.withMethods('', ...methods));
  return is.rule(
    `a connection string, the name of an app setting, { endpoint, credential } or a ${client}`,
    accepts,
  );
}

export const isConnection: Record<Service, Rule> = {
  serviceBus: connectionRule('ServiceBusClient', 'createReceiver', 'createSender'),
  table: connectionRule('TableClient', 'listEntities', 'submitTransaction'),
  queue: connectionRule('QueueServiceClient', 'getQueueClient'),
};
