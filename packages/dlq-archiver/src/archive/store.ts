import type { Address } from '@holdfast/connections';

import type { RunStore } from '../runs/run';
import type { ArchiveFilter } from './filter';
import type { ArchiveEntry, UnreadableRecordError } from './record';

/** An entry as it was at one moment. A change based on it fails if the record has changed since. */
export interface StoredEntry extends ArchiveEntry {
  etag: string;
}

export interface NewRecord {
  entry: ArchiveEntry;
  /** The whole message, as AMQP. */
  bytes: Buffer;
  body: Buffer;
}

export interface StoredRecord {
  entry: StoredEntry;
  bytes: Buffer;
  /** The edited text of its body, gzipped. */
  edit?: Buffer;
}

/** A record as it is now, why it cannot be read, or nothing if it has gone. */
export type Reading = StoredRecord | UnreadableRecordError | undefined;

/** What a scan finds in a row: its entry, perhaps with the message, or why it cannot be read. */
export type Scanned = { entry: StoredEntry; bytes?: Buffer } | UnreadableRecordError;

export interface ScanOptions {
  /** A record's id, after which to start. */
  after?: string;
  /** The most rows that the caller will want. */
  pageSize?: number;
  /** Brings along the messages that are small enough. */
  withMessages?: boolean;
  /** Lets the scan leave out the records of these hosts, and those that name none. */
  exceptHosts?: string[];
  signal?: AbortSignal;
}

/** A `claimedUntil` that is present but undefined ends the claim. */
export type Change = Partial<
  Pick<
    ArchiveEntry,
    | 'status'
    | 'claimedUntil'
    | 'timesReplayed'
    | 'replayedAt'
    | 'replayedTo'
    | 'discardedAt'
    | 'discardReason'
    | 'editedIn'
    | 'runs'
  >
> & {
  /** Goes with `editedIn`. `null` removes the edit. */
  edit?: Buffer | null;
};

/** Where an archive keeps its records. */
export interface RecordStore {
  /** Whether records outlive the process. */
  readonly durable: boolean;
  readonly runs: RunStore;
  /** The storage account, if it is known. */
  readonly account?: Address;
  exists(signal?: AbortSignal): Promise<boolean>;
  create(signal?: AbortSignal): Promise<void>;
  /**
   * Stores each record whole, unless it is there already. Gives, by id, why some were refused for
   * their content, and throws if the store itself fails.
   */
  insert(records: NewRecord[], signal?: AbortSignal): Promise<Map<string, unknown>>;
  /** At least the entries that match, by source and then oldest first. `filter.id` is ignored. */
  scan(filter: ArchiveFilter, options?: ScanOptions): AsyncIterable<Scanned>;
  /** The sources that have records, in the order of a scan. */
  sources(signal?: AbortSignal): Promise<string[]>;
  find(id: string): Promise<StoredEntry | undefined>;
  read(id: string): Promise<StoredRecord | undefined>;
  /** In the order given. */
  readAll(entries: StoredEntry[]): Promise<Reading[]>;
  /**
   * Changes those that nobody else has changed, and gives them as they now are, in order. A call
   * that repeats a failed one under its `changeId` also gives those that the first had changed.
   */
  update(
    entries: StoredEntry[],
    change: (entry: StoredEntry) => Change,
    changeId?: string,
  ): Promise<StoredEntry[]>;
  /** Gives how many were still there. */
  remove(entries: StoredEntry[]): Promise<number>;
  /** Deletes what interrupted writes and deletions left behind before this time. */
  sweep(source: string | undefined, before: Date): Promise<void>;
}
