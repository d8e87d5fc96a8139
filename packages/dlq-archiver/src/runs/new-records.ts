import type { ArchiveEntry } from '../archive/record';
import { search } from '../archive/search';
import type { RecordStore } from '../archive/store';

const CLOCK_SKEW_MS = 300_000;

type Link = Pick<
  ArchiveEntry,
  'id' | 'system' | 'messageId' | 'enqueuedAt' | 'archivedAt' | 'replays' | 'reason' | 'description'
>;

/** The same for all records of one message, however often it was replayed. */
export const messageKeyOf = ({ system, messageId, enqueuedAt }: Link): string =>
  JSON.stringify([system, messageId, enqueuedAt.getTime()]);

/** Of one message's records, the one that this record's copy became. `replays` is the count that the copy carried. */
export function successorAmong<Other extends Link>(
  others: Other[],
  entry: Link,
  replays: number,
): Other | undefined {
  const later = others
    .filter(({ id, archivedAt }) => id !== entry.id && archivedAt >= entry.archivedAt)
    .sort((one, other) => +one.archivedAt - +other.archivedAt);
  // A Storage Queue message does not count its replays.
  return entry.system === 'storagequeue' ? later[0] : later.find((one) => one.replays === replays);
}

/** The records that a run's copies may have become. */
export class NewRecords {
  private readonly untracedIn = new Set<string>();
  private readonly byMessage = new Map<string, Link[]>();

  private constructor(private readonly startedAt: Date) {}

  static async since(
    startedAt: Date,
    store: RecordStore,
    signal?: AbortSignal,
  ): Promise<NewRecords> {
    const found = new NewRecords(startedAt);
    const filter = { since: new Date(+startedAt - CLOCK_SKEW_MS), ignoreArchivedAt: true };
    for await (const entry of search(store, filter, { signal, onUnreadable() {} })) {
      const isUnmarked = entry.system === 'storagequeue';
      if (isUnmarked ? entry.archivedAt > startedAt : entry.replays > 0) found.add(entry);
    }
    return found;
  }

  successorOf(entry: ArchiveEntry, replays: number): Link | undefined {
    return successorAmong(this.byMessage.get(messageKeyOf(entry)) ?? [], entry, replays);
  }

  /** Whether this Storage Queue has poisoned a message without a trailer, which loses its id on the way. */
  hasUntracedIn(queue: string): boolean {
    return this.untracedIn.has(queue.toLowerCase());
  }

  private add(entry: ArchiveEntry): void {
    // A message that gains its trailer only now has the id and the time of its copy.
    if (entry.system === 'storagequeue' && +entry.enqueuedAt >= +this.startedAt - 1_000)
      this.untracedIn.add(entry.source);
    const key = messageKeyOf(entry);
    this.byMessage.set(key, [...(this.byMessage.get(key) ?? []), entry]);
  }
}
