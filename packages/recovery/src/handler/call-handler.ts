import { ensureOk, isResponse } from '@holdfast/classification';
import type { LoggerOption, UnrepeatableCalls } from '@holdfast/core';

import { readBody, readWith } from '../body/read';
import { validate } from '../body/schema';
import type { Lease } from '../lease/lease';
import type { Steps } from '../once/steps';
import type { Delivery } from '../ports';
import { contextFor } from './context';
import { isTurnOverlong, yieldTurn } from './event-loop';
import type { HandlerContext, HandlerOptions } from './handler';

/** One try at a message. `extra` is added to the handler's context. */
export interface Try<Extra = unknown> {
  readonly delivery: Delivery;
  readonly lease: Lease;
  readonly logger?: LoggerOption;
  readonly extra?: Extra;
  /** What the `idempotencyKey` option gave, once the try has got that far. */
  ownKey?: string;
}

/** Reads the body and calls the handler once. It rejects for anything but a success. */
export async function callHandler<Body, Extra>(
  options: HandlerOptions<Body, Extra>,
  attempt: Try<Extra>,
  steps: Steps,
  calls: UnrepeatableCalls | undefined,
): Promise<unknown> {
  const { delivery, lease, logger, extra } = attempt;
  const { handler, schema, idempotencyKey, body: format = 'json' } = options;
  lease.throwIfEnded();
  const parsed =
    typeof format === 'function'
      ? await lease.waitFor(readWith(format, delivery.view()))
      : readBody(delivery, format);
  const body = schema ? await lease.waitFor(validate(schema, parsed)) : (parsed as Body);
  while (isTurnOverlong()) await yieldTurn();
  lease.throwIfEnded();
  if (idempotencyKey) attempt.ownKey = idempotencyKey(body, delivery.view());
  const basics = contextFor(delivery, lease, logger, steps, attempt.ownKey);
  const context = Object.assign(basics, extra) as HandlerContext & Extra;
  const result = await lease.waitFor(
    calls ? calls.run(handler.bind(undefined, body, context)) : handler(body, context),
  );
  // A handler that was told to stop may have returned with its work half done.
  lease.throwIfEnded();
  // fetch resolves on an error status, which must not pass for a success.
  return isResponse(result) ? ensureOk(result) : result;
}
