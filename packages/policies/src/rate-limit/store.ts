import type { Clock } from '@holdfast/core';

/** What a store knows of the limiter that it serves. */
export interface ShareUser {
  readonly name: string;
  readonly limit: number;
  readonly perMs: number;
  readonly clock: Clock;
  /** How long a start counts against the share. It is a little more than `perMs`. */
  readonly spanMs: number;
  /** How many calls have started within the last `spanMs`. */
  used(): number;
  /** How many calls are waiting. */
  queued(): number;
  /** To be called whenever the store has answered, or has failed to. */
  onAnswer(): void;
}

/** One instance's part of a quota. Times are those of `clock.monotonic()`. */
export interface LimitShare {
  /** The store's first answer is still to come, so no waiting call is given up yet. */
  readonly isJoining: boolean;
  /** The permits by which to foretell a wait. At least 1, even while the share is empty. */
  readonly expected: number;
  /** How many calls may start in any span. */
  permits(now: number): number;
  /** A call has asked for a permit. */
  noteCall(now: number): void;
  /** Gives the share back. The next call takes a new one. */
  leave(): void;
}

/** Divides a quota between the limiters of one name. */
export interface LimitStore {
  shareFor(user: ShareUser): LimitShare;
}
