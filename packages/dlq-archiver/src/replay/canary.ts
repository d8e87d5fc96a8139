import { safeText, sleep } from '@holdfast/core';
import { timeout, TimeoutError } from '@holdfast/policies';

import type { FailureWatcher, CopyStatus } from '../transports/transport';
import type { ReplayCopy } from './sender';
import { archivedFailuresOf } from './archived-failures';
import type { ReplaySettings, ReplayStop } from './options';

const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 2_000;
// Triage can move a message from the dead-letter queue back to the queue, so one poll can miss it.
const CLEAN_POLLS = 2;
// Extra time for the poll that is running at the deadline. In a flooded queue it might never end.
const LAST_POLL_MS = 10_000;
const MAX_QUOTE_LENGTH = 300;

/** `3 rescheduled or parked, 1 dead-lettered again with "cause"`. */
export function describeFailures(failures: CopyStatus[]): string {
  const retrying = failures.filter(({ state }) => state === 'retrying').length;
  const dead = failures.length - retrying;
  const cause = failures.find((failure) => failure.cause)?.cause;
  const parts = [
    retrying > 0 && `${retrying} rescheduled or parked`,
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
  message: `The canary got no verdict in ${canaryTimeoutMs / 1_000} s: ${why}`,
});

async function watch(
  canaries: ReplayCopy[],
  target: string,
  watcher: FailureWatcher,
  settings: ReplaySettings,
): Promise<ReplayStop | undefined> {
  const { canaryTimeoutMs, signal } = settings;
  const { clock } = settings.runtime;
  const copies = canaries.map(({ message }) => message);
  const deadline = clock.monotonic() + canaryTimeoutMs;
  let cleanPolls = 0;
  let firstExpiry = Infinity;
  for (let waitMs = FIRST_POLL_MS; cleanPolls < CLEAN_POLLS;) {
    let found = await watcher.findCopies(copies);
    if (found.length === 0) found = await archivedFailuresOf(canaries, target, settings);
    const failures = new Map(
      found.filter(({ state }) => state !== 'waiting').map((copy) => [copy.id, copy]),
    );
    if (failures.size > 0) {
      return {
        reason: 'canary-failed',
        message: `The canary failed in ${target}: of ${copies.length} sent, so far ${describeFailures([...failures.values()])}. Mend the cause, then replay again.`,
      };
    }
    // An expired message also disappears, and must not count as a success.
    if (clock.now() >= firstExpiry) {
      return {
        reason: 'canary-failed',
        message: `The canary expired in ${target} before it was seen to succeed. Its consumer is stopped or behind.`,
      };
    }
    firstExpiry = Math.min(...found.map(({ expiresAt = Infinity }) => expiresAt));
    cleanPolls = found.length === 0 ? cleanPolls + 1 : 0;
    if (cleanPolls > 0) continue;
    const leftMs = deadline - clock.monotonic();
    if (leftMs <= 0) {
      const where = `${found.length} of ${copies.length} may still be in ${target}`;
      return timedOut(settings, `${where}. Its consumer is stopped, behind, or retrying in place.`);
    }
    await sleep(Math.min(waitMs, leftMs), signal, clock);
    waitMs = Math.min(waitMs * 1.25, LONGEST_POLL_MS);
  }
  return undefined;
}

/** Waits until every canary has left the queue without failing. Gives the reason to stop, if there is one. */
export async function canaryVerdict(
  canaries: ReplayCopy[],
  target: string,
  watcher: FailureWatcher,
  settings: ReplaySettings,
): Promise<ReplayStop | undefined> {
  const { clock } = settings.runtime;
  try {
    return await timeout({ ms: settings.canaryTimeoutMs + LAST_POLL_MS, clock }).execute(
      ({ signal }) => watch(canaries, target, watcher, { ...settings, signal }),
      settings.signal,
    );
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw error;
    return timedOut(settings, `looking for it in ${target} and the archive took too long.`);
  }
}
