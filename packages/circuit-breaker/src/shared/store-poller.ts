import type { Clock, Timer } from '@holdfast/core';

import { DEFAULT_REFRESH_MS, type CircuitStore, type StoredCircuits } from './store';
import { inBackground, StoreDeadline, StoreTrouble } from './store-requests';

/** Every circuit, as of no earlier than `startedAt`. */
export interface Listing {
  startedAt: number;
  circuits: StoredCircuits;
}

// A query goes through every app's rows, so a few breakers do better to read their own.
const MOST_BREAKERS_READING_SINGLY = 3;

/** Lets the breakers of one store share one query, and one timer, for each refresh. */
export class StorePoller {
  readonly trouble: StoreTrouble;

  private breakers = 0;
  private latest: Promise<Listing> | undefined;
  /** When `latest` is too old to be shared. */
  private staleAt = -Infinity;
  private failure: unknown;
  private waiting = new Set<() => void>();
  private timer: Timer | undefined;

  constructor(
    private readonly store: CircuitStore,
    private readonly clock: Clock,
  ) {
    this.trouble = new StoreTrouble(store);
  }

  get isUsed(): boolean {
    return this.breakers > MOST_BREAKERS_READING_SINGLY && this.store.readAll !== undefined;
  }

  countBreaker(): void {
    this.breakers++;
  }

  /** The listing that is under way or less than a refresh old, even if it failed, or else a new one. */
  list(): Promise<Listing> {
    if (this.latest && this.clock.monotonic() < this.staleAt) return this.latest;
    return (this.latest = this.query());
  }

  hasFailedWith(error: unknown): boolean {
    return error === this.failure;
  }

  /** Calls back when the latest listing has grown stale. */
  atNextRefresh(callback: () => void): Timer {
    this.waiting.add(callback);
    if (!this.timer) {
      const delayMs = Math.min(this.staleAt - this.clock.monotonic(), this.refreshMs);
      const { latest } = this;
      this.timer = inBackground(this.clock).setTimer(() => this.wake(latest), Math.max(delayMs, 0));
    }
    return {
      cancel: () => {
        if (!this.waiting.delete(callback) || this.waiting.size > 0) return;
        this.timer?.cancel();
        this.timer = undefined;
      },
    };
  }

  private get refreshMs(): number {
    return this.store.refreshMs ?? DEFAULT_REFRESH_MS;
  }

  private wake(outlived: Promise<Listing> | undefined): void {
    // A timer can fire a moment early, and those who waited must not be given the same listing again.
    if (this.latest === outlived && this.staleAt !== Infinity) this.staleAt = -Infinity;
    const due = this.waiting;
    this.waiting = new Set();
    this.timer = undefined;
    for (const callback of due) callback();
  }

  private async query(): Promise<Listing> {
    const { store, clock } = this;
    const startedAt = clock.monotonic();
    const deadline = new StoreDeadline(store, clock);
    this.staleAt = Infinity;
    try {
      const circuits = await deadline.bound((signal) => store.readAll!(signal));
      this.trouble.ended();
      return { startedAt, circuits };
    } catch (error) {
      this.failure = error;
      throw error;
    } finally {
      deadline.cancel();
      this.staleAt = startedAt + this.refreshMs;
    }
  }
}

const pollers = new WeakMap<CircuitStore, WeakMap<Clock, StorePoller>>();

/** Times on different clocks cannot be compared, so each clock has its own. */
export function pollerOf(store: CircuitStore, clock: Clock): StorePoller {
  const byClock = pollers.get(store) ?? new WeakMap<Clock, StorePoller>();
  const poller = byClock.get(clock) ?? new StorePoller(store, clock);
  pollers.set(store, byClock.set(clock, poller));
  return poller;
}
