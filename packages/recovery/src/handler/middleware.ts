import { failOnErrorResponse } from '@holdfast/classification';
import { HoldfastError, log } from '@holdfast/core';

import type { Handler, Middleware } from './handler';

const TOO_LATE = 'A layer called next() after its message was done, so the handler did not run';

/** What `next()` returns. A plain promise cannot tell a failure that a layer caught from one that it never saw. */
class Next implements Promise<void> {
  declare readonly [Symbol.toStringTag]: string;
  hasEnded = false;
  isCaught = false;
  failure: { error: unknown } | undefined;
  readonly ended: Promise<unknown>;

  constructor(private readonly work: Promise<void>) {
    this.ended = work.then(
      () => (this.hasEnded = true),
      (error: unknown) => {
        this.hasEnded = true;
        this.failure = { error };
      },
    );
  }

  readonly then: Promise<void>['then'] = (onValue, onError) => {
    this.isCaught ||= Boolean(onError);
    return this.work.then(onValue, onError);
  };

  catch<Value>(onError: (error: unknown) => Value | PromiseLike<Value>): Promise<void | Value> {
    return this.then(undefined, onError);
  }

  finally(onEnd: () => void): Promise<void> {
    return this.work.finally(onEnd);
  }
}

/**
 * The handler inside its layers, the first outermost. It ends only when all that they started has.
 * A failure stands unless a layer waited for it and caught it, and the result is the handler's own.
 */
export function withMiddleware<Body, Extra>(
  handler: Handler<Body, Extra>,
  layers: readonly Middleware<Body, Extra>[] = [],
): Handler<Body, Extra> {
  if (layers.length === 0) return handler;
  return async (body, context) => {
    const started: Next[] = [];
    let result: unknown;
    let isDone = false;

    async function runFrom(index: number): Promise<void> {
      const layer = layers[index];
      if (layer) failOnErrorResponse(await layer(body, context, () => start(index + 1)));
      else result = failOnErrorResponse(await handler(body, context));
    }

    function start(index: number): Next {
      if (isDone) log(context.log, 'error', {}, TOO_LATE);
      const next = new Next(isDone ? Promise.reject(new HoldfastError(TOO_LATE)) : runFrom(index));
      started.push(next);
      return next;
    }

    const outermost = start(0);
    await outermost.ended;
    // A layer that left work running, as after a race, cannot have dealt with its failure.
    for (const next of started) if (!next.hasEnded) next.isCaught = false;
    for (const next of started) if (!next.hasEnded) await next.ended;
    isDone = true;
    const uncaught = [outermost, ...started].find(({ failure, isCaught }) => failure && !isCaught);
    if (uncaught) throw uncaught.failure?.error;
    return result;
  };
}
