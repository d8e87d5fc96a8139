import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import { OptionError } from '@holdfast/core';
import { sourceOf, type Source, type SourceOptions } from '@holdfast/service-bus';
import { checkedQueueName } from '@holdfast/storage-queue';

import { openTransport } from '../transports/open';
import type { Transport } from '../transports/transport';

/** Whose dead letters: a queue's, a subscription's with its retry queue's, or a Storage Queue's. */
export interface DeadLetterSource extends SourceOptions {
  connection: ServiceBusConnection | QueueConnection;
  /** In place of a Service Bus source: the Storage Queue whose poison queue is drained. */
  storageQueue?: string;
}

export function openSource(
  owner: string,
  options: DeadLetterSource,
): { source: Source; transport: Transport } {
  const { connection, storageQueue, queueName, topicName, subscriptionName, retryQueue } = options;
  if (storageQueue === undefined) {
    const source = sourceOf(owner, options);
    return { source, transport: openTransport(owner, 'servicebus', connection) };
  }
  if (queueName ?? topicName ?? subscriptionName ?? retryQueue)
    throw new OptionError(`${owner}: give either storageQueue or a Service Bus source, not both.`);
  const source = sourceOf(owner, { queueName: checkedQueueName(owner, storageQueue) });
  return { source, transport: openTransport(owner, 'storagequeue', connection) };
}
