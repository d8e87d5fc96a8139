import { safeText, sleep } from '@holdfast/core';
import { timeout, TimeoutError } from '@holdfast/policies';

import type { CopyStatus, FailureWatcher } from '../transports/transport';
import { archivedFailuresOf } from './archived-failures';
import type { ReplayCopy } from './copy';
import type { ReplaySettings, ReplayStop } from './options';

/** A few copies, whose fate decides whether more are sent. */
export interface Canary {
  copies: ReplayCopy[];
  target: string;
  watcher: FailureWatcher;
  /** When the watcher was opened. */
  since: Date;
  /** The share of them that need not succeed. */
  tolerance: number;
  /** Nothing can be sent in its place, so parked copies are worth a longer wait. */
  isLast?: boolean;
}

export interface Verdict {
  /** Absent if it passed. */
  stop?: ReplayStop;
  failures: CopyStatus[];
  /** The consumer has tried them, so other messages might do better. */
  wereTried?: boolean;
}

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 2_000;
// Extra time for the poll that is running at the deadline. In a flooded queue it might never end.
const LAST_POLL_MS = 10_000;
// Longer than a message parks by default.
const LONGEST_PARKED_MS = 600_000;
const MAX_QUOTE_LENGTH = 300;

/** `3 rescheduled or parked, 1 dead-lettered again with "cause"`. */
export function describeFailures(failures: CopyStatus[]): string {
  const dead = failures.filter(({ state }) => state === 'dead-lettered').length;
  const cause = failures.find((failure) => failure.cause)?.cause;
  const parts = [
    failures.length > dead && `${failures.length - dead} rescheduled or parked`,
    dead > 0 && `${dead} dead-lettered again`,
  ];
  const counts = parts.filter(Boolean).join(', ');
  if (cause) return `${counts} with "${safeText(cause, MAX_QUOTE_LENGTH)}"`;
  // A retry copy does not carry its error.
  const messageId = failures[0]?.messageId;
  if (!messageId) return counts;
  return `${counts} (the handler's log has the error: look for "${safeText(messageId, MAX_QUOTE_LENGTH)}")`;
}

const timedOut = ({ canaryTimeoutMs }: ReplaySettings, why: string): ReplayStop => ({
  reason: 'canary-timeout',
  message: `The canary neither passed nor failed within ${canaryTimeoutMs / 1_000} s: ${why}`,
});

function stillParked(parked: CopyStatus[], canary: Canary, hasSuccess: boolean): ReplayStop {
  const lastDueAt = Math.max(...parked.map(({ dueAt = 0 }) => dueAt));
  const until = lastDueAt > 0 ? `, the last until ${new Date(lastDueAt).toISOString()}` : '';
  const seen = `${parked.length} of ${canary.copies.length} are parked in ${canary.target}${until}`;
  if (hasSuccess)
    return { reason: 'canary-timeout', message: `The canary neither passed nor failed: ${seen}.` };
  return {
    reason: 'canary-failed',
    message: `The canary failed: ${seen}. A circuit is open, or the handler is failing. Fix the cause, then replay again.`,
  };
}

/** One status for each copy that has not been seen to succeed. */
async function look(canary: Canary, settings: ReplaySettings): Promise<CopyStatus[]> {
  const { copies, watcher } = canary;
  const inQueues = await watcher.findCopies(copies.map(({ message }) => message));
  const seen = new Set(inQueues.map(({ id }) => id));
  const missing = copies.filter(({ replayKey }) => !seen.has(replayKey));
  const archived = await archivedFailuresOf(missing, canary, settings);
  const latest = new Map([...inQueues, ...archived].map((status) => [status.id, status]));
  // Two messages with one id and one enqueue time have one key, and either may be the one that failed.
  const statuses = [...latest.values()].flatMap((status) => {
    const alike = copies.filter(({ replayKey }) => replayKey === status.id);
    return alike.length > 1 ? alike.map(() => status) : [status];
  });
  return statuses.slice(-copies.length);
}

/**
 * A parked copy has spent no attempt: an open circuit turned it away, or it failed among others. It
 * is waited for, unless nothing has succeeded and some have already failed for good or twice.
 */
function hasFailed(found: CopyStatus[], count: number, tolerated: number): boolean {
  const failed = found.filter(({ state }) => state === 'retrying' || state === 'dead-lettered');
  if (failed.length > tolerated) return true;
  const noneSucceeds = found.length === count && found.every(({ state }) => state !== 'waiting');
  return noneSucceeds && (failed.length > 0 || found.some(({ failedTwice }) => failedTwice));
}

async function watch(canary: Canary, settings: ReplaySettings): Promise<Verdict> {
  const { copies, target, watcher } = canary;
  const { canaryTimeoutMs, signal } = settings;
  const { clock } = settings.runtime;
  const tolerated = Math.floor(copies.length * canary.tolerance);
  const startedAt = clock.monotonic();
  let cleanPolls = 0;
  let firstExpiry = Infinity;
  for (let waitMs = FIRST_POLL_MS; ;) {
    const found = await timeout({ ms: canaryTimeoutMs + LAST_POLL_MS, clock }).execute(
      (call) => look(canary, { ...settings, signal: call.signal }),
      signal,
    );
    const failures = found.filter(({ state }) => state !== 'waiting');
    if (hasFailed(found, copies.length, tolerated)) {
      const message = `The canary failed in ${target}: of ${copies.length} sent, so far ${describeFailures(failures)}. Fix the cause, then replay again.`;
      return { stop: { reason: 'canary-failed', message }, failures, wereTried: true };
    }
    // An expired message also disappears, and must not count as a success.
    if (clock.now() >= firstExpiry) {
      const message = `The canary expired in ${target} before it was known to have succeeded. Its consumer is stopped or behind.`;
      return { stop: { reason: 'canary-failed', message }, failures };
    }
    firstExpiry = Math.min(...found.map(({ expiresAt = Infinity }) => expiresAt));
    cleanPolls = found.length <= tolerated ? cleanPolls + 1 : 0;
    if (cleanPolls >= watcher.looksToBeSure()) return { failures };
    if (cleanPolls > 0) continue;

    const parked = failures.filter(({ state }) => state === 'parked');
    const wereTried = failures.length === found.length;
    const isPromising = canary.isLast && wereTried && found.length < copies.length;
    const limitMs = isPromising && !settings.isTimeoutGiven ? LONGEST_PARKED_MS : canaryTimeoutMs;
    const leftMs = startedAt + limitMs - clock.monotonic();
    const late = parked.filter(({ dueAt = 0 }) => dueAt > clock.now() + leftMs);
    if (wereTried && (leftMs <= 0 || late.length > tolerated)) {
      return {
        stop: stillParked(parked, canary, found.length < copies.length),
        failures,
        wereTried,
      };
    }
    if (leftMs <= 0) {
      const why = `${found.length} of ${copies.length} may still be in ${target}. Its consumer is stopped, behind, or retrying in place.`;
      return { stop: timedOut(settings, why), failures };
    }
    settings.onCanary(parked.length);
    await sleep(Math.min(waitMs, leftMs), signal, clock);
    waitMs = Math.min(waitMs * 1.25, LONGEST_POLL_MS);
  }
}

/** Waits until enough of the copies have left the queue without failing, or cannot any more. */
export async function canaryVerdict(canary: Canary, settings: ReplaySettings): Promise<Verdict> {
  settings.onCanary(0);
  try {
    return await watch(canary, settings);
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw error;
    const why = `looking for it in ${canary.target} and the archive took too long.`;
    return { stop: timedOut(settings, why), failures: [] };
  }
}
