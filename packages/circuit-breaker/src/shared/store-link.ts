import {
  backgroundClock,
  describeError,
  HoldfastError,
  log,
  systemClock,
  type Clock,
  type Timer,
} from '@holdfast/core';

import type { CircuitRecord, CircuitStore } from './store';

/** A change that is still to be written. */
export interface Change {
  record: Omit<CircuitRecord, 'changedBy'>;
  /** Whether it still stands, now that another writer has been first with `theirs`. */
  overrules(theirs: CircuitRecord): boolean;
}

type Bounded = <Result>(request: (signal: AbortSignal) => Promise<Result>) => Promise<Result>;

const MAX_LOST_RACES = 10;
// By default a minute's worth. With these, calls that are far apart need neither wait nor go by old news.
const MAX_READS_AFTER_USE = 30;

/** One breaker's dealings with its store: one request at a time, bounded, and never a rejection. */
export class StoreLink {
  /** The last exchange failed, so nobody should wait for the next. */
  isAlone = false;
  /** False before the first exchange has finished, and again once the reads after a use have ended. */
  isFollowing = false;
  /** When the last finished exchange began. */
  askedAt = -Infinity;

  private readonly id = `${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
  private readonly refreshMs: number;
  private readonly timeoutMs: number;
  private version: string | undefined;
  private versionHeldAt = -Infinity;
  private unsent: Change | undefined;
  private exchanging: Promise<void> | undefined;
  private readsSinceUse = 0;
  private nextRead: Timer | undefined;

  /** `onNews` gets another writer's record, and when it was written by this machine's timeline. */
  constructor(
    private readonly name: string,
    private readonly store: CircuitStore,
    private readonly clock: Clock,
    private readonly onNews: (record: CircuitRecord, changedAt: number) => void,
  ) {
    this.refreshMs = store.refreshMs ?? 2_000;
    this.timeoutMs = store.timeoutMs ?? 2_000;
  }

  /** Starts an exchange, unless there has been one lately. */
  refresh(): void {
    this.readsSinceUse = 0;
    if (this.clock.monotonic() - this.askedAt >= this.refreshMs) void this.start();
  }

  /** Resolves once the change is written, has lost to another, or is left for the store's return. */
  send(change: Change): Promise<void> {
    this.unsent = change;
    return this.exchange();
  }

  /** Writes what is unsent, or else reads. Joins the exchange under way, if there is one. */
  exchange(): Promise<void> {
    this.readsSinceUse = 0;
    return this.start();
  }

  private start(): Promise<void> {
    this.nextRead?.cancel();
    // Started from a microtask, so that even one that fails at once is recorded before it ends.
    return (this.exchanging ??= Promise.resolve().then(() => this.run()));
  }

  private async run(): Promise<void> {
    const startedAt = this.clock.monotonic();
    const { bounded, cancel } = this.deadline();
    try {
      if (!this.unsent || this.isAlone) await this.read(bounded);
      for (let lost = 0; this.unsent;) {
        if (await this.write(this.unsent, bounded)) continue;
        if (++lost > MAX_LOST_RACES) throw new HoldfastError('The store refused every write.');
        await this.read(bounded);
      }
      this.setAlone(false);
      this.readAgainLater();
    } catch (error) {
      // An unused breaker, as after a shutdown, has nothing to complain of. Its next use will try again.
      if (this.readsSinceUse === 0) this.setAlone(true, error);
    } finally {
      cancel();
      this.isFollowing = true;
      this.askedAt = startedAt;
      this.exchanging = undefined;
    }
  }

  private readAgainLater(): void {
    const clock = this.clock === systemClock ? backgroundClock : this.clock;
    this.nextRead = clock.setTimer(() => {
      if (++this.readsSinceUse <= MAX_READS_AFTER_USE) void this.start();
      else this.isFollowing = false;
    }, this.refreshMs);
  }

  private async write(change: Change, bounded: Bounded): Promise<boolean> {
    const record = { ...change.record, changedBy: this.id };
    const startedAt = this.clock.monotonic();
    const version = await bounded((signal) =>
      this.store.write(this.name, record, this.version, signal),
    );
    if (version === undefined) return false;
    this.version = version;
    this.versionHeldAt = startedAt;
    if (this.unsent === change) this.unsent = undefined;
    return true;
  }

  private async read(bounded: Bounded): Promise<void> {
    const startedAt = this.clock.monotonic();
    const stored = await bounded((signal) => this.store.read(this.name, signal));
    const { version, versionHeldAt } = this;
    this.version = stored?.version;
    this.versionHeldAt = startedAt;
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

  private deadline(): { bounded: Bounded; cancel(): void } {
    let expire: (error: Error) => void;
    const controller = new AbortController();
    const timer = this.clock.setTimer(() => {
      expire(new HoldfastError(`The store did not answer within ${this.timeoutMs} ms.`));
      controller.abort();
    }, this.timeoutMs);
    return {
      bounded: (request) =>
        new Promise((resolve, reject) => {
          expire = reject;
          request(controller.signal).then(resolve, reject);
        }),
      cancel: () => timer.cancel(),
    };
  }

  private setAlone(isAlone: boolean, error?: unknown): void {
    if (isAlone === this.isAlone) return;
    this.isAlone = isAlone;
    const { logger } = this.store;
    const fields = { circuit: this.name };
    if (!isAlone) return log(logger, 'info', fields, 'The circuit store is back');
    const line = 'The circuit store cannot be used, so this instance goes on by itself';
    log(logger, 'warn', { ...fields, error: describeError(error) }, line);
  }
}
