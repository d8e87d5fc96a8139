import {
  BasePolicy,
  checkOptions,
  Emitter,
  is,
  optionError,
  refuse,
  telemetry,
  type Clock,
  type Event,
  type Step,
} from '@holdfast/core';

import { isUnlimited } from '../limits';
import { refusalBy, type RateLimitedError } from './errors';
import { Permits } from './permits';
import type { LimitStore } from './store';

/** The options of `rateLimit`. */
export interface RateLimitOptions {
  /** How many calls may start in any span of `perMs`. */
  limit: number;
  perMs: number;
  /** A call that would wait longer is refused. It may be 0 or `Infinity`. Default 5,000. */
  maxWaitMs?: number;
  /** Names the quota in errors and telemetry. Default `'default'`. */
  name?: string;
  /** Shares the quota with every limiter of this name and `perMs` that has the same store. */
  store?: LimitStore;
  /** Default: real time. */
  clock?: Clock;
}

/** A call was refused, and would have had to wait for `retryAfterMs`. */
export interface RateLimitedEvent {
  retryAfterMs: number;
}

// By then a store has been read again, however long the window is.
const NEXT_SHARE_MS = 5_000;

/** Limits how many calls start in any span of time. */
export class RateLimitPolicy extends BasePolicy {
  readonly name: string;
  private readonly permits: Permits;
  private readonly rejections = new Emitter<RateLimitedEvent>();

  /** A call was refused. */
  readonly onReject: Event<RateLimitedEvent> = this.rejections.on;

  constructor(options: RateLimitOptions) {
    checkOptions('rateLimit', options, {
      limit: is.required(is.integer(1)),
      perMs: is.required(is.number(1)),
      maxWaitMs: is.either(is.number(0), isUnlimited),
      name: is.text,
      store: is.withMethods('a store such as tableLimitStore()', 'shareFor'),
      clock: is.clock,
    });
    const { limit, perMs, maxWaitMs = 5_000, name = 'default', store } = options;
    // Unnamed limiters of different dependencies would take from each other's quota.
    if (store && !options.name)
      throw optionError('rateLimit', 'name', 'given when store is', options.name);
    super(options.clock);
    this.name = name;
    this.permits = new Permits({ name, limit, perMs, maxWaitMs, store, clock: this.clock });
  }

  /** How many calls are waiting. */
  get queued(): number {
    return this.permits.queued;
  }

  /** @internal */
  override get isIdle(): boolean {
    return this.permits.isIdle;
  }

  /** @internal */
  override retire(): void {
    this.permits.leave();
  }

  /** @internal */
  link(next: Step): Step {
    const { permits } = this;
    const step = this.observed(next);
    const start: Step = (call, scope, attempt) => {
      const running = step(call, scope, attempt);
      permits.started(running);
      return running;
    };
    // Resumed through a promise, a call keeps its own async context.
    const startInTurn: Step = (call, scope, attempt) =>
      permits.wait(scope).then((isGranted) => {
        if (isGranted && permits.woke(scope)) return start(call, scope, attempt);
        throw scope.aborted ? scope.reason : this.refusal();
      });
    return (call, scope, attempt) => {
      if (permits.tryTake()) return start(call, scope, attempt);
      return permits.hasRoomFor(1) ? startInTurn(call, scope, attempt) : refuse(this.refusal());
    };
  }

  private refusal(): RateLimitedError {
    const { name, permits } = this;
    // An instance that waits for a larger share cannot tell when it will get one.
    const retryAfterMs = Math.ceil(permits.waitMs() || Math.min(permits.spanMs, NEXT_SHARE_MS));
    this.rejections.emit({ retryAfterMs });
    if (telemetry.hasListeners)
      telemetry.emit({ type: 'rate-limited', name, keyed: this.keyTag, retryAfterMs });
    return refusalBy(permits, retryAfterMs);
  }
}
