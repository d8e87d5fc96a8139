import { constant, exponential, linear, type Backoff } from '@holdfast/backoff';
import type { RetryOptions } from '@holdfast/recovery';
import { Option, type Command } from 'commander';

import { CommandError, parseDuration, wholeNumber } from '../shared';

/** The flags for a worker's or trigger's `retry` option. */
export interface RetryFlags {
  maxAttempts?: number;
  backoff?: 'exponential' | 'linear' | 'constant';
  delay?: number;
  maxDelay?: number;
  maxAge?: number;
}

export function addRetryFlags(command: Command): Command {
  return command
    .optionsGroup('Your retry policy:')
    .option('--max-attempts <count>', 'runs of the handler (default: 10)', wholeNumber(1))
    .addOption(
      new Option('--backoff <curve>', 'how the waits grow').choices([
        'exponential',
        'linear',
        'constant',
      ]),
    )
    .option('--delay <time>', 'the first wait (default: 10s)', parseDuration)
    .option('--max-delay <time>', 'the longest wait (default: 15m)', parseDuration)
    .option('--max-age <time>', 'how long to keep trying (default: 24h)', parseDuration);
}

function backoffOf({ backoff, delay, maxDelay }: RetryFlags): Backoff | undefined {
  if ((backoff ?? delay ?? maxDelay) === undefined) return undefined;
  const initialMs = delay ?? Math.min(10_000, maxDelay ?? Infinity);
  const maxMs = maxDelay ?? Math.max(900_000, initialMs);
  if (maxMs < initialMs) throw new CommandError('--max-delay must be at least --delay.');
  if (backoff === 'constant') return constant({ delayMs: initialMs });
  return (backoff === 'linear' ? linear : exponential)({ initialMs, maxMs });
}

export function retryOptionsOf(flags: RetryFlags): RetryOptions {
  return { maxAttempts: flags.maxAttempts, backoff: backoffOf(flags), maxAgeMs: flags.maxAge };
}
