import { throwIfFailure } from '@holdfast/classification';
import { HoldfastError, log } from '@holdfast/core';

import type { Handler, HandlerContext, Middleware } from './handler';

const TOO_LATE =
  'A middleware called next() after its message was done, so the handler did not run';

/** One run of a handler and its layers. */
interface Chain {
  readonly steps: Pick<Step, 'failure' | 'isCaught'>[];
  running: number;
  onEnd(): void;
}

/**
 * A layer or the handler at work, and what `next()` returns. It is not a plain promise, which could
 * not tell a failure that a layer caught from one that it never saw.
 */
class Step<Result = void> implements Promise<Result> {
  declare readonly [Symbol.toStringTag]: string;
  isCaught = false;
  hasEnded = false;
  failure: { error: unknown } | undefined;
  private readonly work: Promise<Result>;

  /** `owner` is the layer that started it. */
  constructor(
    private readonly chain: Chain,
    private readonly owner: Step | undefined,
    run: (step: Step<Result>) => unknown,
    finish: (value: unknown) => Result,
  ) {
    chain.steps.push(this);
    chain.running++;
    const fail = (error: unknown): never => {
      this.failure = { error };
      // Work that outlasts its layer, as after a race, has nobody to deal with its failure.
      if (owner?.hasEnded) this.isCaught = false;
      // The chain reports it if nobody else does.
      this.work.catch(() => {});
      this.end();
      throw error;
    };
    this.work = promiseOf(run, this).then((value) => {
      let result: Result;
      try {
        result = finish(value);
      } catch (error) {
        return fail(error);
      }
      this.end();
      return result;
    }, fail);
  }

  then<Value = Result, Recovered = never>(
    onValue?: ((value: Result) => Value | PromiseLike<Value>) | null,
    onError?: ((error: unknown) => Recovered | PromiseLike<Recovered>) | null,
  ): Promise<Value | Recovered> {
    this.isCaught = true;
    return onError ? this.work.then(onValue, onError) : this.passOn(this.work.then(onValue));
  }

  catch<Value>(onError: (error: unknown) => Value | PromiseLike<Value>): Promise<Result | Value> {
    return this.then(undefined, onError);
  }

  finally(onEnd: () => void): Promise<Result> {
    this.isCaught = true;
    return this.passOn(this.work.finally(onEnd));
  }

  /** A promise that takes over this one's failure must be watched in its turn. */
  private passOn<Value>(derived: Promise<Value>): Step<Value> {
    return new Step(
      this.chain,
      this.owner,
      () => derived,
      (value) => value as Value,
    );
  }

  private end(): void {
    this.hasEnded = true;
    if (--this.chain.running === 0) this.chain.onEnd();
  }
}

const checkResult = (value: unknown): void => void throwIfFailure(value);

function promiseOf<Given>(run: (given: Given) => unknown, given: Given): Promise<unknown> {
  try {
    return Promise.resolve(run(given));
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
      function start(index: number, owner?: Step): Step {
        const layer = layers[index];
        if (owner && chain.running === 0)
          return new Step(chain, owner, () => refuseLate(context), checkResult);
        if (layer) {
          const run = (step: Step): unknown => layer(body, context, () => start(index + 1, step));
          return new Step(chain, owner, run, checkResult);
        }
        const keep = (value: unknown): void => void (result = throwIfFailure(value));
        return new Step(chain, owner, () => handler(body, context), keep);
      }
      start(0);
    });
}

function refuseLate(context: HandlerContext): never {
  log(context.log, 'error', {}, TOO_LATE);
  throw new HoldfastError(TOO_LATE);
}
