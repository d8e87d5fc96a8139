import { constant, exponential, linear, type Backoff } from '@holdfast/backoff';
import { checkOptions, is } from '@holdfast/core';
import type { RetryOptions } from '@holdfast/recovery';

/** How `serviceBusQueueWithRetries` retries. */
export interface ServiceBusRetryConfiguration {
  /** The handler runs once more than this. */
  maxRetries: number;
  /** The first wait. */
  delaySeconds: number;
  /** Default `'fixed'`. */
  retryStrategy?: 'fixed' | 'linear' | 'exponential';
  /** The longest linear or exponential wait. Default: no limit. */
  maxDelaySeconds?: number;
  /** Default 2. */
  exponentialFactor?: number;
  /** Default 1. */
  linearIncreaseSeconds?: number;
  /** Default 0.1: each wait is within 10% of its plain value. */
  jitter?: number;
  /** For sending copies. Default: the trigger's `connection`. */
  sendConnectionString?: string;
  /** Whether the original's expiry time holds for its copies. Default true. */
  preserveExpiresAt?: boolean;
}

const CENTURY_MS = 100 * 365 * 86_400_000;

function backoffOf(configuration: ServiceBusRetryConfiguration): Backoff {
  const { retryStrategy = 'fixed', delaySeconds, jitter = 0.1 } = configuration;
  if (retryStrategy === 'fixed') return constant({ delayMs: delaySeconds * 1_000, jitter });

  const { maxDelaySeconds, linearIncreaseSeconds = 1, exponentialFactor } = configuration;
  const maxMs = maxDelaySeconds === undefined ? CENTURY_MS : maxDelaySeconds * 1_000;
  const growth = { initialMs: Math.min(delaySeconds * 1_000, maxMs), maxMs, jitter };
  return retryStrategy === 'linear'
    ? linear({ ...growth, stepMs: linearIncreaseSeconds * 1_000 })
    : exponential({ ...growth, factor: exponentialFactor });
}

export function retryOf(owner: string, configuration: ServiceBusRetryConfiguration): RetryOptions {
  const isSeconds = is.number(0, CENTURY_MS / 1_000);
  checkOptions(`${owner}: retryConfiguration`, configuration, {
    maxRetries: is.required(is.integer(0)),
    delaySeconds: is.required(isSeconds),
    retryStrategy: is.oneOf('fixed', 'linear', 'exponential'),
    maxDelaySeconds: isSeconds,
    exponentialFactor: is.number(1),
    linearIncreaseSeconds: isSeconds,
    jitter: is.number(0, 1),
    sendConnectionString: is.text,
    preserveExpiresAt: is.boolean,
  });
  return {
    maxAttempts: configuration.maxRetries + 1,
    backoff: backoffOf(configuration),
    // This configuration has no age limit.
    maxAgeMs: CENTURY_MS,
    // It promises an exact number of runs.
    parkInOutage: false,
  };
}
