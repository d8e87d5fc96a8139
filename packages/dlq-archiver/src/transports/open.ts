import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import { checkOptions, is } from '@holdfast/core';

import type { Place } from '../dead-letter';
import { serviceBusTransport } from './service-bus';
import { storageQueueTransport } from './storage-queue';
import type { Transport, TransportContext } from './transport';

export const isAnyConnection = is.rule(
  `${isConnection.serviceBus.must}, or a QueueServiceClient`,
  is.either(isConnection.serviceBus, isConnection.queue).accepts,
);

export function openTransport(
  owner: string,
  system: Place['system'],
  connection: ServiceBusConnection | QueueConnection,
  context: TransportContext,
): Transport {
  const isBus = system === 'servicebus';
  checkOptions(owner, { connection }, { connection: isConnection[isBus ? 'serviceBus' : 'queue'] });
  return isBus
    ? serviceBusTransport(connection as ServiceBusConnection, context)
    : storageQueueTransport(connection as QueueConnection);
}

interface Connections {
  connection?: ServiceBusConnection | QueueConnection;
  queueConnection?: QueueConnection;
}

/** One transport for each system that records come from, opened when it is first needed. */
export class Transports {
  private readonly opened = new Map<Place['system'], Transport>();

  constructor(
    private readonly owner: string,
    private readonly connections: Connections,
    private readonly context: TransportContext,
  ) {}

  has(system: Place['system']): boolean {
    return this.connectionFor(system) !== undefined;
  }

  of(system: Place['system']): Transport {
    const connection = this.connectionFor(system) as ServiceBusConnection | QueueConnection;
    const transport =
      this.opened.get(system) ?? openTransport(this.owner, system, connection, this.context);
    this.opened.set(system, transport);
    return transport;
  }

  async close(): Promise<void> {
    await Promise.all([...this.opened.values()].map((transport) => transport.close()));
  }

  private connectionFor(system: Place['system']): Connections['connection'] {
    const { connection, queueConnection = connection } = this.connections;
    return system === 'servicebus' ? connection : queueConnection;
  }
}
