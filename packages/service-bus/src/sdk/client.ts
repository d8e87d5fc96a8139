import type { ServiceBusAdministrationClient, ServiceBusClient } from '@azure/service-bus';
import {
  ConnectionError,
  resolveConnection,
  type ResolvedConnection,
  type ServiceBusConnection,
  type Settings,
} from '@holdfast/connections';

import { endCallsOnDrop } from './dropped-connections';
import { contextOf, requireClientShape, requireShape } from './shapes';
import { sendTokensSideBySide } from './token-requests';
import { proxyAgent, webSocketOptions } from './web-socket';
import { keepWireBytes } from './wire-bytes';

/** The use of a shared client. The client closes when its last lease is released. */
export interface ServiceBusLease {
  client: ServiceBusClient;
  release(): Promise<void>;
}

interface Shared {
  /** The address and the transport. */
  key: string;
  credential?: object;
  client: ServiceBusClient;
  leases: number;
}

// The SDK's defaults let one call take 330 s, far past a 60 s lock. These allow about 20 s.
const retryOptions = { maxRetries: 1, retryDelayInMs: 250, timeoutInMs: 10_000 };

// A partitioned entity needs over 15 s to move a send from a partition that is down to another.
const SEND_TIMEOUT_MS = 20_000;

const open = new Set<Shared>();

const loadSdk = (): typeof import('@azure/service-bus') => require('@azure/service-bus');

const hostOf = (endpoint: string): string =>
  endpoint.replace(/^\w+:\/\//, '').replace(/(:443)?\/?$/, '');

const isEmulator = (address: string): boolean => address.includes('UseDevelopmentEmulator=true');

const adopted = new WeakSet<object>();

/** Checks that the client is one that holdfast knows, and hooks into it, once. */
function adopt(client: ServiceBusClient): void {
  if (adopted.has(contextOf(client))) return;
  requireClientShape(client);
  keepWireBytes(client);
  endCallsOnDrop(client);
  sendTokensSideBySide(client);
  adopted.add(contextOf(client));
}

/** The SDK has one time limit for all of a client's calls, so each sender's own copy is replaced. */
function allowSlowSends(client: ServiceBusClient): void {
  const createSender = client.createSender.bind(client);
  client.createSender = (...args) => {
    const sender = createSender(...args);
    requireShape(
      'sender',
      sender,
      { '_sender._retryOptions.timeoutInMs': 'number' },
      contextOf(client),
    );
    const { _sender: link } = sender as unknown as { _sender: { _retryOptions: object } };
    link._retryOptions = { ...retryOptions, timeoutInMs: SEND_TIMEOUT_MS };
    return sender;
  };
}

function sharedClient(resolved: Exclude<ResolvedConnection, { type: 'client' }>): Shared {
  const address = resolved.type === 'string' ? resolved.text : hostOf(resolved.endpoint);
  const credential = resolved.type === 'endpoint' ? resolved.credential() : undefined;
  const { webSockets = false, proxy } = resolved.transport ?? {};
  const key = JSON.stringify([address, webSockets, proxy?.origin, proxy?.headers()]);
  const existing = [...open].find((other) => other.key === key && other.credential === credential);
  if (existing) return existing;

  const { ServiceBusClient } = loadSdk();
  const options = {
    retryOptions: { ...retryOptions },
    webSocketOptions: webSockets ? webSocketOptions(proxy, isEmulator(address)) : undefined,
  };
  const client = credential
    ? new ServiceBusClient(address, credential, options)
    : new ServiceBusClient(address, options);
  adopt(client);
  allowSlowSends(client);
  const shared = { key, credential, client, leases: 0 };
  open.add(shared);
  return shared;
}

/** Leases the one client for this namespace and credential. A user's own client is never closed. */
export function leaseServiceBus(
  connection: ServiceBusConnection,
  settings?: Settings,
): ServiceBusLease {
  const resolved = resolveConnection(connection, 'serviceBus', settings);
  if (resolved.type === 'client') {
    const client = resolved.client as ServiceBusClient;
    adopt(client);
    return { client, release: async () => {} };
  }

  const shared = sharedClient(resolved);
  shared.leases++;
  let released = false;
  return {
    client: shared.client,
    async release() {
      if (released) return;
      released = true;
      if (--shared.leases > 0) return;
      open.delete(shared);
      await shared.client.close();
    },
  };
}

/** A client for entity settings and message counts, which need Manage rights. */
export function serviceBusAdmin(
  connection: ServiceBusConnection,
  settings?: Settings,
): ServiceBusAdministrationClient {
  const resolved = resolveConnection(connection, 'serviceBus', settings);
  if (resolved.type === 'client') {
    throw new ConnectionError(
      "A ServiceBusClient cannot read an entity's settings. Pass a connection string or { endpoint, credential }.",
    );
  }
  const { ServiceBusAdministrationClient } = loadSdk();
  const admin =
    resolved.type === 'endpoint'
      ? new ServiceBusAdministrationClient(hostOf(resolved.endpoint), resolved.credential())
      : new ServiceBusAdministrationClient(resolved.text);

  const proxy = resolved.transport?.proxy;
  if (proxy) {
    const agent = proxyAgent(proxy);
    admin.pipeline.removePolicy({ name: 'proxyPolicy' });
    admin.pipeline.addPolicy({
      name: 'holdfastProxy',
      sendRequest: (request, next) => next(Object.assign(request, { agent })),
    });
  }
  // An emulator speaks plain HTTP, which the SDK knows only from 7.10.
  if (resolved.type === 'string' && isEmulator(resolved.text)) {
    admin.pipeline.addPolicy({
      name: 'holdfastEmulator',
      sendRequest(request, next) {
        const url = request.url.replace(/^https:/, 'http:');
        return next(Object.assign(request, { url, allowInsecureConnection: true }));
      },
    });
  }
  return admin;
}
