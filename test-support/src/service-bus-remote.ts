import type { CreateQueueOptions } from '@azure/service-bus';
import type { LocalQueueOptions } from '@holdfast/testing';

import type { Backend } from './service-bus';

const duration = (ms: number | undefined): string | undefined =>
  ms === undefined ? undefined : `PT${ms / 1000}S`;

const inUnitsOf = (unit: number, bytes: number | undefined): number | undefined =>
  bytes === undefined ? undefined : Math.ceil(bytes / unit);

function adminOptions(options: LocalQueueOptions): CreateQueueOptions {
  return {
    lockDuration: duration(options.lockDurationMs),
    maxDeliveryCount: options.maxDeliveryCount,
    defaultMessageTimeToLive: duration(options.defaultTimeToLiveMs),
    deadLetteringOnMessageExpiration: options.deadLetterOnExpiry,
    requiresSession: options.requiresSession,
    forwardTo: options.forwardTo,
    forwardDeadLetteredMessagesTo: options.forwardDeadLettersTo,
    requiresDuplicateDetection: options.duplicateDetectionWindowMs !== undefined,
    duplicateDetectionHistoryTimeWindow: duration(options.duplicateDetectionWindowMs),
    enablePartitioning: options.partitioned,
    maxMessageSizeInKilobytes: inUnitsOf(1024, options.maxMessageBytes),
    maxSizeInMegabytes: inUnitsOf(1024 * 1024, options.maxSizeBytes),
  };
}

/** A namespace that is already running. The emulator takes administration on a port of its own. */
export async function remoteNamespace(
  connectionString: string,
  adminConnectionString: string,
): Promise<Backend> {
  const { ServiceBusAdministrationClient } = await import('@azure/service-bus');
  const admin = new ServiceBusAdministrationClient(adminConnectionString);
  const deletions: (() => Promise<unknown>)[] = [];

  return {
    connectionString,
    async createQueue(name, options) {
      await admin.createQueue(name, adminOptions(options));
      deletions.push(() => admin.deleteQueue(name));
    },
    async createTopic(name, { subscriptions = {}, ...options }) {
      await admin.createTopic(name, adminOptions(options));
      deletions.push(() => admin.deleteTopic(name));
      for (const [subscription, its] of Object.entries(subscriptions))
        await admin.createSubscription(name, subscription, adminOptions(its));
    },
    async close() {
      await Promise.all(deletions.splice(0).map((deletion) => deletion()));
    },
  };
}
