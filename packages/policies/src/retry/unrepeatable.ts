import { hasInChain, OutcomeUnknownError } from '@holdfast/classification';
import type { Call, Scope, Step, Subscription } from '@holdfast/core';

import { release } from '../release';

export const isOutcomeUnknown = (error: unknown): boolean =>
  hasInChain(error, 'isOutcomeUnknownError', true);

/** The error for a call that may have taken effect. The scopes around the call are told of it. */
export function unknownOutcome(cause: unknown, scope: Scope): OutcomeUnknownError {
  const error = new OutcomeUnknownError(undefined, { cause });
  scope.noteUnknownOutcome(error);
  return error;
}

/** Rejects with `OutcomeUnknownError` as soon as an abort finds the call under way. */
export function unrepeatable(step: Step): Step {
  return (call, scope, attempt) => {
    if (!scope.canAbort) return step(call, scope, attempt);
    return new Promise((resolve, reject) => {
      let watching: Subscription | undefined;
      // Not before the call starts: one that still waits for a bulkhead has had no effect.
      const watched: Call = (context) => {
        watching ??= scope.watch(() => {
          watching?.dispose();
          reject(unknownOutcome(scope.reason, scope));
        });
        return call(context);
      };
      const settleWith = (settle: (outcome: unknown) => void) => (outcome: unknown) => {
        watching?.dispose();
        if (watching && scope.aborted) release(outcome);
        settle(outcome);
      };
      step(watched, scope, attempt).then(settleWith(resolve), settleWith(reject));
    });
  };
}
