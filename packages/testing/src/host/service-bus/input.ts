import { HoldfastError } from '@holdfast/core';

import { DATA, sectionsOf, VALUE, valueIn } from '../../broker/amqp/sections';
import type { RegisteredFunction } from '../core';
import { envelopeOf } from './envelope';
import { triggerOf } from '../language-worker';
import { asJson, withBodyKeys, type Metadata, type TriggerInput, type TypedData } from '../rpc';
import { sdkRhea, wireBytesOf, type Message } from './sdk';

const NEVER = Date.UTC(9999, 11, 31, 23, 59, 59, 999);
// The longest lifetime that AMQP can state, which Service Bus uses for "never".
const ENDLESS_LIFETIME_MS = 2 ** 32 - 1;

const withoutZone = (at: number): string => new Date(at).toISOString().slice(0, -1);

const enqueuedAt = (message: Message): number => Number(message.enqueuedTimeUtc);

function expiresAt(message: Message): number {
  const lifetimeMs = Number(message.expiresAtUtc) - enqueuedAt(message);
  return lifetimeMs > 0 && lifetimeMs < ENDLESS_LIFETIME_MS
    ? enqueuedAt(message) + lifetimeMs
    : NEVER;
}

function jsonProperties({ applicationProperties = {} }: Message): object {
  const entries = Object.entries(applicationProperties).map(([name, stored]) => {
    const value = sdkRhea().types.unwrap(stored);
    return [name, Buffer.isBuffer(value) ? value.toString('base64') : value];
  });
  return Object.fromEntries(entries) as object;
}

const TEXTS: Record<string, (message: Message) => unknown> = {
  MessageId: (message) => message.messageId,
  CorrelationId: (message) => message.correlationId,
  Subject: (message) => message.subject,
  Label: (message) => message.subject,
  ContentType: (message) => message.contentType,
  To: (message) => message.to,
  ReplyTo: (message) => message.replyTo,
  SessionId: (message) => message.sessionId,
  ReplyToSessionId: (message) => message.replyToSessionId,
  PartitionKey: (message) => message.partitionKey,
  LockToken: (message) => message.lockToken,
  DeadLetterSource: (message) => message.deadLetterSource,
};

const JSON_VALUES: Record<string, (message: Message) => unknown> = {
  DeliveryCount: (message) => (message.deliveryCount ?? 0) + 1,
  EnqueuedTimeUtc: (message) => withoutZone(enqueuedAt(message)),
  EnqueuedTime: (message) => `${withoutZone(enqueuedAt(message))}+00:00`,
  ExpiresAtUtc: (message) => withoutZone(expiresAt(message)),
  ExpiresAt: (message) => `${withoutZone(expiresAt(message))}+00:00`,
  ApplicationProperties: jsonProperties,
  UserProperties: jsonProperties,
};

// The host leaves out what is null or empty, so these lists may not line up with the batch.
const textList = (values: unknown[]): TypedData => ({
  collectionString: { string: values.filter((value) => value != null && value !== '').map(String) },
});

function metadataOfOne(message: Message): Metadata {
  const metadata: Metadata = { SequenceNumber: { json: String(message.sequenceNumber) } };
  for (const [name, read] of Object.entries(TEXTS))
    if (read(message) != null) metadata[name] = { string: String(read(message)) };
  for (const [name, read] of Object.entries(JSON_VALUES)) metadata[name] = asJson(read(message));
  return metadata;
}

function metadataOfMany(messages: Message[]): Metadata {
  const sint64 = messages.map(({ sequenceNumber }) => ({ ...sequenceNumber }));
  const metadata: Metadata = { SequenceNumberArray: { collectionSint64: { sint64 } } };
  for (const [name, read] of Object.entries(TEXTS))
    metadata[`${name}Array`] = textList(messages.map(read));
  for (const [name, read] of Object.entries(JSON_VALUES))
    metadata[`${name}Array`] = asJson(messages.map(read));
  return metadata;
}

function bodyOf(message: Message): Buffer {
  const sections = sectionsOf(wireBytesOf(message));
  const data = sections.filter(({ code }) => code === DATA);
  if (data.length > 0) return Buffer.concat(data.map(({ value }) => value.value as Buffer));
  const value: unknown = valueIn(sections, VALUE)?.value;
  if (typeof value === 'string') return Buffer.from(value);
  const { bodyType } = message._rawAmqpMessage;
  throw new HoldfastError(`The host cannot bind a message whose body is an AMQP ${bodyType}.`);
}

/** The host gives up the SDK binding, and says nothing, when another binding holds an expression. */
function getsEnvelopes(target: RegisteredFunction): boolean {
  const [, trigger] = triggerOf(target);
  const hasExpression = Object.values(target.bindings)
    .filter((binding) => binding !== trigger)
    .flatMap((binding) => Object.values(binding))
    .some((value) => typeof value === 'string' && /\{.*\}/.test(value));
  return trigger.properties?.supportsDeferredBinding === 'true' && !hasExpression;
}

export const isBatch = (target: RegisteredFunction): boolean =>
  String(triggerOf(target)[1].cardinality).toLowerCase() === 'many';

/** Binds messages to a function as the host does, with all that a classic trigger loses on the way. */
export function serviceBusInput(target: RegisteredFunction, messages: Message[]): TriggerInput {
  const isBinary = triggerOf(target)[1].dataType === 'binary';
  if (isBatch(target)) {
    const metadata = metadataOfMany(messages);
    if (getsEnvelopes(target)) {
      const modelBindingData = messages.map(envelopeOf);
      return { data: { collectionModelBindingData: { modelBindingData } }, metadata };
    }
    const bytes = messages.map(bodyOf);
    return {
      data: isBinary ? { collectionBytes: { bytes } } : textList(bytes.map(String)),
      metadata,
    };
  }

  const [message] = messages as [Message];
  const metadata = metadataOfOne(message);
  if (getsEnvelopes(target)) return { data: { modelBindingData: envelopeOf(message) }, metadata };
  if (isBinary) return { data: { bytes: bodyOf(message) }, metadata };
  const text = bodyOf(message).toString();
  return { data: { string: text }, metadata: withBodyKeys(metadata, text) };
}
