import {
  expandSettings,
  type QueueConnection,
  type ServiceBusConnection,
} from '@holdfast/connections';
import type { Clock } from '@holdfast/core';
import { DeadLetterCounter, DeadLetterQueues } from '@holdfast/service-bus';

import { holdfastCommand } from '../commands';
import { namesBusSource, parseSource } from '../source';
import type { MonitoredSource } from './dead-letter-depth';
import type { HealthOptions } from './options';
import { deadLetterQueueReader, poisonQueueReader } from './readers';

/** The source that the options name, if they name or need one. */
export function monitoredSourceOf(
  owner: string,
  options: HealthOptions,
  clock: Clock,
): MonitoredSource | undefined {
  const { connection, archive, storageQueue, logger } = options;
  if (!storageQueue && !namesBusSource(options) && !connection && !archive) return undefined;
  const { system, name, entities } = parseSource(owner, options);
  if (system === 'storagequeue') {
    return {
      name,
      queue: connection ? poisonQueueReader(connection as QueueConnection, name) : undefined,
      archiveCommand: holdfastCommand('dlq', 'archive', '--storage-queue', name),
    };
  }

  const flags = Object.entries({
    '--queue': options.queueName,
    '--topic': options.topicName,
    '--subscription': options.subscriptionName,
    '--retry-queue': options.retryQueue,
  }).flatMap(([flag, value]) => (value ? [flag, expandSettings(value)] : []));
  const queues = new DeadLetterQueues(clock, logger);
  const counter =
    connection && new DeadLetterCounter(connection as ServiceBusConnection, entities, queues);
  return {
    name,
    queue: counter ? deadLetterQueueReader(counter) : undefined,
    archiveCommand: holdfastCommand('dlq', 'archive', ...flags),
    doctorCommand: holdfastCommand('doctor', ...flags),
  };
}
