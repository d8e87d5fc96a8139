import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import { checkOptions, OptionError } from '@holdfast/core';
import { sourceOf } from '@holdfast/service-bus';
import { checkedQueueName } from '@holdfast/storage-queue';

import { DeadLetterQueues } from './dead-letter-queue';
import type { HealthOptions } from './options';
import { poisonQueueReader, type Reader } from './readers';

/** A source of messages, and the way to count its dead-letter queue if there is a connection. */
interface Subject {
  name: string;
  queue?: Reader;
}

/** The source that the options name, if they name or need one. */
export function subjectOf(owner: string, options: HealthOptions): Subject | undefined {
  const { connection, archive, storageQueue } = options;
  const busName =
    options.queueName ?? options.topicName ?? options.subscriptionName ?? options.retryQueue;
  checkOptions(
    owner,
    { connection },
    { connection: isConnection[storageQueue ? 'queue' : 'serviceBus'] },
  );

  if (storageQueue) {
    if (busName)
      throw new OptionError(`${owner}: give storageQueue or a Service Bus source, not both.`);
    const name = checkedQueueName(owner, storageQueue);
    return {
      name,
      queue: connection ? poisonQueueReader(connection as QueueConnection, name) : undefined,
    };
  }
  if (!busName && !connection && !archive) return undefined;
  const { name, entities } = sourceOf(owner, options);
  const queues = connection
    ? new DeadLetterQueues(connection as ServiceBusConnection, entities)
    : undefined;
  return { name, queue: queues?.read };
}
