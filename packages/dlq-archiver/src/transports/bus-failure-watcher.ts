import {
  fromSdk,
  peekPages,
  readCounters,
  sourceOfCounters,
  type BrokerMessage,
  type Counters,
  type MessageContent,
  type Peeker,
} from '@holdfast/service-bus';

import { causeOf, replayKeyOf, reasonOf } from '../dead-letter';
import { endOf, PARTITIONED_FROM } from './positions';
import type { FailureWatcher, CopyStatus } from './transport';

const MAX_RECENT = 1_000;

interface WatchedQueue {
  peeker: Peeker;
  holdsDeadLetters: boolean;
  /** Where the queue ended before the replay began. */
  start: bigint;
  /** Where the next search for recent failures begins. */
  next: bigint;
}

function countersOf(content: MessageContent): Counters {
  const message = { enqueuedAt: 0, sequenceNumber: '0', deliveryCount: 1, ...content };
  return readCounters(message, sourceOfCounters(content) ?? '');
}

const idOf = ({ messageId, enqueuedAt, replays = 0 }: Counters): string =>
  replayKeyOf(messageId, enqueuedAt, replays);

function statusOf(message: BrokerMessage, counters: Counters, queue: WatchedQueue): CopyStatus {
  const id = idOf(counters);
  if (queue.holdsDeadLetters)
    return { id, state: 'dead-lettered', cause: causeOf(reasonOf(message)) };
  // A replay clears the time of the first failure, and rescheduling and parking both set it.
  const state = counters.history.firstFailedAt === undefined ? 'waiting' : 'retrying';
  return { id, state, messageId: counters.messageId, expiresAt: message.expiresAt };
}

async function* peekFrom(
  queue: WatchedQueue,
  from: bigint,
  limit?: number,
): AsyncGenerator<BrokerMessage> {
  for await (const page of peekPages(queue.peeker, { from, limit })) yield* page.map(fromSdk);
}

// In the order in which a failing message moves, so that the search cannot miss it.
async function findCopies(queues: WatchedQueue[], copies: MessageContent[]): Promise<CopyStatus[]> {
  const replayKeys = new Set(copies.map((copy) => idOf(countersOf(copy))));
  const copyIds = new Set(copies.map(({ messageId }) => messageId));
  const found: CopyStatus[] = [];
  for (const queue of queues) {
    for await (const message of peekFrom(queue, queue.start)) {
      const counters = countersOf(message);
      // A worker for another source takes the copy for an original, and knows it by the copy's id.
      if (replayKeys.has(idOf(counters)) || copyIds.has(counters.messageId))
        found.push(statusOf(message, counters, queue));
    }
  }
  return found;
}

async function recentFailuresIn(queue: WatchedQueue): Promise<CopyStatus[]> {
  const found: CopyStatus[] = [];
  let seen = 0;
  for await (const message of peekFrom(queue, queue.next, MAX_RECENT)) {
    queue.next = BigInt(message.sequenceNumber) + 1n;
    const counters = countersOf(message);
    if (counters.replays) found.push(statusOf(message, counters, queue));
    seen++;
  }
  // A dead letter keeps its number, and partitions count apart, so a new one can appear behind those seen.
  const isUnordered = queue.holdsDeadLetters || queue.next >= PARTITIONED_FROM;
  if (isUnordered && seen < MAX_RECENT) queue.next = queue.start;
  return found.filter(({ state }) => state !== 'waiting');
}

export async function busFailureWatcher(
  queue: Peeker,
  ...deadLetterQueues: Peeker[]
): Promise<FailureWatcher> {
  const queues = await Promise.all(
    [queue, ...deadLetterQueues].map(async (peeker): Promise<WatchedQueue> => {
      const start = await endOf(peeker);
      return { peeker, holdsDeadLetters: peeker !== queue, start, next: start };
    }),
  );
  return {
    findCopies: (copies) => findCopies(queues, copies),
    recentFailures: async () => (await Promise.all(queues.map(recentFailuresIn))).flat(),
  };
}
