import type { ServiceBusAdministrationClient, ServiceBusClient } from '@azure/service-bus';
import type { ServiceBusConnection } from '@holdfast/connections';
import { describeError, errorLine, HoldfastError } from '@holdfast/core';
import { hasCode, isoDurationMs, leaseServiceBus, serviceBusAdmin } from '@holdfast/service-bus';

/** A queue, or with `topic` a subscription. */
export interface Address {
  name: string;
  topic?: string;
}

export interface EntitySettings {
  maxDeliveryCount: number;
  lockMs: number;
  timeToLiveMs: number;
  deleteWhenIdleMs: number;
  deadLettersOnExpiry: boolean;
  requiresSession: boolean;
  isPartitioned: boolean;
  detectsDuplicates: boolean;
  status: string;
  forwardTo?: string;
  forwardDeadLettersTo?: string;
}

export type Access = 'granted' | 'denied' | 'no-entity';

/** What could be learned of one entity. Its settings are missing without Manage rights. */
export interface Entity extends Address {
  path: string;
  listen: Access;
  /** Checked only on a queue that retry copies are sent to. */
  send?: Access;
  settings?: EntitySettings;
  /** Checked only if the settings, which would name the destination, cannot be read. */
  forwardsDeadLetters?: boolean;
}

export interface Inspection {
  source: Entity;
  retryQueue?: Entity;
  tier?: string;
}

const TIMEOUT_MS = 20_000;

const isForwarding = (error: unknown): boolean =>
  /auto-?forward/i.test(describeError(error).message);

async function accessOf(path: string, attempt: Promise<unknown>): Promise<Access> {
  try {
    await attempt;
    return 'granted';
  } catch (error) {
    if (hasCode(error, 'UnauthorizedAccess')) return 'denied';
    if (hasCode(error, 'MessagingEntityNotFound')) return 'no-entity';
    // Only an authorised caller gets these two errors. The check of the settings reports them.
    if (hasCode(error, 'MessagingEntityDisabled')) return 'granted';
    if (isForwarding(error)) return 'granted';
    throw new HoldfastError(
      `Service Bus did not answer about "${path}", so nothing was checked: ${errorLine(describeError(error))}`,
    );
  }
}

// A peek locks nothing and counts as no delivery.
async function peek(client: ServiceBusClient, path: string): Promise<void> {
  const receiver = client.createReceiver(path);
  await receiver.peekMessages(1).finally(() => receiver.close());
}

// Making a batch opens the link, which is when the broker checks the right to send.
async function openSender(client: ServiceBusClient, { name }: Address): Promise<void> {
  const sender = client.createSender(name);
  await sender.createMessageBatch().finally(() => sender.close());
}

async function ifPermitted<Result>(
  request: (options: { abortSignal: AbortSignal }) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await request({ abortSignal: AbortSignal.timeout(TIMEOUT_MS) });
  } catch (error) {
    const { status, code } = describeError(error);
    if (status === 401 || status === 403 || code === 'MessageEntityNotFoundError') return undefined;
    throw new HoldfastError(
      `Service Bus answers over AMQP, but its management endpoint did not, so no setting was checked: ${errorLine(describeError(error))}`,
    );
  }
}

async function settingsOf(
  admin: ServiceBusAdministrationClient,
  { name, topic }: Address,
): Promise<EntitySettings | undefined> {
  const found = topic
    ? await ifPermitted((options) => admin.getSubscription(topic, name, options))
    : await ifPermitted((options) => admin.getQueue(name, options));
  return (
    found && {
      maxDeliveryCount: found.maxDeliveryCount,
      lockMs: isoDurationMs(found.lockDuration) ?? Infinity,
      timeToLiveMs: isoDurationMs(found.defaultMessageTimeToLive) ?? Infinity,
      deleteWhenIdleMs: isoDurationMs(found.autoDeleteOnIdle) ?? Infinity,
      deadLettersOnExpiry: found.deadLetteringOnMessageExpiration,
      requiresSession: found.requiresSession,
      // A subscription has neither setting, and no copy is sent to it.
      isPartitioned: 'enablePartitioning' in found && found.enablePartitioning,
      detectsDuplicates: 'requiresDuplicateDetection' in found && found.requiresDuplicateDetection,
      status: found.status,
      forwardTo: found.forwardTo,
      forwardDeadLettersTo: found.forwardDeadLetteredMessagesTo,
    }
  );
}

/** Looks at a source and its retry queue. It sends no message and changes nothing. */
export async function inspect(
  connection: ServiceBusConnection,
  addresses: { source: Address; retryQueue?: Address; sendsCopies: boolean },
): Promise<Inspection> {
  const admin = serviceBusAdmin(connection);
  const { client, release } = leaseServiceBus(connection);

  async function inspectEntity(address: Address): Promise<Entity> {
    const { name, topic } = address;
    const path = topic ? `${topic}/subscriptions/${name}` : name;
    const receivesCopies = addresses.sendsCopies && !topic;
    const [listen, send] = await Promise.all([
      accessOf(path, peek(client, path)),
      receivesCopies ? accessOf(path, openSender(client, address)) : undefined,
    ]);
    const settings = listen === 'no-entity' ? undefined : await settingsOf(admin, address);
    const forwardsDeadLetters =
      !settings &&
      listen === 'granted' &&
      (await peek(client, `${path}/$DeadLetterQueue`).then(() => false, isForwarding));
    return { ...address, path, listen, send, settings, forwardsDeadLetters };
  }

  try {
    const source = await inspectEntity(addresses.source);
    const retryQueue = addresses.retryQueue && (await inspectEntity(addresses.retryQueue));
    const namespace = await ifPermitted((options) => admin.getNamespaceProperties(options));
    return { source, retryQueue, tier: namespace?.messagingSku };
  } finally {
    await release();
  }
}
