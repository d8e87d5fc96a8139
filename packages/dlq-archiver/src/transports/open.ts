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
