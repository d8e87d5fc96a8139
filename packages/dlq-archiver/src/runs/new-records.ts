import type { ArchiveEntry } from '../archive/record';
import { search } from '../archive/search';
import type { RecordStore } from '../archive/store';
import { copyIdOf, mayBeCopyId } from '../dead-letter';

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
  private readonly byMessage = new Map<string, Link[]>();
  private readonly byCopyId = new Map<string, Link>();
  /** By message, the Storage Queues that have poisoned one of which there is no earlier record. */
  private readonly untraced = new Map<string, string>();
  private untracedIn = new Set<string>();

  private constructor(private readonly startedAt: Date) {}

  static async since(
    startedAt: Date,
    store: RecordStore,
    signal?: AbortSignal,
  ): Promise<NewRecords> {
    const found = new NewRecords(startedAt);
    const filter = { since: new Date(+startedAt - CLOCK_SKEW_MS), ignoreArchivedAt: true };
    const earlier: string[] = [];
    for await (const entry of search(store, filter, { signal, onUnreadable() {} })) {
      if (entry.replays > 0 || entry.archivedAt > startedAt) found.add(entry);
      else if (found.mayBeUntraced(entry)) earlier.push(messageKeyOf(entry));
    }
    for (const key of earlier) found.untraced.delete(key);
    found.untracedIn = new Set(found.untraced.values());
    return found;
  }

  successorOf(entry: ArchiveEntry, replays: number): Link | undefined {
    return (
      successorAmong(this.byMessage.get(messageKeyOf(entry)) ?? [], entry, replays) ??
      this.byCopyId.get(copyIdOf(entry, replays))
    );
  }

  /** Whether this Storage Queue has poisoned a message that may be a copy without a trailer. */
  hasUntracedIn(queue: string): boolean {
    return this.untracedIn.has(queue.toLowerCase());
  }

  /** Such a copy has an id and a time of its own. A Storage Queue's times are in whole seconds. */
  private mayBeUntraced({ system, enqueuedAt }: ArchiveEntry): boolean {
    return system === 'storagequeue' && +enqueuedAt >= +this.startedAt - 1_000;
  }

  private add(entry: ArchiveEntry): void {
    const key = messageKeyOf(entry);
    if (this.mayBeUntraced(entry)) this.untraced.set(key, entry.source);
    if (entry.replays > 0 || entry.system === 'storagequeue')
      this.byMessage.set(key, [...(this.byMessage.get(key) ?? []), entry]);
    else if (mayBeCopyId(entry.messageId)) this.byCopyId.set(entry.messageId, entry);
  }
}
