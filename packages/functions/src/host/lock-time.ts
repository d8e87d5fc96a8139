import type { Clock } from '@holdfast/core';
import { lockLeftMs } from '@holdfast/recovery';
import { clockSkewMs } from '@holdfast/service-bus';

import type { Envelope } from './envelope';

/** What the messages of one invocation tell of time as they arrive. */
export interface LockTime {
  /** How long until the first of their locks ends. */
  leftMs: number;
  /** How far the broker's clock is ahead of ours. */
  skewMs: number;
}

const LONGEST_LOCK_MS = 300_000;
const USUAL_LOCK_MS = 60_000;
// For the way from the host to us, and for clocks that are nearly in step.
const SLACK_MS = 5_000;

/** Only a host that prefetches hands over messages whose locks ended long ago. */
export function lockTimeOf(envelopes: Envelope[], hostPrefetches: boolean, clock: Clock): LockTime {
  let newest = (envelopes[0] as Envelope).message;
  let lockedUntil = Infinity;
  for (const { message } of envelopes) {
    if (message.enqueuedAt > newest.enqueuedAt) newest = message;
    const { enqueuedAt, lockedUntil: until = 0 } = message;
    if (until > enqueuedAt) lockedUntil = Math.min(lockedUntil, until);
  }
  const skewMs = clockSkewMs(newest, clock.now(), lockedUntil);
  const leftMs = lockLeftMs(lockedUntil, skewMs, clock);
  // If not, the clocks disagree, or these are a session's messages, which may carry no time or "never".
  const isCredible = leftMs < LONGEST_LOCK_MS + SLACK_MS && (leftMs > -SLACK_MS || hostPrefetches);
  return { leftMs: isCredible ? leftMs : USUAL_LOCK_MS, skewMs };
}
