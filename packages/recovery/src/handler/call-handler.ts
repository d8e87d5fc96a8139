import { ensureOk, isResponse } from '@holdfast/classification';
import type { Logger } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import type { Delivery } from '../ports';
import { readBody, validate } from './body';
import { contextFor } from './context';
import { isTurnOverlong, yieldTurn } from './event-loop';
import type { HandlerContext, HandlerOptions } from './handler';

/** One try at a message. `extra` is added to the handler's context. */
export interface Try<Extra = unknown> {
  readonly delivery: Delivery;
  readonly lease: Lease;
  readonly logger?: Logger;
  readonly extra?: Extra;
}

/** Reads the body and calls the handler once. It rejects for anything but a success. */
export async function callHandler<Body, Extra>(
  options: HandlerOptions<Body, Extra>,
  { delivery, lease, logger, extra }: Try<Extra>,
): Promise<unknown> {
  const { handler, schema, idempotencyKey, body: format = 'json' } = options;
  lease.throwIfEnded();
  const parsed = readBody(delivery.body, format);
  const body = schema ? await lease.waitFor(validate(schema, parsed)) : (parsed as Body);
  while (isTurnOverlong()) await yieldTurn();
  lease.throwIfEnded();
  const context = contextFor(delivery, lease, logger, idempotencyKey?.(body, delivery.view()));
  const result = await lease.waitFor(
    handler(body, Object.assign(context, extra) as HandlerContext & Extra),
  );
  // A handler that was told to stop may have returned with its work half done.
  lease.throwIfEnded();
  // fetch resolves on an error status, which must not pass for a success.
  return isResponse(result) ? ensureOk(result) : result;
}
