import type { BrokerMessage } from './codec/message';

/**
 * How far the broker's clock is known to be ahead of ours; negative if behind. While a message is
 * locked, the broker's time lies between its enqueue time and the end of its lock.
 */
export function clockSkewMs(
  message: BrokerMessage,
  now: number,
  lockedUntil = message.lockedUntil,
): number {
  return Math.max(Math.min(now, lockedUntil ?? now), message.enqueuedAt) - now;
}
