import type { ServiceBusClient } from '@azure/service-bus';
import { ConnectionError, expandSettings, resolveConnection } from '@holdfast/connections';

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

/** The host's own Service Bus clients, which it shares with no code of the app's. */
export class BusClients {
  private readonly clients = new Map<string, ServiceBusClient>();

  for(binding: Binding): ServiceBusClient {
    const { ServiceBusClient } =
      require('@azure/service-bus') as typeof import('@azure/service-bus');
    const text = connectionOf(binding, 'serviceBus');
    // Nothing ends the SDK's wait for a session but this timeout, and a stop has to sit it out.
    const timeoutInMs = binding.isSessionsEnabled ? 1_000 : 10_000;
    const key = `${timeoutInMs} ${text}`;
    const client =
      this.clients.get(key) ??
      new ServiceBusClient(text, { retryOptions: { maxRetries: 0, timeoutInMs } });
    this.clients.set(key, client);
    return client;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.clients.values()].map((client) => client.close()));
  }
}
