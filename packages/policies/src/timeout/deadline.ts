import { AsyncResource } from 'node:async_hooks';

import {
  notify,
  unknownOutcomeUnder,
  type AttemptContext,
  type Scope,
  type Subscription,
  type Timer,
} from '@holdfast/core';

import type { Expiring, StartTimer } from './deadline-timers';
import { LazyContext } from './lazy-context';
import { release } from '../release';

/** What a deadline needs from its timeout policy. */
export interface DeadlineOwner {
  readonly startTimer: StartTimer;
  /** Announces a timeout, and returns its error. */
  timeOut(): Error;
}

/** For a call that only its parent or `cancel` can cut short. */
export const NO_TIME_LIMIT: DeadlineOwner = {
  startTimer: () => ({ cancel() {} }),
  timeOut: () => new Error('A call without a time limit cannot time out.'),
};

/** One call under a timeout, or one try of a hedge: its scope, and the race between its result and its time. */
export class Deadline implements Scope, Expiring {
  aborted = false;
  timedOut = false;
  reason: unknown;

  private controller: AbortController | undefined;
  private watchers: Set<() => void> | undefined;
  private unknownOutcome: Error | undefined;
  private readonly timer: Timer;
  private readonly watchingParent: Subscription | undefined;
  // The timer and the abort listener are shared, so they run in some other call's async context.
  private readonly asyncContext = new AsyncResource('holdfast.timeout');

  constructor(
    private readonly owner: DeadlineOwner,
    private readonly parent: Scope,
    private readonly resolve: (value: unknown) => void,
    private readonly reject: (error: unknown) => void,
  ) {
    this.timer = owner.startTimer(this);
    this.watchingParent = parent.canAbort ? this.followParent() : undefined;
  }

  get canAbort(): boolean {
    return true;
  }

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.aborted) this.controller.abort(this.reason);
    return this.controller.signal;
  }

  get callersSignal(): AbortSignal | undefined {
    return this.parent.callersSignal;
  }

  watch(watcher: () => void): Subscription {
    const watchers = (this.watchers ??= new Set()).add(watcher);
    return { dispose: () => watchers.delete(watcher) };
  }

  contextFor(attempt: number | undefined): AttemptContext {
    return LazyContext.of(this, attempt);
  }

  noteUnknownOutcome(error: Error): void {
    this.unknownOutcome = error;
    this.parent.noteUnknownOutcome(error);
  }

  /** Settles with the call's result, unless the call was cut short first. */
  race(result: Promise<unknown>): void {
    result.then(
      (value) => this.settle(this.resolve, value),
      (error: unknown) => this.settle(this.reject, error),
    );
  }

  expire(): void {
    this.asyncContext.runInAsyncScope(() => this.abort(this.owner.timeOut(), true));
  }

  /** Cuts the call short as a caller's abort would. */
  cancel(reason: unknown): void {
    this.asyncContext.runInAsyncScope(() => this.abort(reason, false));
  }

  private followParent(): Subscription | undefined {
    const { parent } = this;
    return parent.watch(() =>
      this.asyncContext.runInAsyncScope(() => this.abort(parent.reason, parent.timedOut)),
    );
  }

  // The signal is left alone, so that a response's body can still be read.
  private settle(settle: (outcome: unknown) => void, outcome: unknown): void {
    if (this.aborted) return release(outcome);
    this.disarm();
    this.takeOverFromSignal();
    settle(outcome);
  }

  private abort(reason: unknown, timedOut: boolean): void {
    if (this.aborted) return;
    this.aborted = true;
    this.timedOut = timedOut;
    this.reason = reason;
    this.disarm();
    this.watchers?.forEach((watcher) => notify(watcher, undefined));
    this.controller?.abort(reason);
    this.takeOverFromSignal();
    // A plain timeout or abort would invite whoever is further out to try again.
    this.reject(this.unknownOutcome ?? reason);
  }

  // A policy that the call itself runs knows this deadline only by its signal.
  private takeOverFromSignal(): void {
    const error = unknownOutcomeUnder(this.controller?.signal);
    if (error) this.noteUnknownOutcome(error);
  }

  private disarm(): void {
    this.timer.cancel();
    this.watchingParent?.dispose();
  }
}
