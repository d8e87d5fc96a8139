import type { Classifier } from '@holdfast/classification';
import { is, type Logger, type LoggerOption, type Rules } from '@holdfast/core';

import type { BodyFormat } from '../body/read';
import type { Schema } from '../body/schema';
import type { RetryOptions } from '../decision/settings';
import type { Inbox, Once } from '../once/inbox';

/** A message as its sender wrote it. */
export interface ReceivedMessage {
  /** The id that it was first sent with, whatever id this copy has. */
  messageId: string;
  /** The exact bytes. */
  body: Buffer;
  /** The sender's properties, without holdfast's. */
  applicationProperties: Record<string, unknown>;
  contentType?: string;
  contentEncoding?: string;
  correlationId?: string | number | Buffer;
  subject?: string;
  to?: string;
  replyTo?: string;
  replyToSessionId?: string;
  sessionId?: string;
  partitionKey?: string;
  /** When the original was enqueued. */
  enqueuedTimeUtc: Date;
  /** When the original expires, if it does. */
  expiresAtUtc?: Date;
}

/** How the body reaches the handler: in a format, or as a function decodes it. */
export type BodyOption = BodyFormat | ((bytes: Buffer, message: ReceivedMessage) => unknown);

/** A handler's second argument. */
export interface HandlerContext {
  /** From 1. Parking does not raise it. */
  readonly attempt: number;
  /**
   * Pass it to whatever must happen only once. It is the same across retries, parking and replay.
   */
  readonly idempotencyKey: string;
  /** Aborts on shutdown, when the lock is lost, or before the function's time runs out. */
  readonly signal: AbortSignal;
  /** Bound to the message and correlation ids. Set it to a child of itself to add fields, also to holdfast's line. */
  log: Logger;
  readonly message: ReceivedMessage;
  /** Runs a named step unless it has finished for this message before, and gives its stored result. */
  readonly once: Once;
}

/** Handles one message: return to complete it, throw to have it recovered. */
export type Handler<Body, Extra = unknown> = (
  body: Body,
  context: HandlerContext & Extra,
) => unknown;

/** One layer around a handler. `next()` runs the layers inside it and the handler, and rejects if they fail. */
export type Middleware<Body, Extra = unknown> = (
  body: Body,
  context: HandlerContext & Extra,
  next: () => Promise<void>,
) => unknown;

/** A message that is about to be dead-lettered. */
export interface DeadLetterEvent<Body> {
  /** One of holdfast's reasons, or that of a `PermanentError`. */
  reason: string;
  /** What the handler threw, or else an error that says why it did not run. */
  error: unknown;
  /** Absent if it cannot be read. */
  body?: Body;
  message: ReceivedMessage;
  attempt: number;
}

/** The options that every worker and trigger shares. */
export interface HandlerOptions<Body, Extra = unknown> {
  handler: Handler<Body, Extra>;
  /** Layers around the handler, the first outermost. */
  use?: readonly Middleware<Body, Extra>[];
  /** Runs before a message is dead-lettered, at least once. Its failure or slowness stops nothing. */
  onDeadLetter?: (event: DeadLetterEvent<Body>) => unknown;
  retry?: RetryOptions;
  /** Default `'json'`. A function gets the bytes as they were sent, and if it throws, the message is dead-lettered. */
  body?: BodyOption;
  /** A body that fails it is dead-lettered; the handler gets the schema's output. */
  schema?: Schema<Body>;
  /** Default: a hash of the source, the first message id and the body's bytes. */
  idempotencyKey?: (body: Body, message: ReceivedMessage) => string;
  /** Where `once` remembers steps. In Functions the default is a table in `AzureWebJobsStorage`. */
  inbox?: Inbox;
  classify?: Classifier;
  /** Default: pino on standard output. */
  logger?: LoggerOption;
}

const hasValidate = (value: unknown): boolean =>
  typeof (value as Partial<Schema<unknown>> | null)?.['~standard']?.validate === 'function';

export const handlerRules: Rules<HandlerOptions<never>> = {
  handler: is.required(is.function),
  use: is.rule(
    'a list of functions',
    (value) => Array.isArray(value) && Array.from(value).every(is.function.accepts),
  ),
  onDeadLetter: is.function,
  retry: is.object,
  body: is.either(is.oneOf('json', 'text', 'bytes'), is.function),
  schema: is.rule('a Standard Schema, such as one from zod or valibot', hasValidate),
  idempotencyKey: is.function,
  inbox: is.withMethods('an inbox from holdfast/inbox', 'once', 'run'),
  classify: is.function,
  logger: is.logger,
};
