import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import type { LoggerOption } from '@holdfast/core';

import type { Archive } from '../archive/archive';
import type { CauseGroup } from '../archive/stats';
import type { SourceName } from '../namespace/sources';

/** The options of `namespaceStatus`. */
export interface StatusOptions {
  /** It may be left out if every source is a Storage Queue. */
  connection?: ServiceBusConnection;
  /** For Storage Queues. A name that Service Bus does not know is looked for here too. */
  queueConnection?: QueueConnection;
  /** Default: no archived counts. */
  archive?: Archive;
  /** Default: every queue and subscription, which takes Manage rights. With names, Listen is enough. */
  sources?: SourceName[];
  /** How far each source's records are counted. Default 10,000. */
  maxArchived?: number;
  signal?: AbortSignal;
  /** Called with what is known so far: first the broker's counts, then causes and the archive's. */
  onProgress?: (status: NamespaceStatus) => void;
  logger?: LoggerOption;
}

/** With `isPartial` there may be more. */
export interface Count {
  count: number;
  isPartial: boolean;
}

/** The most frequent causes among the oldest `sampled` messages. */
export interface TopCauses {
  sampled: number;
  groups: CauseGroup[];
}

/** A count that is absent could not be read, or does not apply. */
export interface EntityStatus {
  /** A queue's name or `topic/subscriptions/name`, in lower case. */
  source: string;
  /** `archive` is a source that only the archive knows: a Storage Queue, or an entity that is gone. */
  kind: 'queue' | 'subscription' | 'storage-queue' | 'archive';
  /** Ready or being handled. In a Storage Queue, also those that wait. */
  active?: Count;
  /** Scheduled: holdfast's retries, and any that the application scheduled itself. */
  waiting?: Count;
  /** In its dead-letter queues, or its poison queue. */
  dead?: Count;
  /** Records that nobody has replayed or discarded. */
  archived?: Count;
  deadCauses?: TopCauses;
  archivedCauses?: TopCauses;
  requiresSession?: boolean;
  forwardsTo?: string;
  forwardsDeadLettersTo?: string;
  readAt: Date;
  /** What could not be read, and why. */
  problems: string[];
}

/** What `namespaceStatus` gives. */
export interface NamespaceStatus {
  namespace?: string;
  /** The archive's storage account. */
  account?: string;
  /** Worst first. */
  entities: EntityStatus[];
  /** What could not be read, apart from single entities. */
  problems: string[];
}
