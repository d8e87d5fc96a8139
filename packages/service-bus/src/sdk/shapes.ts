import { HoldfastError } from '@holdfast/core';

import type { Rhea } from './rhea';

/*
 * This folder uses parts of the Service Bus SDK that its types do not show. Without one of them a
 * message could be altered or a client could hang, so each is checked before it is relied on.
 */

/** The versions that package.json allows. */
const TESTED = '7.9.5 or 7.10.0';

/** What to expect at each dotted path, in the words of `typeof`. */
export type Shape = Record<string, 'boolean' | 'function' | 'number' | 'object' | 'string'>;

const valueAt = (root: unknown, path: string): unknown =>
  path.split('.').reduce((value, key) => (value as Record<string, unknown> | null)?.[key], root);

// A user's own client may come from another copy of the SDK. It tells the broker its version.
function versionOf(context: unknown): unknown {
  return (
    valueAt(context, 'connection.options.properties.version') ??
    (require('@azure/service-bus/package.json') as { version: string }).version
  );
}

/** `context` is the client's connection context, where it is known. */
export function unsupportedSdk(missing: string, context?: unknown): HoldfastError {
  return new HoldfastError(
    `holdfast cannot work with this @azure/service-bus ${String(versionOf(context))}: ${missing} is missing. Use version ${TESTED}, and pass its objects unwrapped.`,
  );
}

export function requireShape(name: string, root: unknown, shape: Shape, context?: unknown): void {
  for (const [path, type] of Object.entries(shape)) {
    const value = valueAt(root, path);
    if (value === null || typeof value !== type) throw unsupportedSdk(`${name}.${path}`, context);
  }
}

const RHEA_PATH = 'connection.container';

/** The copy of rhea under a client, sender or receiver. In a bundled app too, this finds the right one. */
export function rheaUnder(sdkObject: object): Rhea {
  const context = valueAt(sdkObject, '_connectionContext') ?? valueAt(sdkObject, '_context');
  const shape: Shape = {
    [`${RHEA_PATH}.message.decode`]: 'function',
    [`${RHEA_PATH}.types.Null`]: 'function',
  };
  requireShape('context', context, shape, context);
  return valueAt(context, RHEA_PATH) as Rhea;
}

const CONTEXT: Shape = {
  'connection._connection.prependListener': 'function',
  'connection._connection.is_closed': 'function',
  'connection._connection.abort_socket': 'function',
  'connection.isOpen': 'function',
  'connection.open': 'function',
  'connection.close': 'function',
  'connection.createSession': 'function',
  'cbsSession.negotiateClaim': 'function',
  'cbsSession.isOpen': 'function',
  negotiateClaimLock: 'string',
  refreshConnection: 'function',
  managementClients: 'object',
  senders: 'object',
  messageReceivers: 'object',
  messageSessions: 'object',
};

export const BATCHER: Shape = {
  '_batchingReceiverLite._drainTimeoutInMs': 'number',
  '_deliveryDispositionMap.values': 'function',
};

const QUEUE_BATCHER: Shape = {
  '_batchingReceiverLite._receiveMessagesImpl': 'function',
  '_batchingReceiverLite._createServiceBusMessage': 'function',
  '_batchingReceiverLite.terminate': 'function',
  settleMessage: 'function',
  close: 'function',
};

interface BatcherFactory {
  _createBatchingReceiver(context: unknown, path: string, options: object): { name: string };
}

interface Client {
  _connectionContext: {
    messageReceivers: Record<string, unknown>;
    config: { entityPath?: string };
  };
  createReceiver(path: string): object;
}

/** The state that a client shares with its senders and receivers. */
export function contextOf(client: object): object {
  requireShape('ServiceBusClient', client, { _connectionContext: 'object' });
  return (client as Client)._connectionContext;
}

/** Checks all that can be seen before the client connects. It opens no link. */
export function requireClientShape(client: object): void {
  const context = contextOf(client) as Client['_connectionContext'];
  requireShape('context', context, CONTEXT, context);

  const path = context.config.entityPath ?? 'holdfast';
  // The class's own method, since a user may have replaced the client's to count or wrap receivers.
  const receiver = (client.constructor.prototype as Client).createReceiver.call(client, path);
  requireShape('receiver', receiver, { _createBatchingReceiver: 'function' }, context);
  const batcher = (receiver as BatcherFactory)._createBatchingReceiver(context, path, {});
  delete context.messageReceivers[batcher.name];
  requireShape('batchingReceiver', batcher, { ...BATCHER, ...QUEUE_BATCHER }, context);
}
