import { hadNoEffect, hasInChain, OutcomeUnknownError, type Judge } from '@holdfast/classification';
import {
  areUnrepeatableCallsExpected,
  currentUnrepeatableCalls,
  runUnrepeatable,
  UnrepeatableCalls,
  type Call,
  type Scope,
  type Step,
  type Subscription,
} from '@holdfast/core';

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

/** Reports the call to the retries and the handler around it, and lets no policy inside repeat it. */
export function counted(step: Step, judge: Judge): Step {
  return (call, scope, attempt) => {
    const calls = currentUnrepeatableCalls();
    let mayHaveTakenEffect = false;
    let failure: unknown;

    function failed(error: unknown): void {
      failure = error;
      mayHaveTakenEffect = !hadNoEffect(error, judge.verdictOn(error, scope));
      if (!mayHaveTakenEffect) calls?.resolve(false);
    }

    const countedCall: Call = async (context) => {
      if (mayHaveTakenEffect) throw unknownOutcome(failure, scope);
      calls?.start();
      mayHaveTakenEffect = true;
      try {
        const value = await runUnrepeatable(() => call(context));
        const error = judge.failureIn(value);
        if (error) failed(error);
        else calls?.resolve(true);
        return value;
      } catch (error) {
        failed(error);
        throw error;
      }
    };
    return step(countedCall, scope, attempt);
  };
}

/** For a retry that may repeat its call: a try that leaves an unrepeatable call unresolved is the last. */
export function mindingUnrepeatableCalls(step: Step): Step {
  return (call, scope, attempt) => {
    if (!areUnrepeatableCallsExpected()) return step(call, scope, attempt);
    const calls = new UnrepeatableCalls();
    return step((context) => calls.run(() => call(context)), scope, attempt).catch(
      (error: unknown) => {
        calls.giveUp();
        throw calls.unresolved > 0 && !isOutcomeUnknown(error)
          ? unknownOutcome(error, scope)
          : error;
      },
    );
  };
}
