import type { BreakerRecord, Verdict } from '@holdfast/classification';

import type { Action, DeadLetter, DeadLetterReason, History, TryLater } from './action';
import type { ErrorFailure, Failure } from './failure';
import type { RecoverySettings } from './settings';

export interface Situation {
  failure: Failure;
  history: History;
  settings: RecoverySettings;
  /** Milliseconds since 1970. */
  now: number;
  /** A random number from 0 up to 1. */
  draw: number;
  /** False where every delivery spends an attempt, as in Storage Queues. */
  canPark?: boolean;
}

// A crash takes down every message in the process, so blame one only after three crashes.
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
    case 'suspected-crash':
      return rescheduleAfterCrash(situation);
    case 'not-started':
      return park(situation, situation.now);
  }
}

/** The reason for dead-lettering a message whose error rules out another try. */
export function deadLetterReasonOf({ reason }: Verdict): DeadLetterReason {
  return reason === 'OutcomeUnknown' ? 'OutcomeUnknown' : 'PermanentError';
}

function afterError(situation: Situation, { verdict, circuit, breaker }: ErrorFailure): Action {
  if (verdict.kind === 'permanent') return deadLetter(deadLetterReasonOf(verdict));
  const isBlocked = verdict.kind === 'blocked';
  if (!isBlocked && !circuit && !isQuietOutage(situation, breaker))
    return reschedule(situation, verdict.retryAfterMs);
  const beganAt = circuit?.openedAt ?? situation.history.firstFailedAt ?? situation.now;
  // A refusal's wait is only the time until the next probe.
  return park(situation, beganAt, isBlocked ? 0 : verdict.retryAfterMs, circuit?.name);
}

/**
 * A lone message fails too slowly, and on too many instances, to open a circuit. If its failures
 * would have been enough and nothing has succeeded since they began, its last attempt is not spent.
 */
function isQuietOutage({ history, settings, now }: Situation, breaker?: BreakerRecord): boolean {
  if (!breaker || history.attempt < Math.max(settings.maxAttempts, breaker.failureThreshold))
    return false;
  return breaker.lastSuccessAt < (history.firstFailedAt ?? now);
}

function reschedule(situation: Situation, retryAfterMs = 0): Action {
  const { history, settings, draw } = situation;
  if (history.attempt >= settings.maxAttempts) return deadLetter('RetriesExhausted');
  const backoffMs = settings.backoff.delayMs(history.attempt, history.previousDelayMs, draw);
  const next = { ...history, attempt: history.attempt + 1, previousDelayMs: backoffMs };
  return inTime(situation, {
    action: 'reschedule',
    delayMs: Math.max(backoffMs, retryAfterMs),
    next,
  });
}

// An outage is likely to last about as long again as it has lasted so far.
function park(
  situation: Situation,
  outageBeganAt: number,
  retryAfterMs = 0,
  circuit?: string,
): Action {
  if (situation.canPark === false) return reschedule(situation, retryAfterMs);
  const { history, settings, now, draw } = situation;
  const longestMs = Math.min(Math.max(now - outageBeganAt, settings.minParkMs), settings.maxParkMs);
  return inTime(situation, {
    action: 'park',
    delayMs: Math.max(longestMs * (0.5 + draw / 2), retryAfterMs),
    next: history,
    ...(circuit && { circuit }),
  });
}

function rescheduleAfterCrash(situation: Situation): Action {
  const { history, settings, draw } = situation;
  const crashes = (history.crashes ?? 0) + 1;
  if (history.attempt >= settings.maxAttempts && crashes >= CRASHES_TO_BLAME)
    return deadLetter('RetriesExhausted');
  const backoffMs = settings.backoff.delayMs(history.attempt, history.previousDelayMs, draw);
  const delayMs = Math.max(backoffMs, MIN_CRASH_DELAY_MS) * (0.5 + draw);
  const next = { ...history, attempt: history.attempt + 1, crashes };
  return inTime(situation, { action: 'reschedule', delayMs, next });
}

function inTime({ history, settings, now }: Situation, later: TryLater): Action {
  const delayMs = Math.ceil(later.delayMs);
  const firstFailedAt = history.firstFailedAt ?? now;
  if (now + delayMs > (history.expiresAt ?? Infinity)) return deadLetter('MessageExpired');
  if (now + delayMs > firstFailedAt + settings.maxAgeMs) return deadLetter('MaxAgeExceeded');
  return { ...later, delayMs, next: { ...later.next, firstFailedAt } };
}

/** Whether to run the handler again at once, before `decide` is asked. */
export function allowsQuickRetry(
  { failure, history, settings }: Pick<Situation, 'failure' | 'history' | 'settings'>,
  retriesMade: number,
): boolean {
  if (retriesMade >= settings.quickRetries || history.attempt > 1) return false;
  if (failure.type !== 'error' || failure.circuit) return false;
  const { kind, retryAfterMs = 0 } = failure.verdict;
  return kind !== 'permanent' && kind !== 'blocked' && retryAfterMs <= settings.quickRetryDelayMs;
}
