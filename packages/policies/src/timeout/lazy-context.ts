import type { AttemptContext, Scope } from '@holdfast/core';

/**
 * A context that makes its signal only if the call reads it. A getter on the prototype would be
 * lost by `{ ...context }`, and defining one on each object is several times slower than a proxy.
 */
export class LazyContext {
  readonly signal: unknown;
  declare readonly attempt?: number;
  readonly #scope: Scope;

  private constructor(scope: Scope, attempt: number | undefined) {
    this.#scope = scope;
    if (attempt !== undefined) this.attempt = attempt;
  }

  private static readonly handler: ProxyHandler<LazyContext> = {
    get: (target, key) => (key === 'signal' ? target.#scope.signal : Reflect.get(target, key)),
  };

  static of(scope: Scope, attempt: number | undefined): AttemptContext {
    return new Proxy(new LazyContext(scope, attempt), LazyContext.handler) as AttemptContext;
  }
}
