import { search } from '../archive/archive';
import type { ArchiveFilter } from '../archive/filter';
import type { ArchiveEntry } from '../archive/record';
import { mapFewAtOnce } from '../batches';
import { causeOf, replayKeyOf } from '../dead-letter';
import type { CopyStatus } from '../transports/transport';
import type { ReplayCopy } from './sender';
import type { ReplaySettings } from './options';

// A running archiver can take a failed message out of the dead-letter queue before anyone peeks.

const CLOCK_SKEW_MS = 60_000;

function statusOf(entry: ArchiveEntry): CopyStatus {
  const id = replayKeyOf(entry.messageId, entry.enqueuedAt.getTime(), entry.replays);
  return { id, state: 'dead-lettered', cause: causeOf(entry) };
}

async function findInArchive(
  { archive }: ReplaySettings,
  filter: ArchiveFilter,
  isWanted: (entry: ArchiveEntry) => boolean,
): Promise<CopyStatus[]> {
  const found: CopyStatus[] = [];
  for await (const entry of search(archive.store, { ...filter, ignoreArchivedAt: true })) {
    if (isWanted(entry)) found.push(statusOf(entry));
  }
  return found;
}

/** Records of messages that were replayed like this one, and have failed since the replay began. */
export async function recentArchivedFailures(
  sample: ArchiveEntry,
  target: string,
  settings: ReplaySettings,
): Promise<CopyStatus[]> {
  const { startedAt } = settings;
  // Nothing marks a Storage Queue message as replayed, and its times are in whole seconds.
  const isUnmarked = sample.system === 'storagequeue';
  const since = new Date(startedAt.getTime() - (isUnmarked ? 1_000 : 0));
  const isWanted = (entry: ArchiveEntry): boolean =>
    entry.archivedAt > startedAt && (isUnmarked || entry.replays > 0);
  const sources = [...new Set([sample.source, target.toLowerCase()])];
  const found = await mapFewAtOnce(sources, (source) =>
    findInArchive(settings, { source, since }, isWanted),
  );
  return found.flat();
}

/** Records of exactly these replays, found through the index by message id. */
export async function archivedFailuresOf(
  copies: ReplayCopy[],
  target: string,
  settings: ReplaySettings,
): Promise<CopyStatus[]> {
  if (copies[0]?.entry.system === 'storagequeue')
    return recentArchivedFailures(copies[0].entry, target, settings);
  const since = new Date(settings.startedAt.getTime() - CLOCK_SKEW_MS);
  const lookups = copies.flatMap(({ entry, message, replayKey }) => {
    const isWanted = (found: ArchiveEntry): boolean =>
      found.messageId === message.messageId || statusOf(found).id === replayKey;
    // In every source: a retry queue's dead letters go under its subscription's name or its own.
    return [entry.messageId, message.messageId].map(
      (messageId) => () => findInArchive(settings, { messageId, since }, isWanted),
    );
  });
  return (await mapFewAtOnce(lookups, (lookup) => lookup())).flat();
}
