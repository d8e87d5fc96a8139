import { fingerprint, toLogger, type Logger } from '@holdfast/core';

import type { Once } from '../once/inbox';
import type { Steps } from '../once/steps';
import type { Delivery } from '../ports';
import { logFields } from '../report';
import type { HandlerContext, ReceivedMessage } from './handler';
import { logRetriesTo } from './policy-log';
import type { Try } from './try';

/** It is part of the stored formats. */
export const defaultKeyOf = (
  message: Pick<Delivery, 'source' | 'messageId' | 'body' | 'bodyForKey'>,
): string =>
  fingerprint([message.source, message.messageId], message.bodyForKey?.() ?? message.body);

class Context implements HandlerContext {
  readonly attempt: number;
  readonly #try: Try;
  readonly #steps: Steps;
  #idempotencyKey: string | undefined;
  #log: Logger | undefined;
  #message: ReceivedMessage | undefined;
  #once: Once | undefined;

  constructor(attempt: Try, steps: Steps) {
    this.attempt = attempt.delivery.history.attempt;
    this.#try = attempt;
    this.#steps = steps;
    this.#idempotencyKey = attempt.ownKey;
  }

  get idempotencyKey(): string {
    return (this.#idempotencyKey ??= defaultKeyOf(this.#try.delivery));
  }

  get signal(): AbortSignal {
    return logRetriesTo(this, this.#try.lease.signal);
  }

  get log(): Logger {
    return (this.#log ??= toLogger(this.#try.logger).child(logFields(this.#try.delivery)));
  }

  set log(logger: Logger) {
    this.#log = this.#try.ownLog = logger;
  }

  get message(): ReceivedMessage {
    return (this.#message ??= this.#try.delivery.view());
  }

  get once(): Once {
    return (this.#once ??= this.#steps.onceFor(this, this.#try));
  }
}

// Shared between contexts: an object literal would make five new ones for every message.
const GETTERS = Object.entries(Object.getOwnPropertyDescriptors(Context.prototype))
  .filter(([, { get }]) => get)
  .map(([name, { get, set }]) => ({ name, descriptor: { get, set, enumerable: true } }));

/** Each part is made when first read. They are own getters, so that spreading the context keeps them. */
export function contextFor(attempt: Try, steps: Steps): HandlerContext {
  const context = new Context(attempt, steps);
  for (const { name, descriptor } of GETTERS) Object.defineProperty(context, name, descriptor);
  return context;
}
