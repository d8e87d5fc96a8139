import {
  exponential,
  isBackoff,
  toBackoff,
  type Backoff,
  type BackoffOption,
} from '@holdfast/backoff';
import { checkOptions, describeError, is, optionError } from '@holdfast/core';

interface OwnOptions {
  /** Runs of the handler, the first included. Parking spends none. Default 10. */
  maxAttempts?: number;
  /** Default `exponential({ initialMs: 10_000, maxMs: 900_000 })`. */
  backoff?: BackoffOption;
  /** Gives other attempts or another backoff for the error that it is shown, or nothing to keep these. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- as in Promise.catch
  byError?: (error: any) => RetryOverrides | undefined | false;
  /** No try is scheduled later than this after the first failure. Default 24 hours. */
  maxAgeMs?: number;
  /**
   * Default true: while other messages fail too, a message waits without spending attempts, and throttling
   * slows the handler. With false, only a policy's refusal or a breaker parks it, which suits tests.
   */
  parkInOutage?: boolean;
  /** A blocked message waits for half to all of the outage's age, taken as at least this. Default 30 s. */
  minParkMs?: number;
  /** The most that the outage's age is taken to be. Default 6 minutes, and more for a large backlog; with `pauseWhileOpen`, `minParkMs`. */
  maxParkMs?: number;
  /** Extra runs in place, within the lock, before the first reschedule. They spend no attempt. Default 0. */
  quickRetries?: number;
  /** The wait before each quick retry. Default 200. */
  quickRetryDelayMs?: number;
}

/** Options of the `retry` policy, which the compiler would otherwise let pass for these. */
type CallOption =
  | 'name'
  | 'maxElapsedMs'
  | 'maxRetryAfterMs'
  | 'budget'
  | 'idempotent'
  | 'when'
  | 'whenResult'
  | 'classify';

/** How a failing message is tried again. The defaults give about 50 minutes of tries. */
export interface RetryOptions extends OwnOptions, Partial<Record<CallOption, never>> {}

export type RetryOverrides = Pick<OwnOptions, 'maxAttempts' | 'backoff'>;

export type RecoverySettings = Required<Omit<OwnOptions, 'backoff' | 'byError'>> & {
  backoff: Backoff;
  byError?: RetryOptions['byError'];
  /** Gives a parking's shortest wait, in place of `backoff`. */
  parkingBackoff?: Backoff;
  /** Whether a large backlog may wait longer than `maxParkMs`, as that was not given. */
  parkingGrows: boolean;
};

export const defaultBackoff = exponential({ initialMs: 10_000, maxMs: 900_000 });
const DEFAULT_MIN_PARK_MS = 30_000;
const overrideRules = { maxAttempts: is.integer(1), backoff: isBackoff };

/** For a worker that pauses. Its backlog waits in the queue, so a long parking would only make a message late. */
export function withShortParking(options: RetryOptions = {}): RetryOptions {
  return { ...options, maxParkMs: options.maxParkMs ?? options.minParkMs ?? DEFAULT_MIN_PARK_MS };
}

export function recoverySettings(owner: string, options: RetryOptions = {}): RecoverySettings {
  checkOptions<OwnOptions>(`${owner}: retry`, options, {
    ...overrideRules,
    byError: is.function,
    maxAgeMs: is.number(1),
    parkInOutage: is.boolean,
    minParkMs: is.number(1),
    maxParkMs: is.number(1),
    quickRetries: is.integer(0),
    quickRetryDelayMs: is.number(0),
  });
  const minParkMs =
    options.minParkMs ?? Math.min(DEFAULT_MIN_PARK_MS, options.maxParkMs ?? Infinity);
  const maxParkMs = options.maxParkMs ?? Math.max(360_000, minParkMs);
  if (maxParkMs < minParkMs)
    throw optionError(
      `${owner}: retry`,
      'maxParkMs',
      `at least minParkMs (${minParkMs})`,
      maxParkMs,
    );
  const backoff = toBackoff(options.backoff ?? defaultBackoff);
  // Someone who asks for an hour between tries means it in an outage too, unless they bound parking.
  const mostMs = options.backoff && options.maxParkMs === undefined ? Infinity : maxParkMs;
  return {
    maxAttempts: options.maxAttempts ?? 10,
    backoff,
    parkingBackoff: { delayMs: (...retry) => Math.min(backoff.delayMs(...retry), mostMs) },
    byError: options.byError,
    maxAgeMs: options.maxAgeMs ?? 24 * 3_600_000,
    parkInOutage: options.parkInOutage ?? true,
    minParkMs,
    maxParkMs,
    parkingGrows: options.maxParkMs === undefined,
    quickRetries: options.quickRetries ?? 0,
    quickRetryDelayMs: options.quickRetryDelayMs ?? 200,
  };
}

/** The settings for one error. If `byError` throws, or gives what is not valid, the usual ones apply. */
export function settingsFor(
  settings: RecoverySettings,
  error: unknown,
  logError: (fields: object, line: string) => void,
): RecoverySettings {
  try {
    return overridden(settings, error);
  } catch (mistake) {
    logError({ error: describeError(mistake) }, 'byError failed, and is ignored');
    return settings;
  }
}

function overridden(settings: RecoverySettings, error: unknown): RecoverySettings {
  const overrides = settings.byError?.(error);
  if (!overrides) return settings;
  if (overrides instanceof Promise) {
    overrides.catch(() => {});
    throw optionError('retry', 'what byError returns', 'settings or nothing', overrides);
  }
  checkOptions('retry.byError', overrides, overrideRules);
  const { maxAttempts = settings.maxAttempts, backoff } = overrides;
  if (!backoff) return { ...settings, maxAttempts };
  return { ...settings, maxAttempts, backoff: toBackoff(backoff), parkingBackoff: undefined };
}
