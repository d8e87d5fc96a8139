import {
  declaresGzip,
  type DeclaredBody,
  type Delivery,
  type ReceivedMessage,
  type Refusal,
} from '@holdfast/recovery';

import { bodyForKey, isSentAsBytes } from './codec/body';
import { idText, mapValues, plainFields, type BrokerMessage } from './codec/message';
import {
  readCounters,
  readStamp,
  sourceOfCounters,
  withoutOurs,
  type Counters,
} from './copies/counters';
import { plainValue } from './sdk/encoded';
import type { Source } from './source';

export interface BusDelivery extends Delivery {
  message: BrokerMessage;
  /** The path that it was received from. */
  entity: string;
  counters: Counters;
}

export interface Route {
  source: Source;
  entity: string;
  preserveExpiry?: boolean;
}

/** Coming back unsettled once is ordinary: a deployment, a lost connection. Twice is suspect. */
export const isSuspectedOfCrash = ({
  deliveryCount,
}: Pick<BrokerMessage, 'deliveryCount'>): boolean => deliveryCount >= 3;

/** The message as its sender wrote it, for a handler or a reader of the archive. */
export function viewOf(
  message: BrokerMessage,
  { messageId, enqueuedAt, history }: Counters,
): ReceivedMessage {
  return {
    messageId,
    body: Buffer.from(message.body),
    applicationProperties: mapValues(withoutOurs(message.properties), plainValue),
    ...plainFields(message.fields),
    enqueuedTimeUtc: new Date(enqueuedAt),
    ...(history.expiresAt !== undefined && { expiresAtUtc: new Date(history.expiresAt) }),
  };
}

/** The body, with what its message says of how to read it. */
export const declaredBodyOf = (message: BrokerMessage): DeclaredBody => ({
  body: message.body,
  contentType: isSentAsBytes(message) ? message.fields.contentType : undefined,
  isGzipped: declaresGzip(message.fields.contentEncoding, message.properties, plainValue),
});

function countersFor(message: BrokerMessage, { source, preserveExpiry = true }: Route): Counters {
  const counters = readCounters(message, source.name);
  // A live message with a dead letter's stamp was resubmitted by hand, to be given a fresh start.
  if (readStamp(message).attempts) counters.history = { attempt: 1, expiresAt: message.expiresAt };
  if (!preserveExpiry) counters.history.expiresAt = undefined;
  return counters;
}

function refusalOf(
  message: BrokerMessage,
  { source, entity }: Route,
  { history }: Counters,
  now: number,
): Refusal | undefined {
  const writtenBy = sourceOfCounters(message);
  const inRetryQueue = entity === source.entities[1];
  if (inRetryQueue && writtenBy && writtenBy !== source.name) return { type: 'wrong-retry-queue' };
  // An original's expiry is the broker's to enforce, by its own clock.
  const hasExpired = writtenBy === source.name && now > (history.expiresAt ?? Infinity);
  return hasExpired ? { type: 'expired' } : undefined;
}

export function toDelivery(
  message: BrokerMessage,
  route: Route,
  clockSkewMs: number,
  isSuspect = isSuspectedOfCrash(message),
): BusDelivery {
  const counters = countersFor(message, route);
  const { correlationId } = message.fields;
  const { body, contentType, isGzipped } = declaredBodyOf(message);
  return {
    system: 'servicebus',
    source: route.source.name,
    messageId: counters.messageId,
    correlationId: correlationId === undefined ? undefined : idText(correlationId, ''),
    deliveryCount: message.deliveryCount,
    properties: message.properties,
    body,
    contentType,
    isGzipped,
    bodyForKey: () => bodyForKey(message),
    beforeEdit: counters.beforeEdit,
    history: counters.history,
    refusal: (now) =>
      refusalOf(message, route, counters, now) ??
      (isSuspect ? { type: 'suspected-crash' } : undefined),
    clockSkewMs,
    view: () => viewOf(message, counters),
    message,
    entity: route.entity,
    counters,
  };
}
