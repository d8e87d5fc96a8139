import { isDate } from 'node:util/types';

import type { BeforeEdit, History } from '@holdfast/recovery';

import type { BrokerMessage, MessageContent } from '../codec/message';
import { plainValue, setOwn } from '../sdk/encoded';

/** What holdfast remembers about a message, in properties on its copies. */
export interface Counters {
  /** The original's. */
  messageId: string;
  /** The original's. */
  enqueuedAt: number;
  history: History;
  /** How often it was replayed from the archive. */
  replays?: number;
  /** How often triage sent it back from the dead-letter queue. */
  triages?: number;
  beforeEdit?: BeforeEdit;
  /** Finds its steps in the inbox, if its handler has a key of its own. */
  stepsId?: string;
}

/** What holdfast adds when it dead-letters a message. */
export interface DeadLetterStamp {
  attempts?: number;
  errorType?: string;
  deadLetteredAt?: number;
  /** Finds the message's steps in the inbox. */
  stepsId?: string;
}

const FORMAT = 1;

const OUR_PROPERTIES = [
  'holdfastFormat',
  'holdfastSource',
  'holdfastMessageId',
  'holdfastEnqueuedAt',
  'holdfastAttempt',
  'holdfastFirstFailedAt',
  'holdfastLastFailedAt',
  'holdfastLookedPermanent',
  'holdfastExpiresAt',
  'holdfastDelayMs',
  'holdfastCrashes',
  'holdfastRerunUpTo',
  'holdfastReplays',
  'holdfastTriages',
  'holdfastKeysBeforeEdit',
  'holdfastFailedAttempts',
  'holdfastErrorType',
  'holdfastDeadLetteredAt',
  'holdfastStepsId',
] as const;
const OUR_NAMES = new Set<string>(OUR_PROPERTIES);

type OurProperties<Value = unknown> = Partial<Record<(typeof OUR_PROPERTIES)[number], Value>>;

