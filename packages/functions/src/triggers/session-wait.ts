import { waitUnless } from '@holdfast/core';
import type { HeldLock, Lease, LockKeeper } from '@holdfast/recovery';
import type { BusDelivery } from '@holdfast/service-bus';

import { isLockLost } from '../host/host-settler';
import type { SettlementClient } from '../host/settlement-client';

/**
 * Keeps a session's lock while one of its messages is retried in place. The host's own renewal is
 * counted from when it accepted the session, so it may end at any moment of a later message's wait.
 */
export class SessionWait {
  private lock: HeldLock | undefined;
  // The host finds sessions by id alone, and forgets ours when any invocation with that id ends.
  private isKnownToHost = true;

  constructor(
    private readonly delivery: BusDelivery,
    private readonly lease: Lease,
    private readonly client: SettlementClient,
    private readonly locks: LockKeeper | undefined,
  ) {}

  /** Says whether the delay is over and the session still ours. It waits no longer than `limitMs`. */
  async wait(delayMs: number, limitMs: number): Promise<boolean> {
    const { lease } = this;
    this.lock ??= this.holdLock();
    const hasWaited = await waitUnless(lease.signal, Math.min(delayMs, limitMs), lease.clock);
    if (!hasWaited || delayMs >= limitMs) return false;
    // The host reports no lost lock by itself. It is asked only now, as handing back early wastes a delivery.
    await this.lock?.renew();
    return this.isKnownToHost && !lease.endedBy;
  }

  release(): void {
    this.lock?.release();
  }

  private holdLock(): HeldLock | undefined {
    const { message, clockSkewMs } = this.delivery;
    const renew = async (): Promise<Date> => {
      const until = await this.client.renewSession(String(message.fields.sessionId));
      this.isKnownToHost = until !== undefined;
      // A lock with no known end is asked about again soon.
      return until ?? new Date(0);
    };
    const lock = { lockedUntil: undefined, clockSkewMs, renew, isLost: isLockLost };
    const held = this.locks?.hold(lock, () => this.lease.end('lock-lost'));
    // At once, since only a renewal tells when the lock ends.
    void held?.renew();
    return held;
  }
}
