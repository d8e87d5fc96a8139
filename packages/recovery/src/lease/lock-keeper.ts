import { LinkedQueue, type Clock, type Place, type Timer } from '@holdfast/core';

/** A message's or a session's lock. */
export interface Lock {
  /** By the broker's clock, in milliseconds since 1970. */
  lockedUntil: number | undefined;
  /** How far the broker's clock is known to be ahead of ours. Default 0. */
  clockSkewMs?: number;
  /** Resolves to the new `lockedUntil`. */
  renew(): Promise<Date>;
  /** Whether a failed renewal means that the lock is gone. */
  isLost(error: unknown): boolean;
}

const SWEEP_EVERY_MS = 100;
const RETRY_RENEWAL_AFTER_MS = 500;
// Our clock and the broker's may disagree. These two keep a wrong estimate harmless.
const SHORTEST_LOCK_MS = 5_000;
const RENEW_AT_LEAST_EVERY_MS = 20_000;
// Counted in sweeps, since an answer cannot be read while the event loop is blocked.
const SWEEPS_TO_AWAIT_RENEWAL = 20;

/** How long a lock has left. Only a broker that is ahead of us makes a lock look longer than it is. */
export function lockLeftMs(lockedUntil: number, clockSkewMs: number, clock: Clock): number {
  return lockedUntil - Math.max(clockSkewMs, 0) - clock.now();
}

export class HeldLock {
  /** Its place among the keeper's locks. */
  place!: Place<HeldLock>;
  private lockedUntil: number;
  private clockSkewMs: number;
  private endsAt = 0;
  private renewAt = 0;
  private sweepsToAwait = 0;

  constructor(
    private readonly lock: Lock,
    private readonly onLost: () => void,
    private readonly keeper: LockKeeper,
  ) {
    this.lockedUntil = lock.lockedUntil ?? 0;
    this.clockSkewMs = lock.clockSkewMs ?? 0;
    this.planRenewal();
  }

  timeLeftMs(): number {
    return this.endsAt - this.keeper.clock.monotonic();
  }

  /** When `check` next has something to do. While a renewal is awaited, that is every sweep. */
  get nextCheckAt(): number {
    return this.renewAt === Infinity ? 0 : Math.min(this.renewAt, this.endsAt);
  }

  /** For a session, whose lock is taken before any message has shown the broker's time. */
  noteClockSkew(clockSkewMs: number): void {
    if (clockSkewMs <= this.clockSkewMs) return;
    this.clockSkewMs = clockSkewMs;
    if (this.renewAt !== Infinity) this.planRenewal();
    this.keeper.sweepSoon();
  }

  release(): void {
    this.keeper.drop(this);
  }

  check(now: number): void {
    if (now >= this.renewAt) void this.renew();
    else if (this.sweepsToAwait > 0) this.sweepsToAwait--;
    else if (now > this.endsAt) this.lose();
  }

  /** Resolves once the broker has answered, and `onLost` has been called if it must be. */
  async renew(): Promise<void> {
    this.renewAt = Infinity;
    this.sweepsToAwait = SWEEPS_TO_AWAIT_RENEWAL;
    this.keeper.sweepSoon();
    try {
      this.lockedUntil = (await this.lock.renew()).getTime();
      this.planRenewal();
    } catch (error) {
      if (this.lock.isLost(error)) this.lose();
      else this.renewAt = this.keeper.clock.monotonic() + RETRY_RENEWAL_AFTER_MS;
    } finally {
      this.sweepsToAwait = 0;
    }
  }

  private planRenewal(): void {
    const { clock } = this.keeper;
    const statedMs = lockLeftMs(this.lockedUntil, this.clockSkewMs, clock);
    const leftMs = statedMs > 0 ? statedMs : SHORTEST_LOCK_MS;
    const now = clock.monotonic();
    this.endsAt = now + leftMs;
    this.renewAt = now + Math.min(leftMs / 2, RENEW_AT_LEAST_EVERY_MS);
  }

  private lose(): void {
    if (this.keeper.drop(this)) this.onLost();
  }
}

/**
 * Renews locks until they are released, on one timer. The SDK's own renewal gives up after five
 * minutes or one failure, confuses messages that share an id, and does not say when a lock is lost.
 */
export class LockKeeper {
  private readonly held = new LinkedQueue<HeldLock>();
  private sweeper: Timer | undefined;
  /** Whether the next sweep has been put off, since no lock needs it sooner. */
  private isPutOff = false;

  constructor(readonly clock: Clock) {}

  hold(lock: Lock, onLost: () => void = () => {}): HeldLock {
    const held = new HeldLock(lock, onLost, this);
    held.place = this.held.add(held);
    this.sweepSoon();
    return held;
  }

  /** Stops renewing a lock, and says whether it was still held. */
  drop(held: HeldLock): boolean {
    // A sweep that is put off would keep the process alive after the last lock.
    if (this.isPutOff) this.sweepSoon();
    return this.held.remove(held.place);
  }

  /** Called when a lock may need attention sooner than the last sweep found. */
  sweepSoon(): void {
    if (this.held.size > 0 && (!this.sweeper || this.isPutOff)) this.sweepIn(SWEEP_EVERY_MS);
  }

  /** Lets every lock lapse, so that the timer keeps no process alive. */
  close(): void {
    for (const held of this.held.toArray()) this.held.remove(held.place);
    this.sweeper?.cancel();
    this.sweeper = undefined;
  }

  private sweep(): void {
    this.sweeper = undefined;
    const now = this.clock.monotonic();
    for (const held of this.held.toArray()) held.check(now);

    let nextAt = Infinity;
    for (const held of this.held.toArray()) nextAt = Math.min(nextAt, held.nextCheckAt);
    if (nextAt < Infinity) this.sweepIn(Math.max(nextAt - now, SWEEP_EVERY_MS));
  }

  private sweepIn(delayMs: number): void {
    this.sweeper?.cancel();
    this.sweeper = this.clock.setTimer(() => this.sweep(), delayMs);
    this.isPutOff = delayMs > SWEEP_EVERY_MS;
  }
}
