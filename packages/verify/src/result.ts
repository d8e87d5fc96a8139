import { classify } from '@holdfast/classification';
import { hasStatus } from '@holdfast/connections';
import { describeError, errorLine, HoldfastError, withMessage } from '@holdfast/core';
import { hasCode, isLockLost } from '@holdfast/service-bus';

/** Why a check says nothing either way. The last three mean that the run is worth repeating. */
export type NotTriedReason =
  'not-named' | 'rights' | 'tier' | 'settings' | 'unavailable' | 'in-use' | 'interrupted';

/** What one check found. */
export interface CheckResult {
  check: string;
  /** What holdfast takes to be true. */
  assumption: string;
  result: 'passed' | 'failed' | 'not-tried';
  /** Only if it was not tried. */
  reason?: NotTriedReason;
  /** What was seen. It holds no key, and no name of a namespace or an account. */
  detail?: string;
  durationMs: number;
}

/** The scratch queue's settings, which only a connection with Manage rights can read. */
export interface QueueFacts {
  tier: string;
  lockMs: number;
  partitioned: boolean;
  duplicateDetection: boolean;
}

/** What `verify` resolves with. */
export interface Verification {
  checks: CheckResult[];
  queue?: QueueFacts;
  /** What could not be removed afterwards, and why. */
  leftBehind: string[];
}

/** The service did not do what holdfast assumes. */
class Disproved extends HoldfastError {
  override name = 'Disproved';
}

export class NotTried extends HoldfastError {
  override name = 'NotTried';

  constructor(
    readonly reason: NotTriedReason,
    message: string,
  ) {
    super(message);
  }
}

export function ensure(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Disproved(otherwise);
}

/** Compares two values by their JSON. */
export function ensureEqual(what: string, seen: unknown, expected: unknown): void {
  const [seenText, expectedText] = [seen, expected].map((value) => JSON.stringify(value));
  ensure(seenText === expectedText, `${what}: expected ${expectedText}, but saw ${seenText}.`);
}

export const textOf = (error: unknown): string =>
  error instanceof HoldfastError ? error.message : errorLine(describeError(withMessage(error)));

export const lacksRights = (error: unknown): boolean =>
  hasCode(error, 'UnauthorizedAccess') || hasStatus(error, 401, 403);

// A lost lock or a conflict would pass in production, but here it is the service's answer.
function isUnavailable(error: unknown): boolean {
  if (error instanceof Disproved || isLockLost(error)) return false;
  const { kind, conflict } = classify(error);
  return (kind === 'transient' || kind === 'throttled') && !conflict;
}

// It reads the response, because some versions of the SDK leave the text out of their error.
function isAzuriteTooOld(error: unknown): boolean {
  const answer = (error as { response?: { bodyAsText?: string } } | undefined)?.response;
  return /API version \S+ is not supported by Azurite/.test(answer?.bodyAsText ?? '');
}

/** Tells an assumption that failed from one that could not be tried. */
export function resultOfError(error: unknown): Pick<CheckResult, 'result' | 'reason' | 'detail'> {
  const detail = textOf(error);
  if (error instanceof NotTried) return { result: 'not-tried', reason: error.reason, detail };
  if (lacksRights(error)) return { result: 'not-tried', reason: 'rights', detail };
  if (isAzuriteTooOld(error)) {
    const advice = "Azurite refuses the SDK's API version. Start it with --skipApiVersionCheck.";
    return { result: 'not-tried', reason: 'settings', detail: advice };
  }
  if (isUnavailable(error)) return { result: 'not-tried', reason: 'unavailable', detail };
  return { result: 'failed', detail };
}
