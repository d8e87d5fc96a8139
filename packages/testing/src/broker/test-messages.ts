import { checkOptions, is, type Rules } from '@holdfast/core';
import { decodeMessage, plainValue, rhea } from '@holdfast/service-bus';

import { readContent, type Content } from './amqp/content';
import { encodeMessage } from './amqp/outgoing';
import type { Entity } from './store/entity';
import type { Message } from './store/message';

/** What `broker.send` takes: the common fields of the SDK's `ServiceBusMessage`. */
export interface LocalMessage {
  /** Bytes are sent as they are, and anything else as JSON, as the SDK does. */
  body: unknown;
  /** Default: a random one. */
  messageId?: string;
  sessionId?: string;
  correlationId?: string;
  subject?: string;
  contentType?: string;
  applicationProperties?: Record<string, string | number | boolean | Date | null>;
}

/** A message in a dead-letter queue of the local broker. */
export interface LocalDeadLetter {
  /** The queue or subscription whose dead-letter queue it is in. */
  entity: string;
  messageId: string;
  /** Parsed if it is JSON, or else a `Buffer`. */
  body: unknown;
  reason: string | undefined;
  description: string | undefined;
  applicationProperties: Record<string, unknown>;
}

const messageRules: Rules<LocalMessage> = {
  body: is.required(is.rule('a JSON value or bytes', (body) => typeof body !== 'function')),
  messageId: is.text,
  sessionId: is.text,
  correlationId: is.text,
  subject: is.text,
  contentType: is.text,
  applicationProperties: is.object,
};

export function contentOf(message: LocalMessage): Content {
  checkOptions('broker.send', message, messageRules);
  const { body } = message;
  const bytes = ArrayBuffer.isView(body)
    ? Buffer.from(body.buffer, body.byteOffset, body.byteLength)
    : Buffer.from(JSON.stringify(body));
  return readContent(
    rhea().message.encode({
      message_id: message.messageId,
      group_id: message.sessionId,
      correlation_id: message.correlationId,
      subject: message.subject,
      content_type: message.contentType,
      application_properties: message.applicationProperties,
      body: rhea().message.data_section(bytes),
    }),
  );
}

function jsonOrBytes(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return body;
  }
}

function deadLetterOf(entity: string, message: Message): LocalDeadLetter {
  const { messageId, body, properties } = decodeMessage(encodeMessage(message));
  const { DeadLetterReason, DeadLetterErrorDescription, ...applicationProperties } =
    Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, plainValue(value)]));
  return {
    entity,
    messageId,
    body: jsonOrBytes(body),
    reason: DeadLetterReason as string | undefined,
    description: DeadLetterErrorDescription as string | undefined,
    applicationProperties,
  };
}

export const deadLettersOf = ({
  path,
  deadLetters,
  transferDeadLetters,
}: Entity): LocalDeadLetter[] =>
  [deadLetters, transferDeadLetters]
    .flatMap(({ messages }) => messages.slice())
    .map((message) => deadLetterOf(path, message));
