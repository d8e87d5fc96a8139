import { annotate, TransientError } from '@holdfast/classification';
import {
  BasePolicy,
  checkOptions,
  Emitter,
  is,
  notify,
  sleep,
  telemetry,
  unlessAborted,
  type Clock,
  type Event,
  type Scope,
  type Step,
} from '@holdfast/core';

import { release } from './release';

type Moment = 'before' | 'after';

/** The failure that `chaos` injects by default. It is transient. */
export class ChaosError extends TransientError {
  override name = 'ChaosError';

  constructor(when: Moment) {
    const fate =
      when === 'after' ? 'lost the answer to this call' : 'failed this call before it was made';
    super(`A chaos policy ${fate}, on purpose.`, { mayHaveSucceeded: when === 'after' });
  }
}

/** The options of `chaos`. */
export interface ChaosOptions {
  /** A function is asked for each call. Default `false`. */
  enabled?: boolean | (() => boolean);
  /** The share of calls that get the fault, from 0 to 1. Default 1. */
  rate?: number;
  /** The same seed picks the same calls, by their order. Default: a random one. */
  seed?: number;
  /** Delays the call or its answer by this long. */
  latencyMs?: number;
  /** What to throw, or a function that makes it. Default: a `ChaosError`, or none if `latencyMs` is set. */
  error?: object | (() => unknown);
  /** `'after'` runs the call and then loses or delays its answer. Default `'before'`. */
  when?: Moment;
  /** Names the policy in telemetry. */
  name?: string;
  /** Default: real time. */
  clock?: Clock;
}

/** A call is held for `latencyMs`, and then fails with `error` if there is one. */
export interface InjectEvent {
  when: Moment;
  latencyMs: number;
  error?: unknown;
}

/** A Weyl sequence through MurmurHash3's finaliser, so that neighbouring seeds have nothing in common. */
function seededDraws(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Injects failures and delays. */
export class ChaosPolicy extends BasePolicy {
  /** Give it as `seed` to repeat a run. */
  readonly seed: number;
  private readonly options: ChaosOptions;
  private readonly draw: () => number;
  private readonly injections = new Emitter<InjectEvent>();

  /** A fault is being injected. */
  readonly onInject: Event<InjectEvent> = this.injections.on;

  constructor(options: ChaosOptions) {
    checkOptions('chaos', options, {
      enabled: is.either(is.boolean, is.function),
      rate: is.number(0, 1),
      seed: is.integer(0, Number.MAX_SAFE_INTEGER),
      latencyMs: is.number(0),
      error: is.either({ ...is.object, must: 'an error' }, is.function),
      when: is.oneOf('before', 'after'),
      name: is.text,
      clock: is.clock,
    });
    super(options.clock);
    this.options = { ...options };
    this.seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
    this.draw = seededDraws(this.seed);
  }

  /** @internal */
  link(next: Step): Step {
    const { rate = 1, when = 'before' } = this.options;
    const nextAfterWait = unlessAborted(next);
    const before: Step = (call, scope, attempt) =>
      this.inject(when, scope).then(() => nextAfterWait(call, scope, attempt));
    const after: Step = async (call, scope, attempt) => {
      const value = await next(call, scope, attempt);
      await this.inject(when, scope).catch((error: unknown) => {
        release(value);
        throw error;
      });
      return value;
    };
    const faulty = when === 'before' ? before : after;
    return this.observed((call, scope, attempt) =>
      (this.isEnabled() && this.draw() < rate ? faulty : next)(call, scope, attempt),
    );
  }

  private isEnabled(): boolean {
    const { enabled = false } = this.options;
    if (typeof enabled === 'boolean') return enabled;
    // A switch that throws, or gives a promise or the text "false", is off.
    let answer: unknown;
    notify(() => (answer = enabled()), undefined);
    return answer === true;
  }

  private async inject(when: Moment, scope: Scope): Promise<void> {
    const { name, latencyMs = 0 } = this.options;
    const error = this.makeError(when);
    // Whatever the error claims, the call was made, and must not be repeated as if it had not been.
    if (when === 'after') annotate(error, { mayHaveSucceeded: true });
    this.injections.emit({ when, latencyMs, error });
    const fault = error === undefined ? 'latency' : 'error';
    telemetry.emit({ type: 'chaos', name, keyed: this.keyTag, when, fault });
    if (latencyMs > 0) await sleep(latencyMs, scope.signal, this.clock);
    if (error !== undefined) throw error;
  }

  private makeError(when: Moment): unknown {
    const { error, latencyMs } = this.options;
    if (error) return typeof error === 'function' ? error() : error;
    return latencyMs === undefined ? new ChaosError(when) : undefined;
  }
}

/** Fails or delays a share of calls, to test what is around it. It does nothing unless `enabled`. */
export function chaos(options: ChaosOptions = {}): ChaosPolicy {
  return new ChaosPolicy(options);
}
