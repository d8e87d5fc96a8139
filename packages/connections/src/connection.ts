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

export const TRANSPORT_TYPES = ['amqpTcp', 'amqpWebSockets'] as const;

/** Named as in host.json. */
export interface TransportOptions {
  /** `'amqpWebSockets'` uses port 443 in place of 5671. Default: that with a proxy, else `'amqpTcp'`. */
  transportType?: (typeof TRANSPORT_TYPES)[number];
  /** An HTTP proxy's URL, with a user and password if it needs them. */
  webProxy?: string;
}

/** A Service Bus connection, and how to reach it. */
export interface TransportConnection extends TransportOptions {
  to: string | Endpoint;
}

/** A connection string, the name of an app setting, an endpoint, any of them with a transport, or your own `ServiceBusClient`. */
export type ServiceBusConnection =
  string | Endpoint | TransportConnection | { createReceiver: Method; createSender: Method };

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

const isAddress = is.either(is.text, is.rule('', isEndpoint));

export const hasTransport = (value: unknown): value is TransportConnection =>
  is.object.accepts(value) && isAddress.accepts((value as TransportConnection).to);

/** `connection` over this transport. One that is a client, or names a transport itself, stays as it is. */
export function withTransport<Connection>(
  connection: Connection,
  options: TransportOptions,
): Connection | TransportConnection {
  const isNeeded =
    (options.transportType ?? options.webProxy) !== undefined && isAddress.accepts(connection);
  return isNeeded ? { to: connection as string | Endpoint, ...options } : connection;
}

function connectionRule(client: string, ...methods: string[]): Rule {
  return is.rule(
    `a connection string, the name of an app setting, { endpoint, credential } or a ${client}`,
    is.either(isAddress, is.withMethods('', ...methods)).accepts,
  );
}

export const isConnection: Record<Service, Rule> = {
  serviceBus: is.either(
    connectionRule('ServiceBusClient', 'createReceiver', 'createSender'),
    is.rule('{ to, transportType, webProxy }', hasTransport),
  ),
  table: connectionRule('TableClient', 'listEntities', 'submitTransaction'),
  queue: connectionRule('QueueServiceClient', 'getQueueClient'),
};
