import {
  breakerNotes,
  declaredReasonOf,
  isRateLimited,
  isRetryLater,
  verdictOf,
  type BreakerNotes,
  type Classifier,
  type Verdict,
} from '@holdfast/classification';

/** Why a handler was told to stop. */
export type InterruptionReason = 'shutdown' | 'lock-lost' | 'deadline';

/** Why a handler must not run. */
export interface Refusal {
  type:
    | 'wrong-retry-queue'
    | 'expired'
    // The message keeps coming back unsettled, so it may be what kills the process.
    | 'suspected-crash'
    // It came back unsettled after a call that must not be repeated.
    | 'would-repeat'
    // There was no time left to start the handler.
    | 'not-started';
}

/** The handler threw. */
export interface ErrorFailure extends BreakerNotes {
  type: 'error';
  verdict: Verdict;
  /** The dead-letter reason that the error gives. */
  reason?: string;
}

/** The handler asked to be run again later. */
export interface RetryRequest {
  type: 'retry-later';
  afterMs: number;
}

/** A rate limit of the app's own refused one of the handler's calls. */
export interface RateLimited {
  type: 'rate-limited';
  retryAfterMs: number;
  /** How much longer the limiter needs for the messages that were parked before this one. */
  backlogMs?: number;
}

/** Why a delivery did not succeed, as plain data. */
export type Failure =
  | ErrorFailure
  | RetryRequest
  | RateLimited
  | { type: 'interrupted'; reason: InterruptionReason }
  | Refusal
  | { type: 'unreadable-body' };

/** The failure that an error amounts to. `since` is the `latestNote()` from before the handler ran. */
export function failureOf(
  error: unknown,
  classifier: Classifier,
  since = 0,
): ErrorFailure | RetryRequest | RateLimited {
  const verdict = verdictOf(classifier, error, false);
  if (isRetryLater(verdict)) return { type: 'retry-later', afterMs: verdict.retryAfterMs ?? 0 };
  if (isRateLimited(verdict))
    return { type: 'rate-limited', retryAfterMs: verdict.retryAfterMs ?? 0 };
  const reason = isCertain(verdict) ? declaredReasonOf(error) : undefined;
  return { type: 'error', verdict, reason, ...breakerNotes(error, since) };
}

/** Whether the error alone shows that no later try can work. */
export const isCertain = ({ kind, presumed }: Verdict): boolean =>
  kind === 'permanent' && !presumed;

/** Whether the handler is to slow down for it. One key's throttling must not slow the other keys. */
export const throttlesHandler = (failure: Failure): boolean =>
  failure.type === 'error' && failure.verdict.kind === 'throttled' && !failure.isOfOneKey;
