import {
  currentCaller,
  LinkedQueue,
  type Clock,
  type Limiter,
  type Place,
  type Scope,
  type Subscription,
  type Timer,
} from '@holdfast/core';

import { SlowCalls } from './slow-calls';
import type { LimitShare, LimitStore } from './store';
import { StartWindow } from './window';

export interface PermitSettings {
  name: string;
  limit: number;
  perMs: number;
  maxWaitMs: number;
  store: LimitStore | undefined;
  clock: Clock;
}

interface Waiter {
  /** Says whether the call has a permit. */
  readonly answer: (isGranted: boolean) => void;
  readonly deadline: number;
  watching: Subscription | undefined;
}

// Calls from different machines do not reach the dependency quite as far apart as they started.
const SHARED_MARGIN = { ofWindow: 0.02, mostMs: 20 };

/** Hands out the right to start a call: first come, first served, with one timer for all who wait. */
export class Permits implements Limiter {
  readonly name: string;
  readonly intervalMs: number;
  readonly spanMs: number;
  accepted = 0;
  private readonly limit: number;
  private readonly maxWaitMs: number;
  private readonly clock: Clock;
  private readonly window: StartWindow;
  private readonly share: LimitShare | undefined;
  private readonly slowCalls: SlowCalls | undefined;
  private readonly waiters = new LinkedQueue<Waiter>();
  /** Waiters that have a permit, and have not woken yet. No newcomer may pass them. */
  private waking = 0;
  private timer: Timer | undefined;

  constructor({ name, limit, perMs, maxWaitMs, store, clock }: PermitSettings) {
    const marginMs = store ? Math.min(perMs * SHARED_MARGIN.ofWindow, SHARED_MARGIN.mostMs) : 0;
    const spanMs = perMs + marginMs;
    this.name = name;
    this.intervalMs = perMs / limit;
    this.spanMs = spanMs;
    this.limit = limit;
    this.maxWaitMs = maxWaitMs;
    this.clock = clock;
    this.window = new StartWindow(spanMs);
    this.slowCalls = store && new SlowCalls(this.window, clock);
    this.share = store?.shareFor({
      name,
      limit,
      perMs,
      spanMs,
      clock,
      used: () => this.window.count(clock.monotonic()),
      queued: () => this.queued,
      onAnswer: this.admit,
    });
  }

  get queued(): number {
    return this.waiters.size;
  }

  get isIdle(): boolean {
    return this.queued === 0 && this.window.count(this.clock.monotonic()) === 0;
  }

  hasRoomFor(calls: number): boolean {
    return this.waitMs(calls) <= this.maxWaitMs;
  }

  /** How long the last of these calls would wait, if they came now. */
  waitMs(calls = 1): number {
    const permits = this.share?.expected ?? this.limit;
    const ahead = this.queued + Math.min(calls, permits) - 1;
    return this.window.waitMs(ahead, permits, this.clock.monotonic());
  }

  /** Takes a permit if one is free and nobody is ahead. `started` must follow. */
  tryTake(): boolean {
    const now = this.clock.monotonic();
    this.share?.noteCall(now);
    if (this.queued + this.waking > 0 || this.window.count(now) >= this.permits(now)) return false;
    this.window.starting++;
    this.accept();
    return true;
  }

  /** Gives false after an abort, or if a share turns out too small. After true, `woke` must follow. */
  wait(scope: Scope): Promise<boolean> {
    this.accept();
    return new Promise((answer) => {
      const deadline = this.share ? this.clock.monotonic() + this.maxWaitMs : Infinity;
      const place = this.waiters.add({ answer, deadline, watching: undefined });
      if (scope.canAbort) this.leaveOnAbort(place, scope);
      if (this.queued === 1) this.admit();
    });
  }

  /** Says whether the call is to start. If so, `started` must follow. */
  woke(scope: Scope): boolean {
    this.waking--;
    if (!scope.aborted) return true;
    this.window.starting--;
    this.admit();
    return false;
  }

  /** The clock is read anew, so that no stall since the permit was taken can shorten the window. */
  started(running: Promise<unknown>): void {
    const now = this.clock.monotonic();
    this.window.started(now);
    this.slowCalls?.watch(running, now);
  }

  leave(): void {
    this.share?.leave();
  }

  private accept(): void {
    this.accepted++;
    currentCaller()?.acceptedBy?.push(this);
  }

  private permits(now: number): number {
    return this.share ? this.share.permits(now) : this.limit;
  }

  private leaveOnAbort(place: Place<Waiter>, scope: Scope): void {
    place.item.watching = scope.watch(() => {
      this.dismiss(place, false);
      if (this.queued === 0) this.timer?.cancel();
    });
  }

  private dismiss(place: Place<Waiter>, isGranted: boolean): void {
    this.waiters.remove(place);
    place.item.watching?.dispose();
    place.item.answer(isGranted);
  }

  private readonly admit = (): void => {
    const { waiters, window } = this;
    const now = this.clock.monotonic();
    const permits = this.permits(now);
    this.timer?.cancel();
    while (waiters.first && window.count(now) < permits) {
      window.starting++;
      this.waking++;
      this.dismiss(waiters.first, true);
    }
    if (this.share?.isJoining) return;
    while (waiters.first && waiters.first.item.deadline <= now) this.dismiss(waiters.first, false);
    if (!waiters.first) return;

    // Without a share the store wakes us, but only this timer keeps the process alive.
    const untilPermitMs = permits > 0 ? window.waitMs(0, permits, now) : this.spanMs;
    const delayMs = Math.min(untilPermitMs, waiters.first.item.deadline - now);
    this.timer = this.clock.setTimer(this.admit, Math.ceil(delayMs));
  };
}
