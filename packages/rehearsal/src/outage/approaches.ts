import { constant, exponential } from '@holdfast/backoff';
import { circuitBreaker } from '@holdfast/circuit-breaker';
import { classify, type Verdict } from '@holdfast/classification';
import { trackCallers, type Runtime } from '@holdfast/core';
import { compose, retry, timeout, type Policy } from '@holdfast/policies';
import {
  CircuitPause,
  Decider,
  failureOf,
  recoverySettings,
  withShortParking,
  type Action,
  type Failure,
  type History,
  type RetryOptions,
} from '@holdfast/recovery';

import type { Dependency } from './dependency';
import { memoryCircuitStore } from './memory-store';
import type { PolicyOptions } from './options';

/** What the instances of one run share. */
export interface Environment extends Runtime {
  dependency: Dependency;
}

/** A message as an instance sees it. */
export interface Order {
  id: string;
  history: History;
  isBad: boolean;
}

/** One instance of the app. */
export interface App {
  /** Runs a message through the handler, and gives the action to take. */
  process(order: Order): Promise<Action>;
  pause?: CircuitPause;
}

/** A way to handle an outage: your policy, or a baseline. */
export interface Approach {
  name: string;
  /** Gives the function that makes each instance. */
  setUp(environment: Environment): () => App;
}

const COMPLETE: Action = { action: 'complete' };

type Handler = (order: Order) => Promise<unknown>;

/** A handler that makes one call, through `guard`. */
function handlerWith(
  { dependency }: Environment,
  guard: Pick<Policy, 'execute'> = compose(),
): Handler {
  return ({ isBad }) =>
    dependency.isDeployBroken()
      ? Promise.reject(new TypeError("Cannot read properties of undefined (reading 'total')"))
      : guard.execute(() => dependency.call(isBad));
}

/** Tells the policies which message they run for. It slows every `await`, and only parking needs it. */
function withCaller(decider: Decider, handler: Handler): Handler {
  return (order) => {
    // Otherwise the figures would depend on what was last throttled in this process.
    trackCallers();
    return decider.run(order.history, () => handler(order));
  };
}

function appWith(
  decider: Decider,
  handler: Handler,
  toFailure = (error: unknown): Failure => failureOf(error, classify),
): App {
  return {
    async process(order) {
      const { id: messageId, history } = order;
      const message = { messageId, history, clockSkewMs: 0 };
      if (decider.pacer.isPacing) await decider.pacer.turn();
      try {
        await handler(order);
        decider.succeeded(message);
        return COMPLETE;
      } catch (error) {
        return decider.failed(message, toFailure(error)).action;
      }
    },
  };
}

export function yourPolicy(options: PolicyOptions): Approach {
  const { callRetry, timeoutMs, sharedStore = true, pauseWhileOpen } = options;
  return {
    name: 'Your policy',
    setUp(environment) {
      const { clock, random } = environment;
      const store = sharedStore ? memoryCircuitStore(clock) : undefined;
      const retryOptions = pauseWhileOpen ? withShortParking(options.retry) : options.retry;
      const settings = recoverySettings('rehearse', retryOptions);
      return () => {
        const retries = callRetry === false ? [] : [retry({ ...callRetry, clock, random })];
        const breakers =
          options.breaker === false
            ? []
            : [circuitBreaker({ name: 'rehearsal', ...options.breaker, clock, random, store })];
        const timeouts = timeoutMs ? [timeout({ ms: timeoutMs, clock })] : [];
        const pipeline = compose(...retries, ...breakers, ...timeouts);
        const decider = new Decider(settings, environment);
        return {
          ...appWith(decider, withCaller(decider, handlerWith(environment, pipeline))),
          pause: pauseWhileOpen ? new CircuitPause(breakers, decider.pacer) : undefined,
        };
      };
    },
  };
}

// The baselines do not park, so an open circuit's refusal counts as an ordinary failure.
const verdict: Verdict = { kind: 'transient', reason: 'Failed', mayHaveSucceeded: false };

function baselineApp(environment: Environment, retry: RetryOptions, handler: Handler): App {
  const settings = recoverySettings('rehearse', { ...retry, parkInOutage: false });
  return appWith(new Decider(settings, environment), handler, () => ({ type: 'error', verdict }));
}

export const BASELINES: readonly Approach[] = [
  {
    name: 'Host default (abandon, 10 times)',
    setUp: (environment) => () => {
      const handler = handlerWith(environment);
      return {
        process: (order) =>
          handler(order).then(
            () => COMPLETE,
            () => ({ action: 'abandon' }),
          ),
      };
    },
  },
  {
    name: 'Reschedule every 60 s, 15 times',
    setUp: (environment) => () => {
      const backoff = constant({ delayMs: 60_000, jitter: 0 });
      return baselineApp(environment, { maxAttempts: 16, backoff }, handlerWith(environment));
    },
  },
  {
    name: 'Tuned backoff, a breaker each',
    setUp: (environment) => () => {
      const backoff = exponential({ initialMs: 10_000, maxMs: 300_000 });
      const breaker = circuitBreaker({ name: 'rehearsal', clock: environment.clock });
      return baselineApp(
        environment,
        { maxAttempts: 1_000, backoff },
        handlerWith(environment, breaker),
      );
    },
  },
];
