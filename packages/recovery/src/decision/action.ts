import type { DEAD_LETTER_REASONS } from '@holdfast/classification';

/** What a message carries from one try to the next. Times are milliseconds since 1970. */
export interface History {
  /** The attempt that this delivery is, from 1. */
  attempt: number;
  firstFailedAt?: number;
  /** Absent while it is `firstFailedAt`. */
  lastFailedAt?: number;
  /** It is tried again, though its error looked permanent. */
  lookedPermanent?: true;
  expiresAt?: number;
  previousDelayMs?: number;
  /** How often it was rescheduled for coming back unsettled. */
  crashes?: number;
  /** An operator has allowed the steps that were in doubt at this time to run again. */
  rerunUpTo?: number;
}

/** The reasons that holdfast puts on a dead letter. */
export type DeadLetterReason = (typeof DEAD_LETTER_REASONS)[number];

export interface TryLater {
  action: 'reschedule' | 'park';
  delayMs: number;
  next: History;
  /** The circuit that a parked message waits for, if any. */
  circuit?: string;
  /** Finds the message's steps in an inbox, if its handler has made a key of its own. */
  stepsId?: string;
}

export interface DeadLetter {
  action: 'dead-letter';
  /** One of ours, or that of a `PermanentError`. */
  reason: string;
}

/** What to do with a delivery. `release` is for a lost lock: the broker already has the message back. */
export type Action = TryLater | DeadLetter | { action: 'complete' | 'abandon' | 'release' };

export function isTryLater<Given extends Action>(action: Given): action is Given & TryLater {
  return action.action === 'reschedule' || action.action === 'park';
}
