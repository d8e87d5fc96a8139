import type { PeekedMessageItem } from '@azure/storage-queue';
import { ConnectionError, type QueueConnection } from '@holdfast/connections';

import { poisonQueueOf } from './names';
import { isQueueMissing, StorageQueue } from './queue';

/** Reads a queue's poison queue. That is created with its first message, so a missing one is empty. */
export class PoisonQueueReader {
  private readonly queue: StorageQueue;
  private readonly poisonQueue: StorageQueue;

  constructor(
    connection: QueueConnection,
    private readonly queueName: string,
  ) {
    this.queue = new StorageQueue(connection, queueName);
    this.poisonQueue = new StorageQueue(connection, poisonQueueOf(queueName));
  }

  count(): Promise<number> {
    return this.poisonQueue.count().catch((error: unknown) => this.ifMissing(error, 0));
  }

  peek(count: number): Promise<PeekedMessageItem[]> {
    return this.poisonQueue.peek(count).catch((error: unknown) => this.ifMissing(error, []));
  }

  private async ifMissing<Result>(error: unknown, empty: Result): Promise<Result> {
    if (!isQueueMissing(error)) throw error;
    // If the queue itself is missing too, the name is wrong.
    await this.queue.probe().catch((cause: unknown) => {
      if (!isQueueMissing(cause)) throw cause;
      const message = `The queue "${this.queueName}" does not exist in this storage account.`;
      throw new ConnectionError(message, { cause });
    });
    return empty;
  }
}
