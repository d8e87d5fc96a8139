import { throwIfFailure } from '@holdfast/classification';
import type { UnrepeatableCalls } from '@holdfast/core';

import { readBody, readWith } from '../body/read';
import { validate } from '../body/schema';
import type { Steps } from '../once/steps';
import { contextFor } from './context';
import { isTurnOverlong, yieldTurn } from './event-loop';
import type { HandlerOptions } from './handler';
import type { Try } from './try';

/** The body as a handler gets it. With a schema or a function to read it, it is a promise. */
export function bodyFor<Body>(
  { schema, body: format = 'json' }: Pick<HandlerOptions<Body>, 'schema' | 'body'>,
  { delivery }: Try,
): Body | Promise<Body> {
  const checked = (parsed: unknown): Body | Promise<Body> =>
    schema ? validate(schema, parsed) : (parsed as Body);
  return typeof format === 'function'
    ? readWith(format, delivery.view()).then(checked)
    : checked(readBody(delivery, format));
}

/** Reads the body and calls the handler once. It rejects for anything but a success. */
export async function callHandler<Body, Extra>(
  options: HandlerOptions<Body, Extra>,
  attempt: Try<Extra>,
  steps: Steps,
  calls: UnrepeatableCalls | undefined,
): Promise<unknown> {
  const { delivery, lease } = attempt;
  const { handler, idempotencyKey } = options;
  lease.throwIfEnded();
  const reading = bodyFor(options, attempt);
  const body = reading instanceof Promise ? await lease.waitFor(reading) : reading;
  while (isTurnOverlong()) await yieldTurn();
  lease.throwIfEnded();
  if (idempotencyKey) attempt.ownKey = idempotencyKey(body, delivery.view());
  const context = contextFor(attempt, steps);
  const result = await lease.waitFor(
    calls ? calls.run(handler.bind(undefined, body, context)) : handler(body, context),
  );
  // A handler that was told to stop may have returned with its work half done.
  lease.throwIfEnded();
  const success = throwIfFailure(result);
  // The message will be completed, so an abort listener must not undo its work.
  lease.detachSignal();
  return success;
}
