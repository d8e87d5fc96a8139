import {
  isConnection,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import { checkOptions, OptionError } from '@holdfast/core';
import { sourceOf, type SourceOptions } from '@holdfast/service-bus';
import { checkedQueueName } from '@holdfast/storage-queue';

import { holdfastCommand } from '../commands';
import { DeadLetterQueues } from './dead-letter-queue';
import type { HealthOptions } from './options';
import { poisonQueueReader, type Reader } from './readers';

/** A source of messages. */
export interface Subject {
  name: string;
  /** Counts its dead-letter queue, if there is a connection. */
  queue?: Reader;
  /** The command that moves its dead letters into the archive. */
  archiveCommand: string;
  /** The command that checks its set-up. */
  doctorCommand?: string;
}

function storageSubject(owner: string, queueName: string, connection?: QueueConnection): Subject {
  checkOptions(owner, { connection }, { connection: isConnection.queue });
  const name = checkedQueueName(owner, queueName);
  return {
    name,
    queue: connection ? poisonQueueReader(connection, name) : undefined,
    archiveCommand: holdfastCommand('dlq', 'archive', '--storage-queue', name),
  };
}

function busSubject(
  owner: string,
  source: SourceOptions,
  connection?: ServiceBusConnection,
): Subject {
  checkOptions(owner, { connection }, { connection: isConnection.serviceBus });
  const { name, entities } = sourceOf(owner, source);
  const flags = Object.entries({
    '--queue': source.queueName,
    '--topic': source.topicName,
    '--subscription': source.subscriptionName,
    '--retry-queue': source.retryQueue,
  }).flatMap(([flag, value]) => (value ? [flag, value] : []));
  return {
    name,
    queue: connection ? new DeadLetterQueues(connection, entities).read : undefined,
    archiveCommand: holdfastCommand('dlq', 'archive', ...flags),
    doctorCommand: holdfastCommand('doctor', ...flags),
  };
}

/** The source that the options name, if they name or need one. */
export function subjectOf(owner: string, options: HealthOptions): Subject | undefined {
  const { connection, archive, storageQueue } = options;
  const busName =
    options.queueName ?? options.topicName ?? options.subscriptionName ?? options.retryQueue;
  if (storageQueue && busName)
    throw new OptionError(`${owner}: give storageQueue or a Service Bus source, not both.`);
  if (storageQueue) return storageSubject(owner, storageQueue, connection as QueueConnection);
  if (!busName && !connection && !archive) return undefined;
  return busSubject(owner, options, connection as ServiceBusConnection);
}
