import type { ServiceBusClient } from '@azure/service-bus';
import { ConnectionError, expandSettings, resolveConnection } from '@holdfast/connections';
import { leaseServiceBus, type ServiceBusLease } from '@holdfast/service-bus';

import { textOf, type Binding } from './rpc';

export const nameIn = (binding: Binding, option: string): string =>
  expandSettings(textOf(binding, option));

/** The connection string that a binding names. */
export function connectionOf(binding: Binding, service: 'serviceBus' | 'queue'): string {
  const setting = textOf(binding, 'connection') || (service === 'queue' ? 'Storage' : 'ServiceBus');
  const resolved = resolveConnection(setting, service);
  if (resolved.type === 'string') return resolved.text;
  throw new ConnectionError(
    `startTestHost: the app setting "${setting}" names an identity. The test host needs a connection string.`,
  );
}

function ownClient(connectionString: string): ServiceBusLease {
  const sdk = require('@azure/service-bus') as typeof import('@azure/service-bus');
  const client = new sdk.ServiceBusClient(connectionString, { retryOptions: { maxRetries: 0 } });
  return { client, release: () => client.close() };
}

/** The host's Service Bus clients. They are its own, so that a test can count the app's connections. */
export class BusClients {
  private readonly leases = new Map<string, ServiceBusLease>();

  for(binding: Binding): ServiceBusClient {
    const text = connectionOf(binding, 'serviceBus');
    // Only a lease can end the SDK's wait for a session, which would keep the process alive.
    const open = binding.isSessionsEnabled ? leaseServiceBus : ownClient;
    const key = `${open.name} ${text}`;
    const lease = this.leases.get(key) ?? open(text);
    this.leases.set(key, lease);
    return lease.client;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.leases.values()].map((lease) => lease.release()));
  }
}
