import { constant, exponential } from '@holdfast/backoff';
import { circuitBreaker } from '@holdfast/circuit-breaker';
import { classify, type Verdict } from '@holdfast/classification';
import type { Clock } from '@holdfast/core';
import { compose, retry } from '@holdfast/policies';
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

import { memoryCircuitStore } from './memory-store';
import type { PolicyOptions } from './options';

/** What the instances of one run share. */
export interface Environment {
  clock: Clock;
  random(): number;
  call(): Promise<void>;
}

/** One instance of the app. */
export interface App {
  /** Runs a message through the handler, and says what is to become of it. */
  process(messageId: string, history: History): Promise<Action>;
  pause?: CircuitPause;
}

/** A way to handle an outage: your policy, or a baseline. */
export interface Approach {
  name: string;
  /** Gives the function that makes each instance. */
  setUp(environment: Environment): () => App;
}

const COMPLETE: Action = { action: 'complete' };

function appWith(
  decider: Decider,
  handler: () => Promise<unknown>,
  toFailure = (error: unknown): Failure => failureOf(error, classify),
): App {
  return {
    async process(messageId, history) {
      const message = { messageId, history, clockSkewMs: 0 };
      if (decider.pacer.isPacing) await decider.pacer.turn();
      try {
        await decider.run(history, handler);
        decider.succeeded(message);
        return COMPLETE;
      } catch (error) {
        return decider.failed(message, toFailure(error)).action;
      }
    },
  };
}

export function yourPolicy(options: PolicyOptions): Approach {
  const { callRetry, sharedStore = true, pauseWhileOpen } = options;
  return {
    name: 'Your policy',
    setUp(environment) {
      const { clock, random, call } = environment;
      const store = sharedStore ? memoryCircuitStore(clock) : undefined;
      const retryOptions = pauseWhileOpen ? withShortParking(options.retry) : options.retry;
      const settings = recoverySettings('rehearse', retryOptions);
      return () => {
        const retries = callRetry === false ? [] : [retry({ ...callRetry, clock, random })];
        const breakers =
          options.breaker === false
            ? []
            : [circuitBreaker({ name: 'rehearsal', ...options.breaker, clock, random, store })];
        const pipeline = compose(...retries, ...breakers);
        const decider = new Decider(settings, environment);
        return {
          ...appWith(decider, () => pipeline.execute(call)),
          pause: pauseWhileOpen ? new CircuitPause(breakers, decider.pacer) : undefined,
        };
      };
    },
  };
}

// The baselines do not park, so an open circuit's refusal counts as an ordinary failure.
const verdict: Verdict = { kind: 'transient', reason: 'Failed', mayHaveSucceeded: false };

function baselineApp(
  environment: Environment,
  retry: RetryOptions,
  handler: () => Promise<unknown>,
): App {
  const settings = recoverySettings('rehearse', { ...retry, parkInOutage: false });
  return appWith(new Decider(settings, environment), handler, () => ({ type: 'error', verdict }));
}

export const BASELINES: readonly Approach[] = [
  {
    name: 'Host default (abandon, 10 times)',
    setUp:
      ({ call }) =>
      () => ({
        process: () =>
          call().then(
            () => COMPLETE,
            () => ({ action: 'abandon' }),
          ),
      }),
  },
  {
    name: 'Reschedule every 60 s, 15 times',
    setUp: (environment) => () => {
      const backoff = constant({ delayMs: 60_000, jitter: 0 });
      return baselineApp(environment, { maxAttempts: 16, backoff }, environment.call);
    },
  },
  {
    name: 'Tuned backoff, a breaker each',
    setUp: (environment) => () => {
      const backoff = exponential({ initialMs: 10_000, maxMs: 300_000 });
      const breaker = circuitBreaker({ name: 'rehearsal', clock: environment.clock });
      return baselineApp(environment, { maxAttempts: 1_000, backoff }, () =>
        breaker.execute(environment.call),
      );
    },
  },
];
