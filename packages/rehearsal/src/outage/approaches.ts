import { constant, exponential } from '@holdfast/backoff';
import { circuitBreaker } from '@holdfast/circuit-breaker';
import { classify, type Verdict } from '@holdfast/classification';
import type { Clock } from '@holdfast/core';
import { compose, retry } from '@holdfast/policies';
import {
  CircuitPause,
  decide,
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
  handle(): Promise<unknown>;
  pause?: CircuitPause;
}

/** A way to handle an outage: your policy, or a baseline. */
export interface Approach {
  name: string;
  setUp(environment: Environment): {
    newApp(): App;
    onFailure(error: unknown, history: History): Action;
  };
}

function failureDecider(
  { clock, random }: Environment,
  options: RetryOptions | undefined,
  toFailure = (error: unknown): Failure => failureOf(error, classify),
): (error: unknown, history: History) => Action {
  const settings = recoverySettings('rehearse', options);
  return (error, history) =>
    decide({ failure: toFailure(error), history, settings, now: clock.now(), draw: random() });
}

export function yourPolicy(options: PolicyOptions): Approach {
  const { callRetry, sharedStore = true, pauseWhileOpen } = options;
  return {
    name: 'Your policy',
    setUp(environment) {
      const { clock, random, call } = environment;
      const store = sharedStore ? memoryCircuitStore(clock) : undefined;
      function newApp(): App {
        const retries = callRetry === false ? [] : [retry({ ...callRetry, clock, random })];
        const breakers =
          options.breaker === false
            ? []
            : [circuitBreaker({ name: 'rehearsal', ...options.breaker, clock, random, store })];
        const pipeline = compose(...retries, ...breakers);
        return {
          handle: () => pipeline.execute(call),
          pause: pauseWhileOpen ? new CircuitPause(breakers, clock) : undefined,
        };
      }
      const retryOptions = pauseWhileOpen ? withShortParking(options.retry) : options.retry;
      return { newApp, onFailure: failureDecider(environment, retryOptions) };
    },
  };
}

// The baselines do not park, so an open circuit's refusal counts as an ordinary failure.
const verdict: Verdict = { kind: 'transient', reason: 'Failed', mayHaveSucceeded: false };
const plainFailure = (): Failure => ({ type: 'error', verdict });

export const BASELINES: readonly Approach[] = [
  {
    name: 'Host default (abandon, 10 times)',
    setUp: ({ call }) => ({
      newApp: () => ({ handle: call }),
      onFailure: () => ({ action: 'abandon' }),
    }),
  },
  {
    name: 'Reschedule every 60 s, 15 times',
    setUp(environment) {
      const options = { maxAttempts: 16, backoff: constant({ delayMs: 60_000, jitter: 0 }) };
      return {
        newApp: () => ({ handle: environment.call }),
        onFailure: failureDecider(environment, options, plainFailure),
      };
    },
  },
  {
    name: 'Tuned backoff, a breaker each',
    setUp(environment) {
      const backoff = exponential({ initialMs: 10_000, maxMs: 300_000 });
      return {
        newApp() {
          const breaker = circuitBreaker({ name: 'rehearsal', clock: environment.clock });
          return { handle: () => breaker.execute(environment.call) };
        },
        onFailure: failureDecider(environment, { maxAttempts: 1_000, backoff }, plainFailure),
      };
    },
  },
];
