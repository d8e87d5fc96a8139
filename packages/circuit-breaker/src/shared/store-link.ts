import { HoldfastError, type Clock, type Timer } from '@holdfast/core';

import {
  DEFAULT_REFRESH_MS,
  type CircuitRecord,
  type CircuitStore,
  type StoredCircuit,
} from './store';
import { pollerOf, type StorePoller } from './store-poller';
import { inBackground, StoreDeadline, StoreTrouble } from './store-requests';

/** A change that is still to be written. */
export interface Change {
  record: Omit<CircuitRecord, 'changedBy'>;
  /** Whether it still stands, now that another writer has been first with `theirs`. */
  overrules(theirs: CircuitRecord): boolean;
}

const MAX_LOST_RACES = 10;
// By default a minute's worth. With these, calls that are far apart need neither wait nor go by old news.
const MAX_READS_AFTER_USE = 30;

/** One breaker's dealings with its store: one request at a time, bounded, and never a rejection. */
export class StoreLink {
  /** The last exchange failed, so nobody should wait for the next. */
  isAlone = false;
  /** When the last finished exchange began. */
  askedAt = -Infinity;

  private readonly id = `${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
  private readonly refreshMs: number;
  private readonly poller: StorePoller;
  private readonly trouble: StoreTrouble;
  /** False before the first exchange has finished, and again once the reads after a use have ended. */
  private isFollowing = false;
  /** When a request of its own last ended. A listing that began before then may be behind it. */
  private answeredAt = -Infinity;
  private version: string | undefined;
  private versionHeldAt = -Infinity;
  private unsent: Change | undefined;
  private exchanging: Promise<void> | undefined;
  private readsSinceUse = 0;
  private isRetired = false;
  private nextRead: Timer | undefined;

  /** `onNews` gets another writer's record, and when it was written by this machine's timeline. */
  constructor(
    private readonly name: string,
    private readonly store: CircuitStore,
    private readonly clock: Clock,
    private readonly onNews: (record: CircuitRecord, changedAt: number) => void,
  ) {
    this.refreshMs = store.refreshMs ?? DEFAULT_REFRESH_MS;
    this.trouble = new StoreTrouble(store, name);
    this.poller = pollerOf(store, clock);
    this.poller.countBreaker();
  }

  /** The circuit is not known, and the store is not known to be down. */
  get isWorthWaitingFor(): boolean {
    return !this.isFollowing && !this.poller.trouble.isOn;
  }

  /** Starts an exchange, unless there has been one lately. */
  refresh(): void {
    this.noteUse();
    if (this.clock.monotonic() - this.askedAt >= this.refreshMs) void this.start();
  }

  /** Learns the circuit as of at most one refresh ago. */
  catchUp(): Promise<void> {
    this.noteUse();
    return this.start();
  }

  /** Resolves once the change is written, has lost to another, or is left for the store's return. */
  send(change: Change): Promise<void> {
    this.unsent = change;
    return this.exchange();
  }

  /** Writes what is unsent, or else reads afresh. Joins the exchange under way, if there is one. */
  exchange(): Promise<void> {
    this.noteUse();
    return this.start({ mayShare: this.isAlone });
  }

  /** Stops reading until the next use, which is then a first one. */
  retire(): void {
    this.isRetired = true;
    this.isFollowing = false;
    this.nextRead?.cancel();
  }

  private noteUse(): void {
    this.readsSinceUse = 0;
    this.isRetired = false;
  }

  private start({ mayShare } = { mayShare: true }): Promise<void> {
    this.nextRead?.cancel();
    // Started from a microtask, so that even one that fails at once is recorded before it ends.
    return (this.exchanging ??= Promise.resolve().then(() => this.run(mayShare)));
  }

  private async run(mayShare: boolean): Promise<void> {
    let startedAt = this.clock.monotonic();
    const deadline = new StoreDeadline(this.store, this.clock);
    try {
      if (!this.unsent || this.isAlone) {
        if (mayShare && this.poller.isUsed) startedAt = await this.readShared();
        else await this.read(deadline);
      }
      for (let lost = 0; this.unsent;) {
        if (await this.write(this.unsent, deadline)) continue;
        if (++lost > MAX_LOST_RACES) throw new HoldfastError('The store refused every write.');
        await this.read(deadline);
      }
      this.isAlone = false;
      this.trouble.ended();
      if (!this.isRetired) this.readAgainLater();
    } catch (error) {
      // An unused breaker, as after a shutdown, has nothing to complain of. Its next use will try again.
      if (this.readsSinceUse === 0 && !this.isRetired) this.goAlone(error);
    } finally {
      deadline.cancel();
      this.isFollowing = !this.isRetired;
      this.askedAt = Math.max(this.askedAt, startedAt);
      this.exchanging = undefined;
    }
  }

  private goAlone(error: unknown): void {
    this.isAlone = true;
    (this.poller.hasFailedWith(error) ? this.poller.trouble : this.trouble).began(error);
  }

  private readAgainLater(): void {
    const readAgain = (): void => {
      if (++this.readsSinceUse <= MAX_READS_AFTER_USE) void this.start();
      else this.isFollowing = false;
    };
    this.nextRead = this.poller.isUsed
      ? this.poller.atNextRefresh(readAgain)
      : inBackground(this.clock).setTimer(readAgain, this.refreshMs);
  }

  private async write(change: Change, deadline: StoreDeadline): Promise<boolean> {
    const record = { ...change.record, changedBy: this.id };
    const startedAt = this.clock.monotonic();
    const version = await deadline.bound((signal) =>
      this.store.write(this.name, record, this.version, signal),
    );
    this.answeredAt = this.clock.monotonic();
    if (version === undefined) return false;
    this.version = version;
    this.versionHeldAt = startedAt;
    if (this.unsent === change) this.unsent = undefined;
    return true;
  }

  private async read(deadline: StoreDeadline): Promise<void> {
    const startedAt = this.clock.monotonic();
    const stored = await deadline.bound((signal) => this.store.read(this.name, signal));
    this.answeredAt = this.clock.monotonic();
    this.learn(stored, startedAt);
  }

  /** Takes the circuit from the listing that the store's breakers share, and gives the time of that. */
  private async readShared(): Promise<number> {
    const { startedAt, circuits } = await this.poller.list();
    if (startedAt > this.answeredAt) this.learn(circuits.get(this.name), startedAt);
    return startedAt;
  }

  private learn(stored: StoredCircuit | undefined, askedAt: number): void {
    // News would reopen a circuit that nobody is left to close.
    if (this.isRetired) return void (this.unsent = undefined);
    const { version, versionHeldAt } = this;
    this.version = stored?.version;
    this.versionHeldAt = askedAt;
    // A record of our own is a write whose answer was lost.
    if (stored?.version === version || stored?.record.changedBy === this.id) return;

    const wallNow = this.clock.now();
    const record = stored?.record ?? { state: 'closed', changedAt: wallNow, changedBy: '' };
    if (this.unsent?.overrules(record)) return;
    this.unsent = undefined;
    // Whatever the writer's clock says, it wrote after our last look and before this one.
    const now = this.clock.monotonic();
    const ageMs = Math.min(Math.max(wallNow - record.changedAt, 0), now - versionHeldAt);
    this.onNews(record, now - ageMs);
  }
}
