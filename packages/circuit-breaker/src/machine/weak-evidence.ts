import type { Clock } from '@holdfast/core';

/** What is known of a failed call beside its error. */
export interface FailureFacts {
  isThrottled: boolean;
  /** How long the dependency asked us to wait. */
  retryAfterMs: number;
  /** The call was made for a message that has failed before. */
  isRedelivery: boolean;
  /** That message will be dead-lettered, because a call that must not be repeated may have taken effect. */
  isInDoubt: boolean;
}

// A quota is seldom counted over more than a minute, so by then something would have been let through.
const THROTTLING_IS_OUTAGE_AFTER_MS = 60_000;
// A shorter wait is for the caller to keep. Opening for it would idle far longer than was asked.
const SHORTEST_WAIT_TO_OPEN_MS = 10_000;
const REDELIVERIES_COUNT_AFTER_MS = 5 * 60_000;

/**
 * Two kinds of failure say little about whether a dependency is down: being asked to slow down, and
 * the failure of a message that has failed before. They count only once nothing has succeeded for a while.
 */
export class WeakEvidence {
  private hasSucceeded = false;
  private failingSince: number | undefined;
  private throttledSince: number | undefined;

  constructor(private readonly clock: Clock) {}

  success(): void {
    this.hasSucceeded = true;
    this.failingSince = this.throttledSince = undefined;
  }

  /** Records a failure, and says whether the circuit is to ignore it. */
  ignores({ isThrottled, retryAfterMs, isRedelivery, isInDoubt }: FailureFacts): boolean {
    const now = this.clock.monotonic();
    this.failingSince ??= now;
    if (retryAfterMs >= SHORTEST_WAIT_TO_OPEN_MS) return false;
    if (isThrottled) return now - (this.throttledSince ??= now) < THROTTLING_IS_OUTAGE_AFTER_MS;
    // Each failure that was ignored would cost another dead letter.
    if (isInDoubt) return false;
    return (
      isRedelivery && this.hasSucceeded && now - this.failingSince < REDELIVERIES_COUNT_AFTER_MS
    );
  }
}
