import { defaultLogger, fingerprint, type Logger } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import type { Delivery } from '../ports';
import { logFields } from '../report';
import type { HandlerContext, ReceivedMessage } from './handler';
import { logRetriesTo } from './policy-log';

class Context implements HandlerContext {
  readonly attempt: number;
  readonly #delivery: Delivery;
  readonly #lease: Lease;
  readonly #logger: Logger | undefined;
  #idempotencyKey: string | undefined;
  #log: Logger | undefined;
  #message: ReceivedMessage | undefined;

  constructor(
    delivery: Delivery,
    lease: Lease,
    logger: Logger | undefined,
    idempotencyKey: string | undefined,
  ) {
    this.attempt = delivery.history.attempt;
    this.#delivery = delivery;
    this.#lease = lease;
    this.#logger = logger;
    this.#idempotencyKey = idempotencyKey;
  }

  get idempotencyKey(): string {
    const { source, messageId, body } = this.#delivery;
    return (this.#idempotencyKey ??= fingerprint(
      [source, messageId],
      this.#delivery.bodyForKey?.() ?? body,
    ));
  }

  get signal(): AbortSignal {
    return logRetriesTo(this, this.#lease.signal);
  }

  get log(): Logger {
    return (this.#log ??= (this.#logger ?? defaultLogger()).child(logFields(this.#delivery)));
  }

  get message(): ReceivedMessage {
    return (this.#message ??= this.#delivery.view());
  }
}

// Shared between contexts: an object literal would make four new ones for every message.
const GETTERS = Object.entries(Object.getOwnPropertyDescriptors(Context.prototype))
  .filter(([, { get }]) => get)
  .map(([name, { get }]) => ({ name, descriptor: { get, enumerable: true } }));

/** Each part is made when first read. They are own getters, so that spreading the context keeps them. */
export function contextFor(
  delivery: Delivery,
  lease: Lease,
  logger: Logger | undefined,
  idempotencyKey?: string,
): HandlerContext {
  const context = new Context(delivery, lease, logger, idempotencyKey);
  for (const { name, descriptor } of GETTERS) Object.defineProperty(context, name, descriptor);
  return context;
}
