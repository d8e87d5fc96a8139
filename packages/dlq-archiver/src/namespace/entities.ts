import type {
  QueueProperties,
  QueueRuntimeProperties,
  ServiceBusAdministrationClient,
  SubscriptionProperties,
  SubscriptionRuntimeProperties,
} from '@azure/service-bus';
import { resolveConnection, type ServiceBusConnection } from '@holdfast/connections';
import { describeError, Slots } from '@holdfast/core';
import { timeout } from '@holdfast/policies';
import { hasCode, serviceBusAdmin, subscriptionAt } from '@holdfast/service-bus';

/** A queue or a subscription, with the broker's own counts, which can lag. */
export interface EntityInfo {
  /** A queue's name or `topic/subscriptions/name`, in lower case. */
  path: string;
  active: number;
  /** A subscription has none: what is scheduled for it waits in its topic. */
  scheduled: number;
  deadLettered: number;
  transferDeadLettered: number;
  requiresSession: boolean;
  /** The path of the entity that gets its messages. */
  forwardTo?: string;
  forwardDeadLettersTo?: string;
}

type Settings = QueueProperties | SubscriptionProperties;
type Counts = QueueRuntimeProperties | SubscriptionRuntimeProperties;
type CallOptions = { abortSignal: AbortSignal };

const TIMEOUT_MS = { entity: 5_000, listing: 60_000 };
const CALLS_AT_ONCE = 16;

const pathOf = (entity: Settings | Counts): string =>
  ('name' in entity
    ? entity.name
    : `${entity.topicName}/subscriptions/${entity.subscriptionName}`
  ).toLowerCase();

const pathAt = (url?: string): string | undefined =>
  url?.replace(/^\w+:\/\/[^/]*\//, '').toLowerCase() || undefined;

function infoOf(settings: Settings, counts: Counts): EntityInfo {
  return {
    path: pathOf(settings),
    active: counts.activeMessageCount,
    scheduled: 'scheduledMessageCount' in counts ? counts.scheduledMessageCount : 0,
    deadLettered: counts.deadLetterMessageCount,
    transferDeadLettered: counts.transferDeadLetterMessageCount,
    requiresSession: settings.requiresSession,
    forwardTo: pathAt(settings.forwardTo),
    forwardDeadLettersTo: pathAt(settings.forwardDeadLetteredMessagesTo),
  };
}

/** An entity that was created or deleted between the two listings is left out. */
function joined([settings, counts]: [Settings[], Counts[]]): EntityInfo[] {
  const countsByPath = new Map(counts.map((one) => [pathOf(one), one]));
  return settings.flatMap((one) => {
    const its = countsByPath.get(pathOf(one));
    return its ? infoOf(one, its) : [];
  });
}

function noneIfMissing(error: unknown): never[] {
  if (hasCode(error, 'MessageEntityNotFoundError')) return [];
  throw error;
}

function unlessRefused(error: unknown): undefined {
  const { status } = describeError(error);
  if (status !== 401 && status !== 403) throw error;
}

/** Finds a namespace's entities. That needs Manage rights, and without them it gives `undefined`. */
export class EntityDirectory {
  private readonly admin: ServiceBusAdministrationClient | undefined;
  private readonly slots = new Slots(CALLS_AT_ONCE);

  constructor(
    connection: ServiceBusConnection,
    private readonly signal?: AbortSignal,
  ) {
    const isClient = resolveConnection(connection, 'serviceBus').type === 'client';
    this.admin = isClient ? undefined : serviceBusAdmin(connection);
  }

  /** Every queue and subscription, by path. */
  async all(): Promise<EntityInfo[] | undefined> {
    if (!this.admin) return undefined;
    const found = await Promise.all([this.queues(), this.allSubscriptions()]).catch(unlessRefused);
    return found?.flat().sort((one, other) => (one.path < other.path ? -1 : 1));
  }

  /**
   * The queue or subscription at a path, or a topic's subscriptions. It gives `undefined` for any
   * failure, since peeking needs no administration and reports what else is wrong.
   */
  async at(path: string): Promise<EntityInfo[] | undefined> {
    if (!this.admin) return undefined;
    // Queues and topics share their paths, and the SDK cannot read a topic as a queue.
    return this.one(path).catch((error: unknown) =>
      hasCode(error, 'PARSE_ERROR') ? this.subscriptionsOf(path) : undefined,
    );
  }

  private async one(path: string): Promise<EntityInfo[]> {
    const { topicName: topic, subscriptionName: name = '' } = subscriptionAt(path) ?? {};
    const [settings, counts] = await Promise.all([
      this.call<Settings>((admin, options) =>
        topic ? admin.getSubscription(topic, name, options) : admin.getQueue(path, options),
      ),
      this.call<Counts>((admin, options) =>
        topic
          ? admin.getSubscriptionRuntimeProperties(topic, name, options)
          : admin.getQueueRuntimeProperties(path, options),
      ),
    ]);
    return [infoOf(settings, counts)];
  }

  private queues(): Promise<EntityInfo[]> {
    return Promise.all([
      this.list((admin, options) => admin.listQueues(options)),
      this.list((admin, options) => admin.listQueuesRuntimeProperties(options)),
    ]).then(joined);
  }

  private async allSubscriptions(): Promise<EntityInfo[]> {
    const topics = await this.list((admin, options) => admin.listTopics(options));
    const found = topics.map(({ name }) => this.subscriptionsOf(name).catch(noneIfMissing));
    return (await Promise.all(found)).flat();
  }

  private subscriptionsOf(topic: string): Promise<EntityInfo[]> {
    return Promise.all([
      this.list((admin, options) => admin.listSubscriptions(topic, options)),
      this.list((admin, options) => admin.listSubscriptionsRuntimeProperties(topic, options)),
    ]).then(joined);
  }

  private list<Item>(
    listing: (admin: ServiceBusAdministrationClient, options: CallOptions) => AsyncIterable<Item>,
  ): Promise<Item[]> {
    return this.call(async (admin, options) => {
      const items: Item[] = [];
      for await (const item of listing(admin, options)) items.push(item);
      return items;
    }, TIMEOUT_MS.listing);
  }

  private call<Result>(
    request: (admin: ServiceBusAdministrationClient, options: CallOptions) => Promise<Result>,
    limitMs = TIMEOUT_MS.entity,
  ): Promise<Result> {
    const limited = (): Promise<Result> =>
      timeout({ ms: limitMs }).execute(
        ({ signal }) => request(this.admin!, { abortSignal: signal }),
        this.signal,
      );
    return this.slots.run(limited) as Promise<Result>;
  }
}
