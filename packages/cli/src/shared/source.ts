import { expandSettings } from '@holdfast/connections';
import type { SourceOptions } from '@holdfast/service-bus';

import { CommandError } from './exit';

export interface SourceFlags {
  queue?: string;
  topic?: string;
  subscription?: string;
  retryQueue?: string;
}

/** The queue or subscription that the flags name. Load the settings first, for `%NAME%`. */
export function sourceIn({ queue, topic, subscription, retryQueue }: SourceFlags): SourceOptions {
  const isClear = queue ? !topic && !subscription && !retryQueue : topic && subscription;
  if (!isClear)
    throw new CommandError('Give --queue, or --topic and --subscription with any --retry-queue.');
  const expand = (name?: string): string | undefined => name && expandSettings(name);
  return {
    queueName: expand(queue),
    topicName: expand(topic),
    subscriptionName: expand(subscription),
    retryQueue: expand(retryQueue),
  };
}
