import { checkOptions, is, type Clock, type Rules } from '@holdfast/core';

/** The pricing tier whose limits the local broker applies. */
export type BrokerTier = 'Basic' | 'Standard' | 'Premium';

/** How a subscription of the local broker treats its messages. */
export interface LocalSubscriptionOptions {
  /** Default 60,000; at most 300,000. */
  lockDurationMs?: number;
  /** Deliveries before the broker dead-letters a message. Default 10. */
  maxDeliveryCount?: number;
  /** The lifetime of a message that names none, and the cap on any other. Default: no limit. */
  defaultTimeToLiveMs?: number;
  /** Default false: an expired message is dropped. */
  deadLetterOnExpiry?: boolean;
  requiresSession?: boolean;
  /** The queue or topic to which every message moves on arrival. */
  forwardTo?: string;
  /** The queue or topic to which every dead letter moves. */
  forwardDeadLettersTo?: string;
}

interface IntakeOptions {
  /** The lifetime of a message that names none, and the cap on any other. Default: no limit. */
  defaultTimeToLiveMs?: number;
  /** How long a repeated message id is accepted and dropped. Default: no duplicate detection. */
  duplicateDetectionWindowMs?: number;
  /** Spreads its messages over 16 partitions, which count and answer peeks apart. Default false. */
  partitioned?: boolean;
  /** Default 256 KiB, or 1 MiB on the Premium tier. */
  maxMessageBytes?: number;
  /** What the entity may hold, dead letters included. Default 1 GiB. */
  maxSizeBytes?: number;
}

/** A queue of the local broker. */
export interface LocalQueueOptions extends LocalSubscriptionOptions, IntakeOptions {}

/** A topic of the local broker. */
export interface LocalTopicOptions extends IntakeOptions {
  subscriptions?: Record<string, LocalSubscriptionOptions>;
}

/** What `startLocalBroker` takes. */
export interface LocalBrokerOptions {
  queues?: Record<string, LocalQueueOptions>;
  topics?: Record<string, LocalTopicOptions>;
  /** Real time added to each round trip. Default 0. */
  latencyMs?: number;
  /** The time that locks, schedules and expiry follow. Default: real time. */
  clock?: Clock;
  /** Default: a free port. The address is always 127.0.0.1. */
  port?: number;
  /** Default `'Standard'`. */
  tier?: BrokerTier;
  /**
   * What becomes of a session whose receiver's connection is lost, as in a crash. With `'lapse'`, the
   * default, it stays locked until its lock ends, which uses a delivery. `'release'` frees it at once, and uses none.
   */
  lostSessions?: 'lapse' | 'release';
}

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const LARGEST_MESSAGE_BYTES = 100 * MIB;
const DAY_MS = 86_400_000;

export const latencyRule = is.number(0, 600_000);

export const brokerRules: Rules<LocalBrokerOptions> = {
  queues: is.object,
  topics: is.object,
  latencyMs: latencyRule,
  clock: is.clock,
  port: is.integer(0, 65_535),
  tier: is.oneOf('Basic', 'Standard', 'Premium'),
  lostSessions: is.oneOf('lapse', 'release'),
};

const subscriptionRules: Rules<LocalSubscriptionOptions> = {
  lockDurationMs: is.integer(1, 300_000),
  maxDeliveryCount: is.integer(1, 2 ** 31 - 1),
  defaultTimeToLiveMs: is.integer(1),
  deadLetterOnExpiry: is.boolean,
  requiresSession: is.boolean,
  forwardTo: is.text,
  forwardDeadLettersTo: is.text,
};

const intakeRules: Rules<IntakeOptions> = {
  defaultTimeToLiveMs: is.integer(1),
  duplicateDetectionWindowMs: is.integer(1, 7 * DAY_MS),
  partitioned: is.boolean,
  maxMessageBytes: is.integer(1, LARGEST_MESSAGE_BYTES),
  maxSizeBytes: is.integer(1),
};

const RULES = {
  queue: { ...subscriptionRules, ...intakeRules },
  topic: { ...intakeRules, subscriptions: is.object },
  subscription: subscriptionRules,
};

export type EntityKind = keyof typeof RULES;

/** An entity's options with the defaults filled in. */
export type Settings = Required<Omit<LocalQueueOptions, 'forwardTo' | 'forwardDeadLettersTo'>> &
  LocalQueueOptions;

export function settingsOf(
  kind: EntityKind,
  path: string,
  options: LocalQueueOptions,
  tier: BrokerTier,
): Settings {
  checkOptions<object>(`Local broker, ${kind} ${JSON.stringify(path)}`, options, RULES[kind]);
  const longestLifeMs = tier === 'Basic' ? 14 * DAY_MS : Infinity;
  return {
    lockDurationMs: options.lockDurationMs ?? 60_000,
    maxDeliveryCount: options.maxDeliveryCount ?? 10,
    defaultTimeToLiveMs: Math.min(options.defaultTimeToLiveMs ?? Infinity, longestLifeMs),
    deadLetterOnExpiry: options.deadLetterOnExpiry ?? false,
    requiresSession: options.requiresSession ?? false,
    forwardTo: options.forwardTo,
    forwardDeadLettersTo: options.forwardDeadLettersTo,
    duplicateDetectionWindowMs: options.duplicateDetectionWindowMs ?? 0,
    partitioned: options.partitioned ?? false,
    maxMessageBytes: options.maxMessageBytes ?? (tier === 'Premium' ? MIB : 256 * KIB),
    maxSizeBytes: options.maxSizeBytes ?? 1024 * MIB,
  };
}
