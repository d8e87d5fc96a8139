import { isConnection } from '@holdfast/connections';
import { checkOptions, OptionError } from '@holdfast/core';
import { sourceOf, type Source, type SourceOptions } from '@holdfast/service-bus';
import { checkedQueueName } from '@holdfast/storage-queue';

/** A source on either system. */
export interface AnySource extends Source {
  system: 'servicebus' | 'storagequeue';
}

export const namesBusSource = (options: SourceOptions): boolean =>
  Boolean(options.queueName ?? options.topicName ?? options.subscriptionName ?? options.retryQueue);

/** Reads the source that the options name, and checks that the connection is for its system. */
export function parseSource(
  owner: string,
  options: SourceOptions & { storageQueue?: string; connection?: unknown },
): AnySource {
  const { storageQueue, connection } = options;
  if (storageQueue === undefined) {
    checkOptions(owner, { connection }, { connection: isConnection.serviceBus });
    return { system: 'servicebus', ...sourceOf(owner, options) };
  }
  if (namesBusSource(options))
    throw new OptionError(`${owner}: give either storageQueue or a Service Bus source, not both.`);
  checkOptions(owner, { connection }, { connection: isConnection.queue });
  const queueName = checkedQueueName(owner, storageQueue);
  return { system: 'storagequeue', ...sourceOf(owner, { queueName }) };
}
