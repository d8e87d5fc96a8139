import { expandSettings } from '@holdfast/connections';
import { OptionError } from '@holdfast/core';

import { matches, includesIgnoringCase } from '../archive/filter';
import { isClaimed, type ArchiveEntry } from '../archive/record';
import { OUTCOME_UNKNOWN } from '../dead-letter';
import type { ReplaySettings } from './options';

export type SkipReason = 'expired' | 'outcomeUnknown' | 'noTarget' | 'claimed';

export const isExpired = ({ expiresAt }: ArchiveEntry, now: number): boolean =>
  expiresAt !== undefined && expiresAt.getTime() <= now;

export function targetOf(entry: ArchiveEntry, settings: ReplaySettings): string | undefined {
  const named = settings.target && expandSettings(settings.target).trim();
  if (named && entry.source.startsWith(`${named.toLowerCase()}/subscriptions/`)) {
    throw new OptionError(
      `replay: "${named}" is the topic of ${entry.source}, and what is sent there reaches every subscription. Name the subscription's retry queue.`,
    );
  }
  if (named) return named;
  // Two namespaces can share an archive, and have queues of one name.
  const host = entry.host && settings.hostFor(entry);
  return host && host !== entry.host ? undefined : entry.target;
}

/** The same for all records that go to one queue. */
export const routeOf = (entry: ArchiveEntry, settings: ReplaySettings): string =>
  `${entry.system} ${targetOf(entry, settings)?.toLowerCase()}`;

/** Why this record must not be sent now, if there is a reason. */
export function skipReasonOf(
  entry: ArchiveEntry,
  settings: ReplaySettings,
): SkipReason | undefined {
  const { filter, startedAt, includeExpired } = settings;
  const now = settings.runtime.clock.now();
  const wasJustReplayed = entry.replayedAt !== undefined && entry.replayedAt > startedAt;
  if (isClaimed(entry, now) || wasJustReplayed || !matches(entry, filter)) return 'claimed';
  if (
    includesIgnoringCase(OUTCOME_UNKNOWN, entry.reason) &&
    !includesIgnoringCase(filter.reason, OUTCOME_UNKNOWN)
  )
    return 'outcomeUnknown';
  if (isExpired(entry, now) && !includeExpired) return 'expired';
  return targetOf(entry, settings) === undefined ? 'noTarget' : undefined;
}
