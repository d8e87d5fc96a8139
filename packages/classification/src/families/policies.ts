import type { Family } from '../family';

/** Errors of our own policies and of cockatiel's, which carry the same markers. */
export const policyErrors: Family = {
  keyOf(error) {
    if (error.isIsolatedCircuitError === true) return 'CircuitIsolated';
    if (error.isBrokenCircuitError === true) return 'CircuitOpen';
    if (error.isBulkheadRejectedError === true) return 'BulkheadFull';
    if (error.isRateLimitedError === true) return 'RateLimited';
    if (error.isRetryLater === true) return 'RetryLater';
    if (error.isStepBlockedError === true) return 'StepBlocked';
    if (error.isHedgeRefusedError === true) return 'HedgeRefused';
    // A timeout may carry cockatiel's marker as well.
    return error.isTaskCancelledError === true && error.name !== 'TimeoutError' && 'TaskCancelled';
  },
  rules: {
    blocked: [
      'CircuitIsolated',
      'CircuitOpen',
      'BulkheadFull',
      'RateLimited',
      'StepBlocked',
      'RetryLater',
    ],
    misconfigured: ['HedgeRefused'],
    cancelled: ['TaskCancelled'],
  },
  strength: 'stated',
};

/** No wrapper can overrule it, since trying again could charge a card twice. */
export const unknownOutcome: Family = {
  keyOf: (error) => error.isOutcomeUnknownError === true && 'OutcomeUnknown',
  rules: { fatal: ['OutcomeUnknown'] },
  strength: 'final',
};
