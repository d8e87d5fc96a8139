import { expandSettings } from '@holdfast/connections';
import { is, OptionError, type Rules } from '@holdfast/core';

/** Where messages come from: a queue, or a subscription with its retry queue. A name may hold `%SETTING%`. */
export interface SourceOptions {
  queueName?: string;
  topicName?: string;
  subscriptionName?: string;
  /** A queue of this subscription's own, through which its retries go. */
  retryQueue?: string;
}

export interface QueueSource extends SourceOptions {
  queueName: string;
  topicName?: never;
  subscriptionName?: never;
  retryQueue?: never;
}

export interface SubscriptionSource extends SourceOptions {
  queueName?: never;
  topicName: string;
  subscriptionName: string;
}

export const sourceRules: Rules<SourceOptions> = {
  queueName: is.text,
  topicName: is.text,
  subscriptionName: is.text,
  retryQueue: is.text,
};

export interface Source {
  /** The queue's name or `topic/subscriptions/name`, in lower case as Service Bus ignores case. */
  name: string;
  /** The paths to receive from: the queue, or the subscription and then its retry queue. */
  entities: [string, ...string[]];
  /** Where copies go. A subscription without a retry queue has nowhere. */
  copyQueue?: string;
}

/** The names in a path such as `events/subscriptions/billing`. */
export function subscriptionAt(
  path = '',
): Pick<SourceOptions, 'topicName' | 'subscriptionName'> | undefined {
  const [, topicName, subscriptionName] = /^(.+)\/subscriptions\/([^/]+)$/i.exec(path) ?? [];
  return topicName ? { topicName, subscriptionName } : undefined;
}

export function sourceOf(owner: string, options: SourceOptions): Source {
  const [queueName, topicName, subscriptionName, retryQueue] = [
    options.queueName,
    options.topicName,
    options.subscriptionName,
    options.retryQueue,
  ].map((name) => name && expandSettings(name).trim());
  if (subscriptionAt(queueName)) {
    throw new OptionError(
      `${owner}: queueName "${queueName}" is a subscription's path. Give topicName and subscriptionName instead.`,
    );
  }
  if (queueName && !topicName && !subscriptionName && !retryQueue) {
    return { name: queueName.toLowerCase(), entities: [queueName], copyQueue: queueName };
  }
  if (queueName || !topicName || !subscriptionName) {
    throw new OptionError(
      `${owner}: give either queueName alone, or topicName and subscriptionName with their retryQueue.`,
    );
  }
  if (retryQueue?.toLowerCase() === topicName.toLowerCase()) {
    throw new OptionError(
      `${owner}: retryQueue must be a queue, but "${retryQueue}" is the topic, and a copy sent there would reach every subscription.`,
    );
  }
  const path = `${topicName}/Subscriptions/${subscriptionName}`;
  return {
    name: path.toLowerCase(),
    entities: retryQueue ? [path, retryQueue] : [path],
    copyQueue: retryQueue,
  };
}

export function requireCopyQueue(owner: string, { name, copyQueue }: Source): string {
  if (copyQueue) return copyQueue;
  throw new OptionError(
    `${owner}: "${name}" needs a retryQueue. A copy sent to the topic would reach every subscription, so create a queue for this subscription's retries and name it.`,
  );
}
