import { failOnErrorResponse } from '@holdfast/classification';
import { HoldfastError, log } from '@holdfast/core';

import type { Handler, HandlerContext, Middleware } from './handler';

const TOO_LATE = 'A layer called next() after its message was done, so the handler did not run';

/** One run of a handler and its layers. */
interface Chain {
  readonly steps: Step[];
  running: number;
  onEnd(): void;
}

/**
 * A layer or the handler at work, and what `next()` returns. It is not a plain promise, which could
 * not tell a failure that a layer caught from one that it never saw.
 */
class Step implements Promise<void> {
  declare readonly [Symbol.toStringTag]: string;
  isCaught = false;
  hasEnded = false;
  failure: { error: unknown } | undefined;
  private readonly work: Promise<void>;

  constructor(
    private readonly chain: Chain,
    run: () => unknown,
    onResult?: (result: unknown) => void,
  ) {
    chain.steps.push(this);
    chain.running++;
    const fail = (error: unknown): never => {
      this.failure = { error };
      // The chain reports it if nobody else does.
      this.work.catch(() => {});
      this.end();
      throw error;
    };
    this.work = promiseOf(run).then((result) => {
      try {
        failOnErrorResponse(result);
      } catch (error) {
        fail(error);
      }
      onResult?.(result);
      this.end();
    }, fail);
  }

  then<Value = void, Recovered = never>(
    onValue?: ((value: void) => Value | PromiseLike<Value>) | null,
    onError?: ((error: unknown) => Recovered | PromiseLike<Recovered>) | null,
  ): Promise<Value | Recovered> {
    this.isCaught ||= Boolean(onError);
    return this.work.then(onValue, onError);
  }

  catch<Value>(onError: (error: unknown) => Value | PromiseLike<Value>): Promise<void | Value> {
    return this.then(undefined, onError);
  }

  finally(onEnd: () => void): Promise<void> {
    return this.work.finally(onEnd);
  }

  private end(): void {
    const { chain } = this;
    this.hasEnded = true;
    if (--chain.running === 0) chain.onEnd();
    // Work that outlasts the outermost layer, as after a race, has nobody to deal with its failure.
    else if (this === chain.steps[0])
      for (const step of chain.steps) step.isCaught &&= step.hasEnded;
  }
}

function promiseOf(run: () => unknown): Promise<unknown> {
  try {
    return Promise.resolve(run());
  } catch (error) {
    return Promise.reject(error);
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
  return (body, context) =>
    new Promise((resolve, reject) => {
      let result: unknown;
      const chain: Chain = {
        steps: [],
        running: 0,
        onEnd() {
          const uncaught = chain.steps.find(({ failure, isCaught }) => failure && !isCaught);
          if (uncaught) reject(uncaught.failure?.error);
          else resolve(result);
        },
      };
      function start(index: number): Step {
        const layer = layers[index];
        if (index > 0 && chain.running === 0) return new Step(chain, () => refuseLate(context));
        if (layer) return new Step(chain, () => layer(body, context, () => start(index + 1)));
        return new Step(
          chain,
          () => handler(body, context),
          (value) => (result = value),
        );
      }
      start(0);
    });
}

function refuseLate(context: HandlerContext): never {
  log(context.log, 'error', {}, TOO_LATE);
  throw new HoldfastError(TOO_LATE);
}
