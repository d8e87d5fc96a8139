import type { ServiceBusAdministrationClient } from '@azure/service-bus';
import { classify } from '@holdfast/classification';
import { ConnectionError, type ServiceBusConnection } from '@holdfast/connections';

import { receiverOptions } from '../codec/sdk';
import { leaseServiceBus, serviceBusAdmin } from '../sdk/client';
import { subscriptionAt } from '../source';
import { peekPages } from './peek';
import type { DeadLetterQueues } from './queues';

const COUNT_TIMEOUT_MS = 10_000;

async function runtimeCountOf(
  admin: ServiceBusAdministrationClient,
  entity: string,
): Promise<number> {
  const options = { abortSignal: AbortSignal.timeout(COUNT_TIMEOUT_MS) };
  const { topicName, subscriptionName } = subscriptionAt(entity) ?? {};
  const counts =
    topicName && subscriptionName
      ? await admin.getSubscriptionRuntimeProperties(topicName, subscriptionName, options)
      : await admin.getQueueRuntimeProperties(entity, options);
  return counts.deadLetterMessageCount + counts.transferDeadLetterMessageCount;
}

/** Counts the dead letters of one source's entities, and changes nothing. */
export class DeadLetterCounter {
  private admin: ServiceBusAdministrationClient | undefined;
  private mayManage = true;

  constructor(
    private readonly connection: ServiceBusConnection,
    private readonly entities: readonly string[],
    private readonly queues: DeadLetterQueues,
  ) {}

  /** The broker's own count, which needs Manage rights. If it gives nothing, count by peeking. */
  async runtimeCount(): Promise<number | undefined> {
    if (!this.mayManage) return undefined;
    try {
      const admin = (this.admin ??= serviceBusAdmin(this.connection));
      const counts = await Promise.all(this.entities.map((one) => runtimeCountOf(admin, one)));
      return counts.reduce((sum, count) => sum + count, 0);
    } catch (error) {
      // Peeking reports whatever is wrong with the entity or the connection.
      const isRefused =
        error instanceof ConnectionError || classify(error).kind === 'misconfigured';
      this.mayManage = !isRefused;
      return undefined;
    }
  }

  /** The reason of each of the oldest dead letters, up to `limit` of them. It needs Listen rights. */
  async peekReasons(limit: number, signal?: AbortSignal): Promise<string[]> {
    const { client, release } = leaseServiceBus(this.connection);
    const queues = this.entities.flatMap((entity) =>
      this.queues.open(entity, (path) => client.createReceiver(path, receiverOptions)),
    );
    const reasons: string[] = [];
    try {
      for (const queue of queues) {
        for await (const page of peekPages(queue, { limit: limit - reasons.length })) {
          // Not given to the SDK, which would leave a listener on it for every page.
          signal?.throwIfAborted();
          for (const { deadLetterReason } of page)
            reasons.push(String(deadLetterReason ?? 'No reason given'));
        }
      }
      return reasons;
    } finally {
      await Promise.allSettled(queues.map(({ receiver }) => receiver.close()));
      await release();
    }
  }
}
