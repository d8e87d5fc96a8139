// The archive holds every message in Service Bus's shape. A Storage Queue message's trailer becomes
// its counters and its stamp, and a replay turns the counters into a trailer again.
import type { PeekedMessageItem } from '@azure/storage-queue';
import { PermanentError } from '@holdfast/classification';
import { fingerprint } from '@holdfast/core';
import {
  copyOf,
  plainValue,
  readCounters,
  stampProperties,
  type BrokerMessage,
  type MessageContent,
} from '@holdfast/service-bus';
import {
  encodeText,
  readContent,
  splitTrailer,
  withTrailerAfterBody,
  withTrailerAfterText,
  type MessageEncoding,
} from '@holdfast/storage-queue';

import { QUEUE_ENCODING, QUEUE_TRAILER } from '../dead-letter';

/** Plain text such as `1234` is valid base64 too. Only a trailer after it can say which it is. */
function encodingOf(messageText: string): MessageEncoding {
  const { trailer } = splitTrailer(Buffer.from(messageText));
  return !trailer || trailer.deadLetter?.encoding === 'base64' ? 'base64' : 'none';
}

export function toMessage(
  { messageId, messageText, insertedOn }: PeekedMessageItem,
  source: string,
): BrokerMessage {
  const encoding = encodingOf(messageText);
  const { text, body, trailer } = readContent(messageText, encoding);
  // Text is decoded only where encoding it again gives the same text, so a replay is exact either way.
  const isExact = body !== undefined && encodeText(body, encoding) === text;
  const message: BrokerMessage = {
    messageId,
    body: isExact ? body : Buffer.from(text),
    bodyType: 'data',
    fields: {},
    properties: { DeadLetterReason: 'Poison', [QUEUE_ENCODING]: isExact ? encoding : 'none' },
    // The service's id is all that tells two messages of one second apart.
    sequenceNumber: String(BigInt(`0x${fingerprint([messageId]).slice(0, 15)}`)),
    enqueuedAt: insertedOn.getTime(),
    deliveryCount: 1,
  };
  if (trailer?.source !== source) return message;

  const properties = {
    ...copyOf(message, messageId, source, trailer).properties,
    ...stampProperties(trailer.deadLetter ?? {}),
    DeadLetterReason: trailer.deadLetter?.reason ?? 'Poison',
    [QUEUE_TRAILER]: source,
  };
  return { ...message, properties };
}

/** The sender's text. Only a consumer that is known to take a trailer off is given one. */
export function replayTextOf(copy: MessageContent, queue: string): string {
  const { body, properties } = copy;
  const encoding = plainValue(properties[QUEUE_ENCODING]) === 'none' ? 'none' : 'base64';
  const text = encodeText(body, encoding);
  if (plainValue(properties[QUEUE_TRAILER]) !== queue) return text;

  const unsent = { ...copy, sequenceNumber: '', enqueuedAt: 0, deliveryCount: 1 };
  const { messageId, enqueuedAt, history, beforeEdit } = readCounters(unsent, queue);
  const trailer = { source: queue, messageId, enqueuedAt, history, beforeEdit };
  const withTrailer =
    withTrailerAfterBody(body, encoding, trailer) ?? withTrailerAfterText(text, trailer);
  if (withTrailer === undefined && beforeEdit)
    throw new PermanentError(
      'The edited text cannot take the trailer that keeps its idempotency key: it is too long, or has a carriage return.',
    );
  return withTrailer ?? text;
}
