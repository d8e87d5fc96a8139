import { fingerprint, safeText } from '@holdfast/core';
import { defaultKeyOf, stepsIdOf, type BeforeEdit } from '@holdfast/recovery';
import {
  bodyForKey,
  copyOf,
  idText,
  isSentAsBytes,
  plainValue,
  readCounters,
  readStamp,
  sourceOfCounters,
  viewOf,
  type BrokerMessage,
  type Counters,
  type MessageContent,
} from '@holdfast/service-bus';

import { causeLine, innermostError } from './archive/causes';
import { BROKER_REASONS, fieldText, includesIgnoringCase } from './archive/filter';
import type { ArchivedMessage, ArchiveEntry, DeadLetterFacts } from './archive/record';

/** Where a dead letter was found. */
export type Place = Pick<DeadLetterFacts, 'system' | 'host' | 'source' | 'foundIn' | 'target'>;

/** The work may have been done, so only someone who names this reason may have it done again. */
export const OUTCOME_UNKNOWN = 'OutcomeUnknown';

/** The property that says how a Storage Queue message's bytes were written as text. */
export const QUEUE_ENCODING = 'holdfastQueueEncoding';

/** The property that names the Storage Queue whose consumer wrote a trailer on the message, and so reads one. */
export const QUEUE_TRAILER = 'holdfastQueueTrailer';

/** The reasons and error types with which a message can be given up on before its handler is called. */
const WITHOUT_HANDLER = [
  ...BROKER_REASONS,
  'Poison',
  'RetryCancelled',
  'MessageExpired',
  'NotStarted',
  'NoVerdict',
  'OutcomeUnknownError',
];

const MAX_REASON_LENGTH = 1_024;
const MAX_DESCRIPTION_LENGTH = 4_096;
const CLOCK_SKEW_MS = 300_000;

const isSubscription = (path: string): boolean => /\/subscriptions\//i.test(path);

/**
 * The source whose counters the message carries. A subscription's copy stays the subscription's in
 * whichever queue it is found, or its idempotency key would change.
 */
export function ownerOf(message: MessageContent, { source, foundIn }: Place): string {
  const writer = sourceOfCounters(message);
  return writer && isSubscription(writer) && !isSubscription(foundIn) ? writer : source;
}

/**
 * The broker id of the copy that carries this count of replays. It changes only when a replay is
 * marked, so what is sent again after a crash has the same id.
 */
export const copyIdOf = (entry: ArchiveEntry, replays: number): string =>
  fingerprint([entry.id, replays - entry.replays - 1]);

/** A worker for another source takes a copy for an original, and knows it by the copy's id. */
export const mayBeCopyId = (messageId: string): boolean => /^[\da-f]{32}$/.test(messageId);

/** Identifies one replay of one message, through all the copies that its retries make. */
export const replayKeyOf = (messageId: string, enqueuedAt: number, replays: number): string =>
  JSON.stringify([fieldText(messageId), enqueuedAt, replays]);

/** Whether a description with this reason may quote the body. */
export const quotesBody = (reason: string): boolean =>
  includesIgnoringCase('UnreadableBody', reason);

/** For a log or an alert, so it leaves out what may quote the body. */
export function causeOf({
  reason,
  description,
}: Pick<DeadLetterFacts, 'reason' | 'description'>): string {
  if (!description || quotesBody(reason)) return reason;
  return causeLine({ reason, error: innermostError(description) });
}

function textOf(stored: unknown, maxLength: number): string | undefined {
  const value = plainValue(stored);
  return value == null ? undefined : safeText(String(value), maxLength).trim() || undefined;
}

// A stamp stays on a message that is resubmitted by hand, and says nothing about a later dead-lettering.
function currentStamp(message: BrokerMessage, reason: string): ReturnType<typeof readStamp> {
  const stamp = readStamp(message);
  const isOlder = (stamp.deadLetteredAt ?? Infinity) < message.enqueuedAt - CLOCK_SKEW_MS;
  return isOlder || includesIgnoringCase(BROKER_REASONS, reason) ? {} : stamp;
}

const dateOf = (time: number | undefined): Date | undefined =>
  time === undefined ? undefined : new Date(time);

export function reasonOf({
  properties,
}: MessageContent): Pick<DeadLetterFacts, 'reason' | 'description'> {
  return {
    reason: textOf(properties.DeadLetterReason, MAX_REASON_LENGTH) ?? 'Unknown',
    description: textOf(properties.DeadLetterErrorDescription, MAX_DESCRIPTION_LENGTH),
  };
}

