// How long a message waits when the fault is not its own.
import type { History } from './action';
import type { Evidence } from './blame';
import type { RateLimited } from './failure';
import type { RecoverySettings } from './settings';

export interface ParkingSituation {
  history: History;
  settings: RecoverySettings;
  /** Absent with `parkInOutage: false`. */
  evidence?: Evidence;
  now: number;
  draw: number;
}

// A message that keeps failing amid successes comes back a little less often as it ages.
const SHARE_OF_OWN_WAIT = 1 / 16;
// With a fixed longest wait, an outage's copies would grow with the square of its length. So the wait
// grows with the backlog, keeping an instance near two copies a second, up to a share of the outage's age.
const WAIT_PER_PARKED_MS = 700;
const MOST_OF_OUTAGE_AGE = 1 / 8;

function outageAgeMs({ history, evidence, now }: ParkingSituation, openedAt?: number): number {
  const { firstFailedAt = now } = history;
  if (!evidence) return now - (openedAt ?? firstFailedAt);
  // An instance that has seen no success may have started in the middle of the outage.
  const share = evidence.lastSuccessAt === 0 ? 1 : SHARE_OF_OWN_WAIT;
  const beganAt = Math.min(evidence.failingSince, openedAt ?? now);
  return Math.max(now - beganAt, (now - firstFailedAt) * share);
}

function longestWaitMs({ settings, evidence }: ParkingSituation, ageMs: number): number {
  const { maxParkMs, parkingGrows } = settings;
  if (!evidence || !parkingGrows) return maxParkMs;
  const grownMs = Math.min(evidence.parked * WAIT_PER_PARKED_MS, ageMs * MOST_OF_OUTAGE_AGE);
  return Math.max(maxParkMs, grownMs);
}

function timeLeftMs({ history, settings, now }: ParkingSituation): number {
  const { expiresAt = Infinity, firstFailedAt = now } = history;
  return Math.min(expiresAt, firstFailedAt + settings.maxAgeMs) - now;
}

/** A message comes back when its limiter should have room, or sooner if its time would be up by then. */
export function limitedDelayMs(situation: ParkingSituation, failure: RateLimited): number {
  const { retryAfterMs, backlogMs = 0 } = failure;
  const untilRoomMs = retryAfterMs + backlogMs;
  const leftMs = timeLeftMs(situation);
  const { minParkMs } = situation.settings;
  if (untilRoomMs + minParkMs <= leftMs) return untilRoomMs;
  return Math.min(untilRoomMs, Math.max(leftMs / 2, minParkMs));
}

/**
 * An outage is likely to last about as long again as it has so far: after 4 minutes, a message waits
 * 2 to 4 minutes. `openedAt` is when the circuit in its way first opened.
 */
export function parkingDelayMs(
  situation: ParkingSituation,
  { leastAgeMs = 0, openedAt }: { leastAgeMs?: number; openedAt?: number },
): number {
  const { settings, draw } = situation;
  const ageMs = Math.max(outageAgeMs(situation, openedAt), leastAgeMs);
  // Near the end of its time, a shorter wait leaves the message another chance.
  const leftMs = Math.max(timeLeftMs(situation) / 2, settings.minParkMs);
  return Math.min(ageMs, longestWaitMs(situation, ageMs), leftMs) * (0.5 + draw / 2);
}
