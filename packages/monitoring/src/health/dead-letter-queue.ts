import type { ServiceBusAdministrationClient } from '@azure/service-bus';

import { classify } from '@holdfast/classification';
import { ConnectionError, type ServiceBusConnection } from '@holdfast/connections';
import { HoldfastError } from '@holdfast/core';
import { timeout } from '@holdfast/policies';
import {
  deadLetterPaths,
  leaseServiceBus,
  peekPages,
  receiverOptions,
  serviceBusAdmin,
} from '@holdfast/service-bus';

import { CauseCounter, foldCause } from '../incidents/causes';
import type { Reader } from './readers';

const MAX_PEEKED = 1_000;
const REASONS_SAMPLED = 50;
const COUNT_TIMEOUT_MS = 10_000;

async function runtimeCount(
  admin: ServiceBusAdministrationClient,
  entity: string,
  abortSignal: AbortSignal,
): Promise<number> {
  const [, topic, subscription] = /^(.+)\/Subscriptions\/([^/]+)$/.exec(entity) ?? [];
  const counts =
    topic && subscription
      ? await admin.getSubscriptionRuntimeProperties(topic, subscription, { abortSignal })
      : await admin.getQueueRuntimeProperties(entity, { abortSignal });
  return counts.deadLetterMessageCount + counts.transferDeadLetterMessageCount;
}

/** Looks into the dead-letter queues of one source's entities, and changes nothing. */
export class DeadLetterQueues {
  private admin: ServiceBusAdministrationClient | undefined;
  private mayManage = true;

  constructor(
    private readonly connection: ServiceBusConnection,
    private readonly entities: readonly string[],
  ) {}

  readonly read: Reader = async (threshold, signal) => {
    const reasons = new CauseCounter();
    const count = await this.count();
    if (count !== undefined) {
      // The count stands without them: a Manage-only role, for one, cannot peek.
      if (count > threshold) await this.peek(reasons, REASONS_SAMPLED, signal).catch(() => {});
      const causes = reasons.top().map(({ cause, count: seen }) => ({
        cause: count > reasons.total ? `${cause} (among the oldest ${reasons.total})` : cause,
        count: seen,
      }));
      return { count, isPartial: false, causes };
    }

    const limit = Math.min(threshold + 1, MAX_PEEKED);
    await this.peek(reasons, limit, signal);
    const isPartial = reasons.total >= limit;
    if (isPartial && limit <= threshold) {
      throw new HoldfastError(
        'There are more than can be counted by peeking. Give the connection Manage rights, or lower the threshold.',
      );
    }
    return { count: reasons.total, isPartial, causes: reasons.top() };
  };

  /** The broker's own count, or nothing if it will not tell. */
  private async count(): Promise<number | undefined> {
    if (!this.mayManage) return undefined;
    try {
      const admin = (this.admin ??= serviceBusAdmin(this.connection));
      const counts = await timeout({ ms: COUNT_TIMEOUT_MS }).execute(({ signal }) =>
        Promise.all(this.entities.map((entity) => runtimeCount(admin, entity, signal))),
      );
      return counts.reduce((sum, count) => sum + count, 0);
    } catch (error) {
      // Peeking takes over, and reports whatever is wrong with the entity or the connection itself.
      const isRefused =
        error instanceof ConnectionError || classify(error).kind === 'misconfigured';
      this.mayManage = !isRefused;
      return undefined;
    }
  }

  /** Adds the reasons of the oldest dead letters to `causes`, until its total is `limit`. */
  private async peek(causes: CauseCounter, limit: number, signal: AbortSignal): Promise<void> {
    const { client, release } = leaseServiceBus(this.connection);
    const paths = this.entities.flatMap(deadLetterPaths);
    const receivers = paths.map((path) => client.createReceiver(path, receiverOptions));
    try {
      for (const receiver of receivers) {
        for await (const page of peekPages(receiver, { limit: limit - causes.total })) {
          // Not given to the SDK, which would leave a listener on it for every page.
          signal.throwIfAborted();
          for (const { deadLetterReason } of page)
            causes.add(foldCause(String(deadLetterReason ?? 'No reason given')));
        }
      }
    } finally {
      await Promise.allSettled(receivers.map((receiver) => receiver.close()));
      await release();
    }
  }
}
