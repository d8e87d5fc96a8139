import type { Action, History } from './action';
import { MOST_BLAMED_IN_A_ROW, type Evidence } from './blame';
import { isCertain, type Failure } from './failure';

const MINUTE_MS = 60_000;
// Longer than any default wait, so failures this far apart belong to different troubles.
const QUIET_BETWEEN_TROUBLES_MS = 30 * MINUTE_MS;
// A few failures are announced as an outage once they have lasted this long. No outage is announced
// this soon after the last, so that a flapping dependency does not flood the log.
const ANNOUNCE_AFTER_MS = 5 * MINUTE_MS;
// A gateway that answered 404 to good messages may do so again, as when it flaps.
const MISLED_FOR_MS = 15 * MINUTE_MS;

export const isFresh = (history: History): boolean => history.firstFailedAt === undefined;

/** Whether a failure could be the dependency's or the deployment's, and so says something of other messages. */
function isEvidence(failure: Failure): boolean {
  if (failure.type === 'interrupted') return failure.reason === 'deadline';
  return failure.type === 'error' && !isCertain(failure.verdict);
}

/** The successes and failures of one handler, as the evidence that `decide` weighs. Times are the broker's. */
export class RecentOutcomes {
  private lastSuccessAt = 0;
  private lastFailureAt = 0;
  private failingSince = 0;
  private lastFreshFailureAt = 0;
  private freshSuccessesInARow = 0;
  private misledUntil = 0;
  private readonly failing = new Set<string>();
  private readonly parkedByDueMinute = new Map<number, number>();
  private parked = 0;
  private countedMinute = 0;
  private outageBeganAt: number | undefined;
  private outageEndedAt = -Infinity;

  /** Gives the length of the announced outage that this success ends, if any. */
  succeeded(history: History, now: number): number | undefined {
    this.lastSuccessAt = now;
    if (isFresh(history)) this.freshSuccessesInARow++;
    if (history.lookedPermanent) this.misledUntil = now + MISLED_FOR_MS;
    if (this.failing.size === 0) return undefined;
    this.failing.clear();

    const { outageBeganAt } = this;
    if (outageBeganAt === undefined) return undefined;
    this.outageBeganAt = undefined;
    this.outageEndedAt = now;
    return now - outageBeganAt;
  }

  /** Records a failure, and gives the evidence by which to judge it. */
  failed(messageId: string, history: History, failure: Failure, now: number): Evidence {
    const { failing } = this;
    if (failing.size === 0 || now - this.lastFailureAt > QUIET_BETWEEN_TROUBLES_MS)
      this.failingSince = now;
    const othersFailing = failing.size - Number(failing.has(messageId));
    if (isEvidence(failure)) {
      this.lastFailureAt = now;
      if (failing.size <= MOST_BLAMED_IN_A_ROW) failing.add(messageId);
      if (isFresh(history)) {
        this.lastFreshFailureAt = now;
        this.freshSuccessesInARow = 0;
      }
    }
    this.dropParkedBefore(now);
    const { lastSuccessAt, failingSince, lastFreshFailureAt, freshSuccessesInARow, parked } = this;
    return {
      lastSuccessAt,
      failingSince,
      othersFailing,
      lastFreshFailureAt,
      freshSuccessesInARow,
      wasMisled: now < this.misledUntil,
      parked,
    };
  }

  /** Records what was decided about a failure, and says whether to announce an outage now. */
  decided(failure: Failure, action: Action, now: number): boolean {
    if (action.action !== 'park') return false;
    const dueMinute = Math.floor((now + action.delayMs) / MINUTE_MS);
    this.parkedByDueMinute.set(dueMinute, (this.parkedByDueMinute.get(dueMinute) ?? 0) + 1);
    this.parked++;

    const isNews =
      this.outageBeganAt === undefined && now - this.outageEndedAt >= ANNOUNCE_AFTER_MS;
    if (!isNews || !isEvidence(failure) || !this.looksLikeOutage(failure, now)) return false;
    this.outageBeganAt = this.failingSince;
    return true;
  }

  private looksLikeOutage(failure: Failure, now: number): boolean {
    if (now - this.failingSince >= ANNOUNCE_AFTER_MS) return true;
    const isThrottled = failure.type === 'error' && failure.verdict.kind === 'throttled';
    const freshOnesFail = this.lastFreshFailureAt >= this.failingSince;
    return !isThrottled && freshOnesFail && this.failing.size >= MOST_BLAMED_IN_A_ROW;
  }

  private dropParkedBefore(now: number): void {
    const minute = Math.floor(now / MINUTE_MS);
    if (minute === this.countedMinute) return;
    this.countedMinute = minute;
    for (const [dueMinute, count] of this.parkedByDueMinute) {
      if (dueMinute >= minute) continue;
      this.parkedByDueMinute.delete(dueMinute);
      this.parked -= count;
    }
  }
}
