import type { AttemptContext, Scope } from './scope';

/** The user's function. */
export type Call = (context: AttemptContext) => unknown;

/** The rest of a pipeline, from some policy inward. It never throws, and its scope is not aborted. */
export type Step = (call: Call, scope: Scope, attempt: number | undefined) => Promise<unknown>;

/** The innermost step. */
export const invoke: Step = (call, scope, attempt) => {
  try {
    return Promise.resolve(call(scope.contextFor(attempt)));
  } catch (error) {
    return Promise.reject(error);
  }
};

/** For wherever the scope may have aborted since anyone looked: at the start, and after a wait. */
export function unlessAborted(step: Step): Step {
  return (call, scope, attempt) =>
    scope.aborted ? Promise.reject(scope.reason) : step(call, scope, attempt);
}

const resolved = Promise.resolve();

/**
 * Rejects one microtask from now. By then the caller is listening, which spares Node the costly
 * bookkeeping for an unhandled rejection.
 */
export function refuse(error: Error): Promise<never> {
  return new Promise((_, reject) => void resolved.then(() => reject(error)));
}
