import type { QueueConnection } from '@holdfast/connections';
import type { AlertCause } from '@holdfast/core';
import { isQueueMissing, poisonQueueOf, StorageQueue } from '@holdfast/storage-queue';

/** The dead letters in one place. With `isPartial` there may be more. */
export interface Reading {
  count: number;
  isPartial: boolean;
  causes: AlertCause[];
}

/** Counts dead letters, at least far enough to tell whether there are more than `threshold`. */
export type Reader = (threshold: number, signal: AbortSignal) => Promise<Reading>;

/** The part of an archive that the check reads. */
export interface CountableArchive {
  countUnresolved(source: string, limit: number): Promise<number>;
}

const MIN_ARCHIVE_COUNTED = 1_000;

const allFor = (cause: string, count: number): AlertCause[] =>
  count > 0 ? [{ cause, count }] : [];

export function archiveReader(archive: CountableArchive, source: string): Reader {
  return async (threshold) => {
    const limit = Math.max(threshold + 1, MIN_ARCHIVE_COUNTED);
    const count = await archive.countUnresolved(source, limit);
    return {
      count,
      isPartial: count >= limit,
      causes: allFor('Archived and not yet resolved', count),
    };
  };
}

export function poisonQueueReader(connection: QueueConnection, queueName: string): Reader {
  return async () => {
    const poison = new StorageQueue(connection, poisonQueueOf(queueName));
    const count = await poison.count().catch(async (error: unknown) => {
      if (!isQueueMissing(error)) throw error;
      // It is created with its first message. But if the queue is missing too, the name is wrong.
      await new StorageQueue(connection, queueName).count();
      return 0;
    });
    return { count, isPartial: false, causes: allFor('In the poison queue', count) };
  };
}
