import { fingerprint, toLogger, type Logger, type LoggerOption } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import type { Once } from '../once/inbox';
import type { Steps } from '../once/steps';
import type { Delivery } from '../ports';
import { logFields } from '../report';
import type { HandlerContext, ReceivedMessage } from './handler';
import { logRetriesTo } from './policy-log';

/** It is part of the stored formats. */
export const defaultKeyOf = (
  message: Pick<Delivery, 'source' | 'messageId' | 'body' | 'bodyForKey'>,
): string =>
  fingerprint([message.source, message.messageId], message.bodyForKey?.() ?? message.body);

class Context implements HandlerContext {
  readonly attempt: number;
  readonly #delivery: Delivery;
  readonly #lease: Lease;
  readonly #logger: LoggerOption | undefined;
  readonly #steps: Steps;
  #idempotencyKey: string | undefined;
  #log: Logger | undefined;
  #message: ReceivedMessage | undefined;
  #once: Once | undefined;

  constructor(
    delivery: Delivery,
    lease: Lease,
    logger: LoggerOption | undefined,
    steps: Steps,
    idempotencyKey: string | undefined,
  ) {
    this.attempt = delivery.history.attempt;
    this.#delivery = delivery;
    this.#lease = lease;
    this.#logger = logger;
    this.#steps = steps;
    this.#idempotencyKey = idempotencyKey;
  }

  get idempotencyKey(): string {
    return (this.#idempotencyKey ??= defaultKeyOf(this.#delivery));
  }

  get signal(): AbortSignal {
    return logRetriesTo(this, this.#lease.signal);
  }

  get log(): Logger {
    return (this.#log ??= toLogger(this.#logger).child(logFields(this.#delivery)));
  }

  get message(): ReceivedMessage {
    return (this.#message ??= this.#delivery.view());
  }

  get once(): Once {
    return (this.#once ??= this.#steps.onceFor(this, this.#delivery));
  }
}

// Shared between contexts: an object literal would make five new ones for every message.
const GETTERS = Object.entries(Object.getOwnPropertyDescriptors(Context.prototype))
  .filter(([, { get }]) => get)
  .map(([name, { get }]) => ({ name, descriptor: { get, enumerable: true } }));

/** Each part is made when first read. They are own getters, so that spreading the context keeps them. */
export function contextFor(
  delivery: Delivery,
  lease: Lease,
  logger: LoggerOption | undefined,
  steps: Steps,
  idempotencyKey?: string,
): HandlerContext {
  const context = new Context(delivery, lease, logger, steps, idempotencyKey);
  for (const { name, descriptor } of GETTERS) Object.defineProperty(context, name, descriptor);
  return context;
}
