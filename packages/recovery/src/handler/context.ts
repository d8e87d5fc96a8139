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
  message: Pick<Delivery, 'source' | 'messageId' | 'body' | 'bodyForKey' | 'beforeEdit'>,
): string =>
  message.beforeEdit?.key ??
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

const LAZY_PARTS = Object.keys(Object.getOwnPropertyDescriptors(Context.prototype)).filter(
  (name) => name !== 'constructor',
);

// Shows the getters as the context's own, so that spreading it keeps them. Defining them on each
// context would cost more than the rest of a handler's call.
const AS_OWN_PARTS: ProxyHandler<Context> = {
  get: (context, name) => context[name as keyof Context],
  set: (context, name, value) => Reflect.set(context, name, value),
  ownKeys: (context) => [...new Set([...Reflect.ownKeys(context), ...LAZY_PARTS])],
  getOwnPropertyDescriptor: (context, name) =>
    Reflect.getOwnPropertyDescriptor(context, name) ??
    (LAZY_PARTS.includes(name as string)
      ? { get: () => context[name as keyof Context], enumerable: true, configurable: true }
      : undefined),
};

/** Each part is made when first read. */
export function contextFor<Extra>(attempt: Try<Extra>, steps: Steps): HandlerContext & Extra {
  const context = Object.assign(new Context(attempt, steps), attempt.extra);
  return new Proxy(context, AS_OWN_PARTS) as typeof context;
}
