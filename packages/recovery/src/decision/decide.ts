import type { BreakerRecord } from '@holdfast/classification';

import type { Action, DeadLetter, DeadLetterReason, History, TryLater } from './action';
import type { Failure } from './failure';
import type { RecoverySettings } from './settings';

export interface Situation {
  failure: Failure;
  history: History;
  policy: RecoverySettings;
  /** Milliseconds since 1970. */
  now: number;
  /** A random number from 0 up to 1. */
  draw: number;
  /** False where every delivery spends an attempt, as in Storage Queues. */
  canPark?: boolean;
}

// A crash takes down every message in the process. Only one that is at the scene this often, at
// different moments, is taken for the cause, however few attempts it has left.
const CRASHES_TO_BLAME = 3;
const MIN_CRASH_DELAY_MS = 1_000;

const deadLetter = (reason: DeadLetterReason): DeadLetter => ({ action: 'dead-letter', reason });

/** Chooses what to do about a failed delivery. Pure: the same situation gives the same action. */
export function decide(situation: Situation): Action {
  const { failure } = situation;
  switch (failure.type) {
    case 'error':
      return afterError(situation, failure);
    case 'interrupted':
      if (failure.reason === 'deadline') return reschedule(situation);
      return { action: failure.reason === 'shutdown' ? 'abandon' : 'release' };
    case 'unreadable-body':
      return deadLetter('UnreadableBody');
    case 'wrong-retry-queue':
      return deadLetter('WrongRetryQueue');
    case 'expired':
      return deadLetter('MessageExpired');
    case 'no-verdict':
      return rescheduleAfterCrash(situation);
    case 'not-started':
      return park(situation, situation.now);
  }
}

function afterError(
  situation: Situation,
  { verdict, circuitOpenedAt, breaker }: Failure & { type: 'error' },
): Action {
  if (verdict.kind === 'permanent') {
    return deadLetter(verdict.reason === 'OutcomeUnknown' ? 'OutcomeUnknown' : 'PermanentError');
  }
  if (
    verdict.kind === 'blocked' ||
    circuitOpenedAt !== undefined ||
    isQuietOutage(situation, breaker)
  ) {
    return park(situation, circuitOpenedAt ?? situation.history.firstFailedAt ?? situation.now);
  }
  return reschedule(situation, verdict.retryAfterMs);
}

/**
 * A lone message fails too slowly, and on too many instances, to open a circuit. If its failures
 * would have been enough and nothing has succeeded since they began, its last attempt is not spent.
 */
function isQuietOutage({ history, policy, now }: Situation, breaker?: BreakerRecord): boolean {
  if (!breaker || history.attempt < Math.max(policy.maxAttempts, breaker.failureThreshold))
    return false;
  return breaker.lastSuccessAt < (history.firstFailedAt ?? now);
}

function reschedule(situation: Situation, retryAfterMs = 0): Action {
  const { history, policy, draw } = situation;
  if (history.attempt >= policy.maxAttempts) return deadLetter('RetriesExhausted');
  const backoffMs = policy.backoff.delayMs(history.attempt, history.previousDelayMs, draw);
  const next = { ...history, attempt: history.attempt + 1, previousDelayMs: backoffMs };
  return inTime(situation, {
    action: 'reschedule',
    delayMs: Math.max(backoffMs, retryAfterMs),
    next,
  });
}

// An outage is likely to last about as long again as it has lasted so far.
function park(situation: Situation, outageBeganAt: number): Action {
  if (situation.canPark === false) return reschedule(situation);
  const { history, policy, now, draw } = situation;
  const longestMs = Math.min(Math.max(now - outageBeganAt, policy.minParkMs), policy.maxParkMs);
  return inTime(situation, {
    action: 'park',
    delayMs: longestMs * (0.5 + draw / 2),
    next: history,
  });
}

function rescheduleAfterCrash(situation: Situation): Action {
  const { history, policy, draw } = situation;
  const crashes = (history.crashes ?? 0) + 1;
  if (history.attempt >= policy.maxAttempts && crashes >= CRASHES_TO_BLAME)
    return deadLetter('RetriesExhausted');
  const backoffMs = policy.backoff.delayMs(history.attempt, history.previousDelayMs, draw);
  const delayMs = Math.max(backoffMs, MIN_CRASH_DELAY_MS) * (0.5 + draw);
  const next = { ...history, attempt: history.attempt + 1, crashes };
  return inTime(situation, { action: 'reschedule', delayMs, next });
}

function inTime({ history, policy, now }: Situation, later: TryLater): Action {
  const delayMs = Math.ceil(later.delayMs);
  const firstFailedAt = history.firstFailedAt ?? now;
  if (now + delayMs > (history.expiresAt ?? Infinity)) return deadLetter('MessageExpired');
  if (now + delayMs > firstFailedAt + policy.maxAgeMs) return deadLetter('MaxAgeExceeded');
  return { action: later.action, delayMs, next: { ...later.next, firstFailedAt } };
}

/** Whether to run the handler again at once, before `decide` is asked. */
export function allowsQuickRetry(
  { failure, history, policy }: Pick<Situation, 'failure' | 'history' | 'policy'>,
  retriesMade: number,
): boolean {
  if (retriesMade >= policy.quickRetries || history.attempt > 1) return false;
  if (failure.type !== 'error' || failure.circuitOpenedAt !== undefined) return false;
  const { kind, retryAfterMs = 0 } = failure.verdict;
  return kind !== 'permanent' && kind !== 'blocked' && retryAfterMs <= policy.quickRetryDelayMs;
}
