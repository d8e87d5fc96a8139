import { isBackoff } from '@holdfast/backoff';
import { Judge, judgeRules, type JudgeOptions, type Verdict } from '@holdfast/classification';
import {
  BasePolicy,
  checkOptions,
  currentCaller,
  is,
  optionError,
  refuse,
  telemetry,
  type Call,
  type Clock,
  type Event,
  type Rules,
  type Scope,
  type Step,
  type Subscription,
} from '@holdfast/core';

import { Admission } from './admission';
import type { Circuit, CircuitState } from './machine/circuit';
import {
  CircuitController,
  type CircuitChange,
  type CircuitOptions,
  type Refusal,
} from './machine/controller';
import { refusalError } from './errors';
import type * as shared from './shared/shared-controller';
import { isStore, type CircuitStore } from './shared/store';
import { tripRules } from './trip/options';

/** The options of `circuitBreaker`. */
export interface CircuitBreakerOptions extends CircuitOptions, JudgeOptions {
  /** Names the dependency in errors and telemetry. Default `'default'`, or in a `keyed` its name and the key. */
  name?: string;
  /** Shares the circuit with every breaker of this name that has the same store. */
  store?: CircuitStore;
  /** Default: real time. */
  clock?: Clock;
}

const rules: Rules<CircuitBreakerOptions> = {
  name: is.text,
  ...tripRules,
  openMs: is.either(is.number(0), isBackoff),
  successThreshold: is.integer(1),
  probeTimeoutMs: is.number(1),
  ...judgeRules,
  store: isStore,
  clock: is.clock,
  random: is.function,
};

// An unknown outcome is permanent for its message, but it stands for a timeout or the like.
const blamesTheDependency = ({ kind, reason, conflict }: Verdict): boolean =>
  kind === 'permanent' ? reason === 'OutcomeUnknown' : kind !== 'blocked' && !conflict;

/** Whether the running handler's message has failed before. */
const isRedelivery = (): boolean => currentCaller()?.hasFailedBefore ?? false;

/** Refuses calls while a dependency is failing, and probes it until it is well. */
export class CircuitBreaker extends BasePolicy {
  readonly name: string;
  private readonly controller: CircuitController | shared.SharedController;
  private readonly judge: Judge;
  private shared: Admission | undefined;

  constructor(options: CircuitBreakerOptions) {
    checkOptions('circuitBreaker', options, rules);
    super(options.clock);
    const { keyTag } = this;
    this.name = options.name ?? (keyTag ? `${keyTag.metricName}/${keyTag.key}` : 'default');
    this.judge = new Judge(options, blamesTheDependency);
    this.controller = this.controllerFor(options);
    this.controller.changes.on(({ circuit: { state }, error }) =>
      telemetry.emit({ type: 'circuit', name: this.name, keyed: this.keyTag, state, error }),
    );
  }

  // The events are getters, since a `keyed` holds thousands of breakers that nobody listens to.

  /** The circuit has entered another state. */
  get onStateChange(): Event<CircuitState> {
    return (listener) => this.controller.changes.on(({ circuit }) => listener(circuit.state));
  }

  /** The circuit has opened on a failure, or been isolated. */
  get onBreak(): Event<{ error: unknown } | { isolated: true }> {
    return (listener) =>
      this.onEntering(['open', 'isolated'], ({ circuit, error }) =>
        listener(circuit.state === 'open' ? { error } : { isolated: true }),
      );
  }

  /** The open period is over, and the next call is a probe. */
  get onHalfOpen(): Event<void> {
    return (listener) => this.onEntering(['half-open'], () => listener());
  }

  /** The circuit has closed. */
  get onReset(): Event<void> {
    return (listener) => this.onEntering(['closed'], () => listener());
  }

  /** There is no timer: an open circuit turns half-open when it is next used or looked at. */
  get state(): CircuitState {
    return this.controller.current.state;
  }

  /** How long to wait before calling, and 0 when a call would be admitted now. */
  get retryAfterMs(): number {
    return this.controller.retryAfterMs;
  }

  /** Refuses every call until `reset()`. */
  isolate(): void {
    this.controller.isolate();
  }

  /** Closes the circuit and forgets its failures. */
  reset(): void {
    this.controller.reset();
  }

  /** @internal */
  override get isIdle(): boolean {
    return this.controller.isIdle;
  }

  /** @internal */
  override retire(): void {
    this.controller.retire();
  }

  /** @internal */
  link(next: Step): Step {
    const step = this.observed(next, this.judge);
    const proceed = (
      admitted: Circuit | Refusal,
      call: Call,
      scope: Scope,
      attempt: number | undefined,
      isAgain: boolean,
    ): Promise<unknown> => {
      if (admitted.state === 'refused') return refuse(refusalError(this.name, admitted));
      const { onValue, onError } = this.admissionFor(admitted, scope, isAgain);
      return step(call, scope, attempt).then(onValue, onError);
    };
    const { controller } = this;
    if (!('admitWithFleet' in controller))
      return (call, scope, attempt) => {
        const isAgain = isRedelivery();
        return proceed(controller.admit(isAgain), call, scope, attempt, isAgain);
      };
    return (call, scope, attempt) => {
      const isAgain = isRedelivery();
      const admitted = controller.admitWithFleet(isAgain);
      if ('state' in admitted) return proceed(admitted, call, scope, attempt, isAgain);
      return this.afterStore(admitted, scope, (later) =>
        proceed(later, call, scope, attempt, isAgain),
      );
    };
  }

  private controllerFor(
    options: CircuitBreakerOptions,
  ): CircuitController | shared.SharedController {
    const { name, store } = options;
    if (!store) return new CircuitController(options, this.clock);
    // Unnamed breakers of different dependencies would open each other's circuit.
    if (!name) throw optionError('circuitBreaker', 'name', 'given when store is', name);
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a file of its own, read only now
    const code = require('./shared/shared-controller') as typeof shared;
    return new code.SharedController({ ...options, name, store }, this.clock);
  }

  /** An abort ends the wait at once, and gives back a lease that arrives after it. */
  private afterStore(
    admitting: Promise<Circuit | Refusal>,
    scope: Scope,
    proceed: (admitted: Circuit | Refusal) => Promise<unknown>,
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const watching = scope.watch(() => reject(scope.reason));
      admitting.then((admitted) => {
        watching?.dispose();
        if (!scope.aborted) resolve(proceed(admitted));
        else if (admitted.state !== 'refused') this.controller.inconclusive(admitted);
      }, reject);
    });
  }

  // Calls that cannot be aborted have no state of their own, so a generation's calls share one.
  private admissionFor(admitted: Circuit, scope: Scope, isAgain: boolean): Admission {
    const { name, controller, judge } = this;
    if (scope.canAbort || isAgain)
      return new Admission(name, controller, judge, admitted, scope, isAgain);
    if (this.shared?.admitted !== admitted)
      this.shared = new Admission(name, controller, judge, admitted, scope, false);
    return this.shared;
  }

  private onEntering(
    states: CircuitState[],
    listener: (change: CircuitChange) => unknown,
  ): Subscription {
    return this.controller.changes.on(
      (change) => states.includes(change.circuit.state) && listener(change),
    );
  }
}

/** A circuit breaker. Make one for each dependency, and share it between all calls to it. */
export function circuitBreaker(options: CircuitBreakerOptions = {}): CircuitBreaker {
  return new CircuitBreaker(options);
}
