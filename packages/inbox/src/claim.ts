import { HoldfastError, type Clock, type Timer } from '@holdfast/core';

import type { InboxStore, StepRecord, StoredStep } from './store';

/** The part of a record that stays the same through one run. */
export type StepStart = Pick<
  StepRecord,
  'id' | 'name' | 'source' | 'messageId' | 'owner' | 'startedAt'
>;
/** The part that says where the run stands. */
export type Standing = Omit<StepRecord, keyof StepStart>;

/** Whose the record is after a write. `found` is absent if it has gone. */
export type Written = { isOurs: true } | { isOurs: false; found?: StoredStep };

const RENEWALS_PER_LEASE = 3;
const TRIES_PER_LEASE = 10;
const MAX_CONFLICTS = 5;

/** One run's hold on a step's record. Every write is conditional, so a stale holder changes nothing. */
export class Claim {
  /** A write got an answer, so the store may hold this claim even if a later request failed. */
  mayHaveWritten = false;
  private latest: Standing | undefined;
  /** On the monotonic clock, counted from before the write that set it. */
  private heldUntil = -Infinity;
  private renewal: Timer | undefined;
  private lapse: Timer | undefined;
  private onLost: (() => void) | undefined;

  /** `version` is that of the record to replace, if there is one. */
  constructor(
    private readonly store: InboxStore,
    private readonly clock: Clock,
    private readonly leaseMs: number,
    readonly run: StepStart,
    private version: string | undefined,
  ) {}

  /** Whether enough of the lease is left to renew it in time. */
  get isFresh(): boolean {
    return this.heldUntil - this.clock.monotonic() > this.leaseMs / RENEWALS_PER_LEASE;
  }

  /** Takes the lease, or renews it. */
  async lease(): Promise<Written> {
    const { clock, leaseMs } = this;
    const until = clock.monotonic() + leaseMs;
    const written = await this.write({ state: 'running', leaseUntil: clock.now() + leaseMs });
    if (written.isOurs) this.heldUntil = Math.max(this.heldUntil, until);
    return written;
  }

  /** It is safe to call again after it threw, whether or not that write arrived. */
  async write(standing: Standing): Promise<Written> {
    const { store, run } = this;
    this.latest = standing;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const expected = this.version;
      const version = await store.write({ ...run, ...standing }, expected);
      this.mayHaveWritten = true;
      if (version !== undefined) {
        this.version = version;
        return { isOurs: true };
      }
      // The conflict may be with a write of our own, whose answer was lost.
      const found = await store.read(run.id);
      if (found?.record.owner !== run.owner && found?.version !== expected)
        return { isOurs: false, found };
      // A slow renewal must not undo the write that ended the run.
      if (this.latest !== standing) return { isOurs: true };
      this.version = found?.version;
    }
    throw new HoldfastError(
      `The inbox's store refused ${MAX_CONFLICTS} writes as conflicts, though nothing else was writing.`,
    );
  }

  /** Renews the lease until `stopRenewing`. Calls `onLost` if a rival takes it or it runs out. */
  keepRenewing(onLost: () => void): void {
    this.onLost = onLost;
    this.renewLater();
  }

  stopRenewing(): void {
    this.onLost = undefined;
    this.renewal?.cancel();
    this.lapse?.cancel();
  }

  private renewLater(): void {
    const { clock, leaseMs } = this;
    const dueAt = this.heldUntil - leaseMs + leaseMs / RENEWALS_PER_LEASE;
    this.lapse?.cancel();
    this.renewal = clock.setTimer(
      () => {
        this.lapse = clock.setTimer(this.lose, Math.max(0, this.heldUntil - clock.monotonic()));
        void this.renew();
      },
      Math.max(0, dueAt - clock.monotonic()),
    );
  }

  private async renew(): Promise<void> {
    const written = await this.lease().catch(() => undefined);
    if (!this.onLost) return;
    if (written?.isOurs) this.renewLater();
    else if (written) this.lose();
    else
      this.renewal = this.clock.setTimer(() => void this.renew(), this.leaseMs / TRIES_PER_LEASE);
  }

  private readonly lose = (): void => {
    const { onLost } = this;
    this.stopRenewing();
    onLost?.();
  };
}
