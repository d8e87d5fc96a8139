// One error cannot tell a bad message from an outage. What happens to the other messages can.
import type { Verdict } from '@holdfast/classification';

import type { History } from './action';

/** What one handler has seen lately. A fresh message is one that has never failed or parked. */
export interface Evidence {
  /** In milliseconds since 1970, or 0 if nothing has succeeded. */
  lastSuccessAt: number;
  /** When the failures since then began. */
  failingSince: number;
  /** How many other messages have failed since then. It stops counting at `MOST_BLAMED_IN_A_ROW`. */
  othersFailing: number;
  lastFreshFailureAt: number;
  freshSuccessesInARow: number;
  /** A message that looked permanent has lately succeeded on a later try. */
  wasMisled: boolean;
  /** How many of the messages that it parked are still waiting. */
  parked: number;
}

/** How many messages in a row are dead-lettered for what only looks permanent, before we suspect an outage. */
export const MOST_BLAMED_IN_A_ROW = 5;
// With one, a dependency that fails most calls at random would pass for a healthy one too often.
const FRESH_SUCCESSES_OF_HEALTH = 2;

const previousFailureAt = (history: History): number | undefined =>
  history.lastFailedAt ?? history.firstFailedAt;

export function hasSucceededSince(history: History, { lastSuccessAt }: Evidence): boolean {
  return lastSuccessAt > (previousFailureAt(history) ?? Infinity);
}

/** Whether the handler has worked for others since this message last failed, and fresh messages do well. */
function othersAreWell(history: History, evidence: Evidence): boolean {
  return (
    hasSucceededSince(history, evidence) &&
    (evidence.lastFreshFailureAt <= (previousFailureAt(history) ?? 0) ||
      evidence.freshSuccessesInARow >= FRESH_SUCCESSES_OF_HEALTH)
  );
}

/** Whether a failure counts against its message: it spends an attempt, or is taken for permanent. */
export function isAtFault(
  { kind }: Pick<Verdict, 'kind'>,
  history: History,
  evidence: Evidence,
): boolean {
  if (kind === 'permanent') {
    return history.lookedPermanent
      ? othersAreWell(history, evidence)
      : evidence.othersFailing < MOST_BLAMED_IN_A_ROW;
  }
  if (!hasSucceededSince(history, evidence)) return evidence.othersFailing === 0;
  return kind !== 'throttled' && othersAreWell(history, evidence);
}
