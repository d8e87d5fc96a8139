import type { Verdict } from '@holdfast/classification';

import type { Action, DeadLetter, DeadLetterReason, History, TryLater } from './action';
import { hasSucceededSince, isAtFault } from './blame';
import { isCertain, type ErrorFailure, type Failure } from './failure';
import { limitedDelayMs, parkingDelayMs, type ParkingSituation } from './parking';

/** Times are milliseconds since 1970, and `draw` is a random number from 0 up to 1. */
export interface Situation extends ParkingSituation {
  failure: Failure;
}

// A crash takes down every message in the process, so blame one only after three crashes.
const CRASHES_TO_BLAME = 3;
const MIN_CRASH_DELAY_MS = 1_000;
// Attempts that are used up sooner than this were set to be, and are not meant to outlast an outage.
const SHORTEST_QUIET_OUTAGE_MS = 30 * 60_000;

const OUT_OF_TIME: ErrorFailure = {
  type: 'error',
  verdict: { kind: 'transient', reason: 'Timeout', mayHaveSucceeded: true },
};

const deadLetter = (reason: DeadLetterReason): DeadLetter => ({ action: 'dead-letter', reason });

// Not by spreading, since V8 is slow to add to an object that was made so.
const changed = (history: History, changes: Partial<History>): History =>
  Object.assign({}, history, changes);

/** The reason for dead-lettering a message whose error rules out another try. */
export function deadLetterReasonOf({ reason }: Verdict, declared = 'PermanentError'): string {
  return reason === 'OutcomeUnknown' ? 'OutcomeUnknown' : declared;
}

/** Chooses what to do about a failed delivery. Pure: the same situation gives the same action. */
export function decide(situation: Situation): Action {
  const { failure } = situation;
  switch (failure.type) {
    case 'error':
      return afterError(situation, failure);
    case 'retry-later':
      return inTime(situation, {
        action: 'park',
        delayMs: failure.afterMs,
        next: situation.history,
      });
    case 'rate-limited':
      return inTime(situation, {
        action: 'park',
        delayMs: limitedDelayMs(situation, failure),
        next: situation.history,
      });
    case 'interrupted':
      if (failure.reason === 'deadline') return afterError(situation, OUT_OF_TIME);
      return { action: failure.reason === 'shutdown' ? 'abandon' : 'release' };
    case 'unreadable-body':
      return deadLetter('UnreadableBody');
    case 'wrong-retry-queue':
      return deadLetter('WrongRetryQueue');
    case 'expired':
      return deadLetter('MessageExpired');
    case 'would-repeat':
      return deadLetter('OutcomeUnknown');
    case 'suspected-crash':
      return rescheduleAfterCrash(situation);
    case 'not-started':
      return parkBlocked(situation);
  }
}

function afterError(situation: Situation, failure: ErrorFailure): Action {
  const { history, evidence } = situation;
  const { verdict, circuit } = failure;
  if (isCertain(verdict))
    return { action: 'dead-letter', reason: deadLetterReasonOf(verdict, failure.reason) };
  // A refusal's own wait is only the time until the next probe.
  if (verdict.kind === 'blocked') return parkBlocked(situation, circuit);
  if (circuit || isQuietOutage(situation, failure))
    return parkBlocked(situation, circuit, verdict.retryAfterMs);
  if (evidence && !isAtFault(verdict, history, evidence)) return parkInOutage(situation, verdict);
  if (verdict.kind === 'permanent' && !evidence?.wasMisled) return deadLetter('PermanentError');
  return reschedule(situation, verdict);
}

/** A lone message has no others to be compared with. Its last attempt is not spent while nothing succeeds. */
function isQuietOutage(situation: Situation, { verdict, breaker }: ErrorFailure): boolean {
  const { history, settings, evidence, now } = situation;
  const { attempt, firstFailedAt = now } = history;
  if (attempt < settings.maxAttempts || verdict.kind === 'permanent') return false;
  // A breaker knows of its one dependency, which may be down while other messages succeed.
  if (breaker && attempt >= breaker.failureThreshold && breaker.lastSuccessAt < firstFailedAt)
    return true;
  // These two are how one bad message usually fails.
  if (!evidence || verdict.kind === 'unknown' || verdict.reason === 'HTTP 500') return false;
  return now - firstFailedAt >= SHORTEST_QUIET_OUTAGE_MS && !hasSucceededSince(history, evidence);
}

function backoffMs({ history, settings, draw }: Situation, backoff = settings.backoff): number {
  return backoff.delayMs(history.attempt, history.previousDelayMs, draw);
}

function reschedule(situation: Situation, { kind, retryAfterMs = 0 }: Verdict): Action {
  const { history, settings } = situation;
  if (history.attempt >= settings.maxAttempts) return deadLetter('RetriesExhausted');
  const previousDelayMs = backoffMs(situation);
  const lookedPermanent = kind === 'permanent' || undefined;
  return inTime(situation, {
    action: 'reschedule',
    delayMs: Math.max(previousDelayMs, retryAfterMs),
    next: changed(history, { attempt: history.attempt + 1, previousDelayMs, lookedPermanent }),
  });
}

/** The message waits for a circuit, or for room to run. */
function parkBlocked(
  situation: Situation,
  circuit?: ErrorFailure['circuit'],
  retryAfterMs = 0,
): Action {
  const outage = { leastAgeMs: situation.settings.minParkMs, openedAt: circuit?.openedAt };
  return inTime(situation, {
    action: 'park',
    delayMs: Math.max(parkingDelayMs(situation, outage), retryAfterMs),
    next: situation.history,
    ...(circuit && { circuit: circuit.name }),
  });
}

/** The message failed among others that fail. A short trouble costs it no more than its backoff. */
function parkInOutage(situation: Situation, { kind, retryAfterMs = 0 }: Verdict): Action {
  const leastMs = backoffMs(situation, situation.settings.parkingBackoff);
  return inTime(situation, {
    action: 'park',
    delayMs: Math.max(parkingDelayMs(situation, {}), leastMs, retryAfterMs),
    next: changed(situation.history, { lookedPermanent: kind === 'permanent' || undefined }),
  });
}

/** The delay is spread, so that the messages that were held together come back apart. */
function rescheduleAfterCrash(situation: Situation): Action {
  const { history, settings, draw } = situation;
  const crashes = (history.crashes ?? 0) + 1;
  if (history.attempt >= settings.maxAttempts && crashes >= CRASHES_TO_BLAME)
    return deadLetter('RetriesExhausted');
  const delayMs = Math.max(backoffMs(situation), MIN_CRASH_DELAY_MS) * (0.5 + draw);
  const next = changed(history, { attempt: history.attempt + 1, crashes });
  return inTime(situation, { action: 'reschedule', delayMs, next });
}

function inTime({ history, settings, now }: Situation, later: TryLater): Action {
  const delayMs = Math.ceil(later.delayMs);
  const firstFailedAt = history.firstFailedAt ?? now;
  if (now + delayMs > (history.expiresAt ?? Infinity)) return deadLetter('MessageExpired');
  if (now + delayMs > firstFailedAt + settings.maxAgeMs) return deadLetter('MaxAgeExceeded');
  const lastFailedAt = now > firstFailedAt ? now : undefined;
  const next = changed(later.next, { firstFailedAt, lastFailedAt });
  return { ...later, delayMs, next };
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
