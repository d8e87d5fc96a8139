// A running archiver can take a failed message out of the dead-letter queue before anyone peeks.
import type { ArchiveFilter } from '../archive/filter';
import type { ArchiveEntry } from '../archive/record';
import { mapFewAtOnce } from '../batches';
import { causeOf, replayKeyOf } from '../dead-letter';
import type { CopyStatus } from '../transports/transport';
import type { ReplayCopy } from './copy';
import type { ReplaySettings } from './options';
import { searchPatiently } from './reader';

const CLOCK_SKEW_MS = 60_000;

function statusOf(entry: ArchiveEntry): CopyStatus {
  const id = replayKeyOf(entry.messageId, entry.enqueuedAt.getTime(), entry.replays);
  return { id, state: 'dead-lettered', cause: causeOf(entry) };
}

async function findInArchive(
  settings: ReplaySettings,
  filter: ArchiveFilter,
  isWanted: (entry: ArchiveEntry) => boolean,
): Promise<CopyStatus[]> {
  const found: CopyStatus[] = [];
  for await (const { entry } of searchPatiently(settings, { ...filter, ignoreArchivedAt: true })) {
    if (isWanted(entry)) found.push(statusOf(entry));
  }
  return found;
}

/** Records of messages that were replayed like this one, and have failed since a time. */
export async function recentArchivedFailures(
  sample: ArchiveEntry,
  target: string,
  from: Date,
  settings: ReplaySettings,
): Promise<CopyStatus[]> {
  // Nothing marks a Storage Queue message as replayed, and its times are in whole seconds.
  const isUnmarked = sample.system === 'storagequeue';
  const since = new Date(from.getTime() - (isUnmarked ? 1_000 : 0));
  const isWanted = (entry: ArchiveEntry): boolean =>
    entry.archivedAt > from && (isUnmarked || entry.replays > 0);
  const sources = [...new Set([sample.source, target.toLowerCase()])];
  const found = await mapFewAtOnce(sources, (source) =>
    findInArchive(settings, { source, since }, isWanted),
  );
  return found.flat();
}

/** Records of exactly these replays, found through the index by message id. */
export async function archivedFailuresOf(
  copies: ReplayCopy[],
  canary: { target: string; since: Date },
  settings: ReplaySettings,
): Promise<CopyStatus[]> {
  if (copies[0]?.entry.system === 'storagequeue')
    return recentArchivedFailures(copies[0].entry, canary.target, canary.since, settings);
  const since = new Date(canary.since.getTime() - CLOCK_SKEW_MS);
  const lookups = copies.flatMap(({ entry, message, replayKey }) => {
    // A worker for another source takes the copy for an original, and knows it by the copy's id.
    const isUnderCopyId = (found: ArchiveEntry): boolean =>
      found.messageId === message.messageId &&
      (!settings.keepMessageId || found.archivedAt > canary.since);
    const isWanted = (found: ArchiveEntry): boolean =>
      isUnderCopyId(found) || statusOf(found).id === replayKey;
    // In every source: a retry queue's dead letters go under its subscription's name or its own.
    return [...new Set([entry.messageId, message.messageId])].map((messageId) => async () => {
      const found = await findInArchive(settings, { messageId, since }, isWanted);
      return found.map((status) => ({ ...status, id: replayKey }));
    });
  });
  return (await mapFewAtOnce(lookups, (lookup) => lookup())).flat();
}
