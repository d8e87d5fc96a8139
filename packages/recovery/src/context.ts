import { createHash } from 'node:crypto';

import { defaultLogger, type Logger } from '@holdfast/core';

import { logRetriesTo } from './circuit-log';
import type { Delivery } from './delivery';
import type { HandlerContext, ReceivedMessage } from './handler';

/** A short, stable hash of several parts, which no other split of the same text shares. */
export function fingerprint(parts: readonly (string | number)[], bytes?: Buffer): string {
  const hash = createHash('sha256').update(JSON.stringify(parts));
  return (bytes ? hash.update(bytes) : hash).digest('hex').slice(0, 32);
}

export function logFields({
  source,
  messageId,
  correlationId,
  history,
}: Delivery): Record<string, unknown> {
  return { entity: source, messageId, correlationId, attempt: history.attempt };
}

/** Each part is made when first read. They are own getters, so that spreading the context keeps them. */
export function contextFor(
  delivery: Delivery,
  logger: Logger | undefined,
  idempotencyKey?: string,
): HandlerContext {
  let log: Logger | undefined;
  let message: ReceivedMessage | undefined;
  const context: HandlerContext = {
    attempt: delivery.history.attempt,
    get idempotencyKey() {
      return (idempotencyKey ??= fingerprint([delivery.source, delivery.messageId], delivery.body));
    },
    get signal() {
      return logRetriesTo(context, delivery.interruption.signal);
    },
    get log() {
      return (log ??= (logger ?? defaultLogger()).child(logFields(delivery)));
    },
    get message() {
      return (message ??= delivery.view());
    },
  };
  return context;
}
