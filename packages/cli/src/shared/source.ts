import { expandSettings } from '@holdfast/connections';
import type { NamedSource } from '@holdfast/dlq-archiver';
import { subscriptionAt, type SourceOptions } from '@holdfast/service-bus';

import { CommandError } from './exit';
import { loadSettings } from './settings';

export interface SourceFlags {
  settings?: string;
  queue?: string;
  topic?: string;
  subscription?: string;
  retryQueue?: string;
}

/** An entity's name, with each `%NAME%` replaced by that setting. */
export function entityName(name: string, { settings }: SourceFlags): string {
  if (name.includes('%')) loadSettings(settings);
  return expandSettings(name);
}

// `stats` prints a subscription as a path, so a path is accepted here.
function withPathSplit(flags: SourceFlags): SourceFlags {
  const { topicName: topic, subscriptionName: subscription } = subscriptionAt(flags.queue) ?? {};
  if (!topic || flags.topic || flags.subscription) return flags;
  return { ...flags, queue: undefined, topic, subscription };
}

/** The queue or subscription that the flags name. */
export function sourceIn(flags: SourceFlags): SourceOptions {
  const { queue, topic, subscription, retryQueue } = withPathSplit(flags);
  const isClear = queue ? !topic && !subscription && !retryQueue : topic && subscription;
  if (!isClear)
    throw new CommandError('Give --queue, or --topic and --subscription with any --retry-queue.');
  const expand = (name?: string): string | undefined => name && entityName(name, flags);
  return {
    queueName: expand(queue),
    topicName: expand(topic),
    subscriptionName: expand(subscription),
    retryQueue: expand(retryQueue),
  };
}

/** For a command whose `--source` is one of its filters. Without a name it covers the namespace. */
export function sourceNameIn(
  flags: SourceFlags & { source?: string; storageQueue?: string },
): NamedSource | undefined {
  const { source, storageQueue, retryQueue, settings } = flags;
  if (storageQueue) return { storageQueue: entityName(storageQueue, flags) };
  if (retryQueue && !subscriptionAt(source && entityName(source, flags)))
    throw new CommandError('--retry-queue goes with --source topic/subscriptions/name.');
  return source ? sourceIn({ queue: entityName(source, flags), retryQueue, settings }) : undefined;
}
