import type { DequeuedMessageItem } from '@azure/storage-queue';
import type { QueueConnection } from '@holdfast/connections';
import { OptionError } from '@holdfast/core';
import { poisonQueueOf, PoisonQueueReader, StorageQueue } from '@holdfast/storage-queue';

import { replayTextOf, toMessage } from './queue-message';
import type {
  DeadLetterQueue,
  LockedLetter,
  FailureWatcher,
  CopyStatus,
  Transport,
} from './transport';

const MAX_BATCH = 32;
// A longer pause only lets the message come again, to find its record already there.
const HIDDEN_MS = 60_000;

const hostOf = ({ url }: StorageQueue): string => new URL(url).hostname;

function poisonQueue(connection: QueueConnection, source: string): DeadLetterQueue {
  const poison = new StorageQueue(connection, poisonQueueOf(source));
  const reader = new PoisonQueueReader(connection, source);
  const hold = (item: DequeuedMessageItem): LockedLetter => ({
    message: toMessage(item, source),
    complete: () => poison.delete(item),
    release: async () => void (await poison.hide(item, 0)),
  });
  return {
    place: {
      system: 'storagequeue',
      host: hostOf(poison),
      source,
      foundIn: poisonQueueOf(source),
      target: source,
    },
    maxBatch: MAX_BATCH,
    receive: async (count) => (await poison.receive(count, HIDDEN_MS)).map(hold),
    async *peek() {
      yield* (await reader.peek(MAX_BATCH)).map((item) => toMessage(item, source));
    },
  };
}

/**
 * A message that waits for its retry is hidden from peeking, and has no properties to be known by.
 * So this goes by counts, which include what is hidden: a canary has passed once the queue is empty.
 */
async function queueFailureWatcher(
  queue: StorageQueue,
  poison: PoisonQueueReader,
): Promise<FailureWatcher> {
  let fewestPoisoned = await poison.count();

  async function recentFailures(): Promise<CopyStatus[]> {
    const count = await poison.count();
    fewestPoisoned = Math.min(fewestPoisoned, count);
    return Array.from({ length: count - fewestPoisoned }, (_none, index) => ({
      id: `poison ${fewestPoisoned + index}`,
      state: 'dead-lettered',
    }));
  }

  return {
    recentFailures,
    // An archiver can be moving a message from the poison queue to the archive.
    looksToBeSure: () => 2,
    async findCopies(copies) {
      const unaccounted = copies.slice(0, await queue.count());
      const waiting = unaccounted.map(({ messageId: id }): CopyStatus => ({
        id,
        state: 'waiting',
      }));
      return [...waiting, ...(await recentFailures())];
    },
  };
}

export function storageQueueTransport(connection: QueueConnection): Transport {
  const queues = new Map<string, StorageQueue>();

  function queueNamed(name: string): StorageQueue {
    const queue = queues.get(name) ?? new StorageQueue(connection, name);
    queues.set(name, queue);
    return queue;
  }

  return {
    hostOf: (queue) => hostOf(queueNamed(queue)),
    deadLetterQueues: ({ name }) => [poisonQueue(connection, name)],
    send: (queue, copy) => queueNamed(queue).send(replayTextOf(copy, queue)),
    watchFailures: (queue) =>
      queueFailureWatcher(queueNamed(queue), new PoisonQueueReader(connection, queue)),
    async survey(queue) {
      const held =
        (await queueNamed(queue).count()) +
        (await new PoisonQueueReader(connection, queue).count());
      const doubt = `${queue} or its poison queue still holds messages, and this may be one of them.`;
      return { copies: new Map(), doubt: held > 0 ? doubt : undefined };
    },
    async checkKeepsIds() {
      throw new OptionError(
        'The message id cannot be kept: a Storage Queue gives each message a new one.',
      );
    },
    async close() {},
  };
}