// Tools that resubmit messages change types, so a value is read in any spelling. A damaged one is absent.
function text(stored: unknown): string | undefined {
  const value = plainValue(stored);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function count(stored: unknown): number | undefined {
  const value = plainValue(stored);
  const number = typeof value === 'string' ? Number(value) : value;
  return typeof number === 'number' && number >= 1 && number <= Number.MAX_SAFE_INTEGER
    ? Math.floor(number)
    : undefined;
}

function keysIn(stored: unknown): BeforeEdit | undefined {
  if (stored === undefined) return undefined;
  const [key, ...stepsIds] = text(stored)?.match(/\b[\da-f]{32}\b/g) ?? [];
  return key ? { key, stepsIds } : undefined;
}

const PLAUSIBLE_TIMES = { from: Date.UTC(2010, 0), to: Date.UTC(9999, 0) };

function time(stored: unknown): number | undefined {
  if (stored === undefined) return undefined;
  const value = plainValue(stored);
  const at = isDate(value) ? value.getTime() : (count(value) ?? Date.parse(text(value) ?? ''));
  return at > PLAUSIBLE_TIMES.from && at < PLAUSIBLE_TIMES.to ? at : undefined;
}

/** A release that does not know these two leaves them on a replayed message, where they mean nothing. */
function latestFailureIn(
  stored: OurProperties,
  firstFailedAt: number | undefined,
  enqueuedAt: number,
): Pick<History, 'lastFailedAt' | 'lookedPermanent'> {
  const at = time(stored.holdfastLastFailedAt);
  if (firstFailedAt === undefined || (at !== undefined && at < firstFailedAt)) return {};
  return {
    lastFailedAt: at && Math.min(at, enqueuedAt),
    lookedPermanent: count(stored.holdfastLookedPermanent) === 1 || undefined,
  };
}

/** The source that wrote this message's counters, if it has any. */
export function sourceOfCounters({ properties }: MessageContent): string | undefined {
  return text(properties.holdfastSource)?.toLowerCase();
}

/** Counters that another source wrote do not count: for `source`, the message is then an original. */
export function readCounters(message: BrokerMessage, source: string): Counters {
  const { messageId, enqueuedAt, expiresAt } = message;
  if (sourceOfCounters(message) !== source)
    return { messageId, enqueuedAt, history: { attempt: 1, expiresAt } };

  const stored: OurProperties = message.properties;
  const firstFailedAt = time(stored.holdfastFirstFailedAt);
  return {
    messageId: text(stored.holdfastMessageId) ?? messageId,
    enqueuedAt: time(stored.holdfastEnqueuedAt) ?? enqueuedAt,
    history: {
      attempt: count(stored.holdfastAttempt) ?? 1,
      // A first failure in the future would let the message outlive `maxAgeMs`.
      firstFailedAt: firstFailedAt && Math.min(firstFailedAt, enqueuedAt),
      ...latestFailureIn(stored, firstFailedAt, enqueuedAt),
      expiresAt: time(stored.holdfastExpiresAt),
      previousDelayMs: count(stored.holdfastDelayMs),
      crashes: count(stored.holdfastCrashes),
      rerunUpTo: time(stored.holdfastRerunUpTo),
    },
    replays: count(stored.holdfastReplays),
    triages: count(stored.holdfastTriages),
    beforeEdit: keysIn(stored.holdfastKeysBeforeEdit),
    stepsId: text(stored.holdfastStepsId),
  };
}

export function withoutOurs(properties: Record<string, unknown>): Record<string, unknown> {
  // Not by spreading: V8 is slow to add to an object that was made so.
  const theirs: Record<string, unknown> = {};
  for (const name of Object.keys(properties))
    if (!OUR_NAMES.has(name)) setOwn(theirs, name, properties[name]);
  return theirs;
}

const date = (at: number | undefined): Date | undefined =>
  at === undefined ? undefined : new Date(at);

function withPresent<Value>(
  properties: Record<string, Value>,
  added: OurProperties<Value>,
): Record<string, Value> {
  for (const name of OUR_PROPERTIES) {
    const value = added[name];
    if (value !== undefined) properties[name] = value;
  }
  return properties;
}

/** The same message under a new id, with these counters in place of any that it had. */
export function copyOf(
  message: MessageContent,
  copyId: string,
  source: string,
  counters: Counters,
): MessageContent {
  const { body, bodyType, amqpBody, fields } = message;
  const { history, beforeEdit } = counters;
  const properties = withPresent(withoutOurs(message.properties), {
    holdfastFormat: FORMAT,
    holdfastSource: source,
    holdfastMessageId: counters.messageId,
    holdfastEnqueuedAt: date(counters.enqueuedAt),
    holdfastAttempt: history.attempt,
    holdfastFirstFailedAt: date(history.firstFailedAt),
    holdfastLastFailedAt: date(history.lastFailedAt),
    holdfastLookedPermanent: history.lookedPermanent && 1,
    holdfastExpiresAt: date(history.expiresAt),
    holdfastDelayMs: history.previousDelayMs && Math.ceil(history.previousDelayMs),
    holdfastCrashes: history.crashes,
    holdfastRerunUpTo: date(history.rerunUpTo),
    holdfastReplays: counters.replays,
    holdfastTriages: counters.triages,
    holdfastKeysBeforeEdit: beforeEdit && [beforeEdit.key, ...beforeEdit.stepsIds].join(' '),
    holdfastStepsId: counters.stepsId,
  });
  return { messageId: copyId, body, bodyType, amqpBody, fields, properties };
}

export function stampProperties(stamp: DeadLetterStamp): Record<string, string | number | Date> {
  return withPresent<string | number | Date>(
    {},
    {
      holdfastFailedAttempts: stamp.attempts,
      holdfastErrorType: stamp.errorType,
      holdfastDeadLetteredAt: date(stamp.deadLetteredAt),
      holdfastStepsId: stamp.stepsId,
    },
  );
}

export function readStamp({ properties }: MessageContent): DeadLetterStamp {
  const stored: OurProperties = properties;
  return {
    attempts: count(stored.holdfastFailedAttempts),
    errorType: text(stored.holdfastErrorType),
    deadLetteredAt: time(stored.holdfastDeadLetteredAt),
    stepsId: text(stored.holdfastStepsId),
  };
}
