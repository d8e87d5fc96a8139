/** A message's or a session's lock. */
export interface Lock {
  /** By the broker's clock, in milliseconds since 1970. */
  lockedUntil: number | undefined;
  renew(): Promise<Date>;
  /** Whether a failed renewal means that the lock is gone. */
  isLost(error: unknown): boolean;
  onLost(): void;
}

const SWEEP_EVERY_MS = 100;
const RETRY_RENEWAL_AFTER_MS = 500;
// Our clock and the broker's may disagree. These two keep a wrong estimate harmless.
const SHORTEST_LOCK_MS = 5_000;
const RENEW_AT_LEAST_EVERY_MS = 20_000;
// Counted in sweeps, since an answer cannot be read while the event loop is blocked.
const SWEEPS_TO_AWAIT_RENEWAL = 20;

export class HeldLock {
  private endsAt = 0;
  private renewAt = 0;
  private sweepsToAwait = 0;

  constructor(
    private readonly lock: Lock,
    private readonly held: Set<HeldLock>,
  ) {
    this.lockedUntil(lock.lockedUntil ?? 0);
  }

  timeLeftMs(): number {
    return this.endsAt - performance.now();
  }

  release(): void {
    this.held.delete(this);
  }

  check(now: number): void {
    if (now >= this.renewAt) void this.renew();
    else if (this.sweepsToAwait > 0) this.sweepsToAwait--;
    else if (now > this.endsAt) this.lose();
  }

  private lockedUntil(brokerTime: number): void {
    const leftMs = brokerTime > Date.now() ? brokerTime - Date.now() : SHORTEST_LOCK_MS;
    const now = performance.now();
    this.endsAt = now + leftMs;
    this.renewAt = now + Math.min(leftMs / 2, RENEW_AT_LEAST_EVERY_MS);
  }

  /** Resolves once the broker has answered, and `onLost` has been called if it must be. */
  async renew(): Promise<void> {
    this.renewAt = Infinity;
    this.sweepsToAwait = SWEEPS_TO_AWAIT_RENEWAL;
    try {
      this.lockedUntil((await this.lock.renew()).getTime());
    } catch (error) {
      if (this.lock.isLost(error)) this.lose();
      else this.renewAt = performance.now() + RETRY_RENEWAL_AFTER_MS;
    } finally {
      this.sweepsToAwait = 0;
    }
  }

  private lose(): void {
    if (this.held.delete(this)) this.lock.onLost();
  }
}

/**
 * Renews locks until they are released, on one timer. The SDK's own renewal gives up after five
 * minutes or one failure, confuses messages that share an id, and does not say when a lock is lost.
 */
export class LockKeeper {
  private readonly held = new Set<HeldLock>();
  private sweeper: NodeJS.Timeout | undefined;

  hold(lock: Lock): HeldLock {
    const held = new HeldLock(lock, this.held);
    this.held.add(held);
    this.sweeper ??= setInterval(() => this.sweep(), SWEEP_EVERY_MS).unref();
    return held;
  }

  private sweep(): void {
    const now = performance.now();
    for (const held of this.held) held.check(now);
    if (this.held.size > 0) return;
    clearInterval(this.sweeper);
    this.sweeper = undefined;
  }
}
