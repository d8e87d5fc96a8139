import { pathIn } from '../access';
import { BrokerError } from '../errors';
import { KIB, MIB, type EntityKind, type LocalQueueOptions } from '../options';
import { countsOf } from '../store/counts';
import type { Entity } from '../store/entity';
import type { Namespace } from '../store/namespace';
import { durationOf, entry, millisecondsOf, textOf, type Fields } from './atom';

const ROOTS: Record<EntityKind, string> = {
  queue: 'QueueDescription',
  topic: 'TopicDescription',
  subscription: 'SubscriptionDescription',
};

const DEFAULT_DUPLICATE_WINDOW_MS = 600_000;

function intakeFields({ settings, usage }: Entity): Fields {
  const windowMs = settings.duplicateDetectionWindowMs;
  return {
    MaxSizeInMegabytes: Math.ceil(settings.maxSizeBytes / MIB),
    MaxMessageSizeInKilobytes: Math.ceil(settings.maxMessageBytes / KIB),
    RequiresDuplicateDetection: windowMs > 0,
    DuplicateDetectionHistoryTimeWindow: durationOf(windowMs || DEFAULT_DUPLICATE_WINDOW_MS),
    SizeInBytes: usage.bytes,
    EnablePartitioning: settings.partitioned,
    EnableExpress: false,
  };
}

function receiveFields({ settings }: Entity, host: string): Fields {
  const urlOf = (path?: string): string | undefined => path && `sb://${host}/${path}`;
  return {
    LockDuration: durationOf(settings.lockDurationMs),
    MaxDeliveryCount: settings.maxDeliveryCount,
    RequiresSession: settings.requiresSession,
    DeadLetteringOnMessageExpiration: settings.deadLetterOnExpiry,
    ForwardTo: urlOf(settings.forwardTo),
    ForwardDeadLetteredMessagesTo: urlOf(settings.forwardDeadLettersTo),
  };
}

export function describeEntity(entity: Entity, host: string): string {
  const { kind } = entity;
  const counts = countsOf({ entity, queue: entity.queue });
  const created = new Date(entity.createdAt).toISOString();
  const fields: Fields = {
    ...(kind !== 'subscription' && intakeFields(entity)),
    ...(kind !== 'topic' && receiveFields(entity, host)),
    ...(kind === 'topic' && {
      SupportOrdering: true,
      SubscriptionCount: entity.subscriptions.size,
    }),
    ...(kind === 'subscription' && { DeadLetteringOnFilterEvaluationExceptions: true }),
    DefaultMessageTimeToLive: durationOf(entity.settings.defaultTimeToLiveMs),
    AutoDeleteOnIdle: durationOf(Infinity),
    EnableBatchedOperations: true,
    Status: 'Active',
    EntityAvailabilityStatus: 'Available',
    MessageCount: Object.values(counts).reduce((sum, count) => sum + count),
    CreatedAt: created,
    UpdatedAt: created,
    AccessedAt: new Date(entity.timeline.now()).toISOString(),
  };
  return entry(`sb://${host}/${entity.path}`, ROOTS[kind], fields, {
    ActiveMessageCount: counts.active + counts.locked,
    DeadLetterMessageCount: counts.deadLettered,
    ScheduledMessageCount: counts.scheduled,
    TransferMessageCount: 0,
    TransferDeadLetterMessageCount: counts.transferDeadLettered,
  });
}

export function describeNamespace({ tier, createdAt }: Namespace, host: string): string {
  const created = new Date(createdAt).toISOString();
  return entry(`sb://${host}/$namespaceinfo`, 'NamespaceInfo', {
    Name: 'local',
    MessagingSKU: tier,
    MessagingUnits: tier === 'Premium' ? 1 : undefined,
    CreatedTime: created,
    ModifiedTime: created,
  });
}

/** What a request to create an entity asks for. */
export function readDescription(xml: string): { kind: EntityKind; options: LocalQueueOptions } {
  const kind = (Object.keys(ROOTS) as EntityKind[]).find((one) => xml.includes(`<${ROOTS[one]}`));
  if (!kind || xml.includes('<DefaultRuleDescription'))
    throw new BrokerError('ArgumentError', 'The local broker has no rules or filters.');
  // Accepting this and doing nothing would let a test pass for the wrong reason.
  if ((textOf(xml, 'Status') ?? 'Active') !== 'Active')
    throw new BrokerError('ArgumentError', 'To disable an entity of the local broker, use refuse.');

  const read = <Value>(element: string, parse: (text: string) => Value): Value | undefined => {
    const text = textOf(xml, element);
    return text === undefined ? undefined : parse(text);
  };
  const isTrue = (text: string): boolean => text === 'true';
  const windowMs = read('DuplicateDetectionHistoryTimeWindow', millisecondsOf);
  const options: LocalQueueOptions = {
    lockDurationMs: read('LockDuration', millisecondsOf),
    maxDeliveryCount: read('MaxDeliveryCount', Number),
    defaultTimeToLiveMs: read('DefaultMessageTimeToLive', millisecondsOf),
    deadLetterOnExpiry: read('DeadLetteringOnMessageExpiration', isTrue),
    requiresSession: read('RequiresSession', isTrue),
    forwardTo: read('ForwardTo', pathIn),
    forwardDeadLettersTo: read('ForwardDeadLetteredMessagesTo', pathIn),
    duplicateDetectionWindowMs: read('RequiresDuplicateDetection', isTrue)
      ? (windowMs ?? DEFAULT_DUPLICATE_WINDOW_MS)
      : undefined,
    partitioned: read('EnablePartitioning', isTrue),
    maxMessageBytes: read('MaxMessageSizeInKilobytes', (text) => Number(text) * KIB),
    maxSizeBytes: read('MaxSizeInMegabytes', (text) => Number(text) * MIB),
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { kind, options: Object.fromEntries(given) };
}