/** Reads what it can from any dead letter, whoever dead-lettered it. */
export function factsOf(message: BrokerMessage, place: Place): DeadLetterFacts {
  const { reason, description } = reasonOf(message);
  const stamp = currentStamp(message, reason);
  const owner = ownerOf(message, place);
  const { history, ...counters } = readCounters(message, owner);
  const { correlationId } = message.fields;
  // Sent to this subscription's retry queue again, a stray would only be refused again.
  const isStray = owner !== place.source && isSubscription(place.source);
  const timedOutAt = includesIgnoringCase('TTLExpiredException', reason)
    ? (message.expiresAt ?? message.enqueuedAt)
    : undefined;
  return {
    system: place.system,
    host: place.host,
    source: place.source,
    foundIn: place.foundIn,
    target: isStray ? undefined : place.target,
    messageId: fieldText(counters.messageId),
    correlationId: correlationId === undefined ? undefined : fieldText(idText(correlationId, '')),
    reason,
    description,
    errorType: textOf(stamp.errorType, MAX_REASON_LENGTH),
    attempts: stamp.attempts ?? (history.attempt > 1 ? history.attempt : undefined),
    enqueuedAt: new Date(counters.enqueuedAt),
    firstFailedAt: dateOf(history.firstFailedAt),
    deadLetteredAt: new Date(Math.max(stamp.deadLetteredAt ?? 0, message.enqueuedAt)),
    expiresAt: dateOf(history.expiresAt ?? timedOutAt),
    roundTrips: counters.triages ?? 0,
    replays: counters.replays ?? 0,
  };
}

function withoutDeadLetterFields(message: BrokerMessage): BrokerMessage {
  const { DeadLetterReason, DeadLetterErrorDescription, ...properties } = message.properties;
  return { ...message, properties };
}

/** The message as its sender wrote it. */
export function senderView(message: BrokerMessage, place: Place): ArchivedMessage {
  const counters = readCounters(message, ownerOf(message, place));
  const view = viewOf(withoutDeadLetterFields(message), counters);
  delete view.applicationProperties[QUEUE_ENCODING];
  delete view.applicationProperties[QUEUE_TRAILER];
  return isSentAsBytes(message) ? view : { ...view, isAmqpValue: true };
}

/** The message's default key, and the ids under which its handler's own key has had steps. */
function keysOf(message: BrokerMessage, place: Place): BeforeEdit {
  const source = ownerOf(message, place);
  const { messageId, beforeEdit } = readCounters(message, source);
  const stepsIds = new Set([beforeEdit?.stepsIds ?? [], readStamp(message).stepsId ?? []].flat());
  return {
    key: defaultKeyOf({ source, messageId, body: bodyForKey(message), beforeEdit }),
    stepsIds: [...stepsIds],
  };
}

/** Finds the message's steps in an inbox. The default key always counts, since a handler can change its kind of key. */
export function stepsIdsIn(message: BrokerMessage, place: Place): string[] {
  const { key, stepsIds } = keysOf(message, place);
  return [...new Set([...stepsIds, stepsIdOf(ownerOf(message, place), key)])];
}

/**
 * Whether a handler may have run steps under a key of its own that the dead letter does not record.
 * holdfast records that key when the handler fails, but cannot when it crashes or loses its lock.
 */
export function isOwnKeyUnknown(message: BrokerMessage, facts: DeadLetterFacts): boolean {
  if (readStamp(message).stepsId) return false;
  const { reason, errorType, firstFailedAt } = facts;
  if (errorType === 'UnreadableBodyError') return firstFailedAt !== undefined;
  return includesIgnoringCase(WITHOUT_HANDLER, errorType ?? reason);
}

/**
 * What an operator permits by replaying an unknown outcome: one more run of the steps that were in
 * doubt by then. It is the same each time this record is sent, so a repeat permits nothing more.
 */
export function rerunUpToOf(message: BrokerMessage, entry: ArchiveEntry): number | undefined {
  if (!includesIgnoringCase(OUTCOME_UNKNOWN, entry.reason)) return undefined;
  const { rerunUpTo: previous = 0 } = readCounters(message, ownerOf(message, entry)).history;
  return Math.max(entry.deadLetteredAt.getTime(), entry.archivedAt.getTime(), previous + 1);
}

export interface FreshCopyOptions extends Pick<Counters, 'replays' | 'triages'> {
  /** Default: the id that the message was first sent with. */
  copyId?: string;
  /** The message with another body, to be sent in its place. */
  edited?: MessageContent;
  target: string;
  expiresAt?: Date;
  /** Only from a replay by an operator who has named `OutcomeUnknown`. */
  rerunUpTo?: number;
}

/** A copy that starts again at its first attempt, under the idempotency key that it had. */
export function freshCopy(
  message: BrokerMessage,
  place: Place,
  start: FreshCopyOptions,
): MessageContent {
  const { copyId, target, expiresAt, rerunUpTo, replays, triages, edited } = start;
  const owner = ownerOf(message, place);
  const { messageId, enqueuedAt, beforeEdit } = readCounters(message, owner);
  // A worker reads only the counters that are addressed to its own source.
  const reader = isSubscription(owner) ? owner : target.toLowerCase();
  const keys = edited ? keysOf(message, place) : beforeEdit;
  // An edit may change the handler's own key.
  const stepsId = edited ? undefined : readStamp(message).stepsId;
  return copyOf(withoutDeadLetterFields({ ...message, ...edited }), copyId ?? messageId, reader, {
    messageId,
    enqueuedAt,
    history: { attempt: 1, expiresAt: expiresAt?.getTime(), rerunUpTo },
    replays,
    triages,
    // Another source has other keys.
    ...(reader === owner && { beforeEdit: keys, stepsId }),
  });
}
