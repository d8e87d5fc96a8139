import {
  breakerRecord,
  circuitOpenedAt,
  verdictOf,
  type BreakerRecord,
  type Classifier,
  type Verdict,
} from '@holdfast/classification';

/** Why a handler was told to stop. */
export type InterruptionReason = 'shutdown' | 'lock-lost' | 'deadline';

/** Why a delivery did not succeed, as plain data. */
export type Failure =
  | { type: 'error'; verdict: Verdict; circuitOpenedAt?: number; breaker?: BreakerRecord }
  | { type: 'interrupted'; reason: InterruptionReason }
  | { type: 'unreadable-body' }
  | { type: 'wrong-retry-queue' }
  | { type: 'expired' }
  // The message keeps coming back unsettled, so it may be what kills the process.
  | { type: 'no-verdict' }
  // There was no time left to start the handler.
  | { type: 'not-started' };

/** The failure that a handler's error amounts to. */
export function failureOf(error: unknown, classifier: Classifier): Failure & { type: 'error' } {
  return {
    type: 'error',
    verdict: verdictOf(classifier, error, false),
    circuitOpenedAt: circuitOpenedAt(error),
    breaker: breakerRecord(error),
  };
}
