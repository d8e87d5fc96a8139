import {
  fromSdk,
  peekPages,
  readCounters,
  sequenceOf,
  sourceOfCounters,
  type Counters,
  type MessageContent,
  type Peeker,
  type SdkMessage,
} from '@holdfast/service-bus';

import { causeOf, mayBeCopyId, replayKeyOf, reasonOf } from '../dead-letter';
import { endOf, PARTITIONED_FROM } from './positions';
import type { CopyStatus, FailureWatcher, QueueSurvey } from './transport';

const MAX_RECENT = 1_000;
// Triage can move a message back to the queue behind a look, and a look can miss a partition.
const LOOKS = { plain: 2, partitioned: 6 };

interface WatchedQueue {
  peeker: Peeker;
  holdsDeadLetters: boolean;
  /** Where the queue ended before the replay began. */
  start: bigint;
  /** Where the next search for recent failures begins. */
  next: bigint;
  isPartitioned?: boolean;
}

interface Sighting {
  counters: Counters;
  status: CopyStatus;
}

function countersOf(content: MessageContent): Counters {
  const message = { enqueuedAt: 0, sequenceNumber: '0', deliveryCount: 1, ...content };
  return readCounters(message, sourceOfCounters(content) ?? '');
}

const idOf = ({ messageId, enqueuedAt, replays = 0 }: Counters): string =>
  replayKeyOf(messageId, enqueuedAt, replays);

function sightingOf(peeked: SdkMessage, holdsDeadLetters: boolean): Sighting {
  const message = fromSdk(peeked);
  const counters = countersOf(message);
  const id = idOf(counters);
  if (holdsDeadLetters)
    return { counters, status: { id, state: 'dead-lettered', cause: causeOf(reasonOf(message)) } };
  // A replay clears the time of the first failure, and rescheduling and parking both set it.
  const { attempt, firstFailedAt, lastFailedAt } = counters.history;
  const afterFailure = attempt > 1 ? 'retrying' : 'parked';
  const status: CopyStatus = {
    id,
    state: firstFailedAt === undefined ? 'waiting' : afterFailure,
    failedTwice: lastFailedAt !== undefined,
    dueAt: peeked.scheduledEnqueueTimeUtc?.getTime(),
    messageId: counters.messageId,
    expiresAt: message.expiresAt,
  };
  return { counters, status };
}

async function* peekFrom(peeker: Peeker, from: bigint, limit?: number): AsyncGenerator<SdkMessage> {
  for await (const page of peekPages(peeker, { from, limit })) yield* page;
}

const isPartitioned = (peeked: SdkMessage): boolean => sequenceOf(peeked) >= PARTITIONED_FROM;

// In the order in which a failing message moves, so that the search cannot miss it.
async function findCopies(queues: WatchedQueue[], copies: MessageContent[]): Promise<CopyStatus[]> {
  const keysByCopyId = new Map(copies.map((copy) => [copy.messageId, idOf(countersOf(copy))]));
  const replayKeys = new Set(copies.map((copy) => idOf(countersOf(copy))));
  const found: CopyStatus[] = [];
  for (const queue of queues) {
    for await (const peeked of peekFrom(queue.peeker, queue.start)) {
      queue.isPartitioned ||= isPartitioned(peeked);
      const { counters, status } = sightingOf(peeked, queue.holdsDeadLetters);
      // A worker for another source takes the copy for an original, and knows it by the copy's id.
      const id = replayKeys.has(status.id) ? status.id : keysByCopyId.get(counters.messageId);
      if (id) found.push({ ...status, id });
    }
  }
  return found;
}

async function recentFailuresIn(queue: WatchedQueue): Promise<CopyStatus[]> {
  const found: CopyStatus[] = [];
  let seen = 0;
  for await (const peeked of peekFrom(queue.peeker, queue.next, MAX_RECENT)) {
    queue.next = sequenceOf(peeked) + 1n;
    seen++;
    // Most have never failed, and need not be decoded.
    if (!queue.holdsDeadLetters && !peeked.applicationProperties?.holdfastFirstFailedAt) continue;
    const { counters, status } = sightingOf(peeked, queue.holdsDeadLetters);
    if (counters.replays) found.push(status);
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
    looksToBeSure: () =>
      queues.some((one) => one.isPartitioned) ? LOOKS.partitioned : LOOKS.plain,
  };
}

/** Reads a queue and then its dead-letter queues, whole. */
export async function surveyQueues(peekers: Peeker[], signal?: AbortSignal): Promise<QueueSurvey> {
  const survey: QueueSurvey = { copies: new Map() };
  for (const [index, peeker] of peekers.entries()) {
    for await (const peeked of peekFrom(peeker, 0n)) {
      signal?.throwIfAborted();
      if (isPartitioned(peeked))
        survey.doubt = 'The queue is partitioned and not empty, so a peek may have missed it.';
      const { counters, status } = sightingOf(peeked, index > 0);
      if (counters.replays) survey.copies.set(status.id, status);
      else if (status.state !== 'waiting' && mayBeCopyId(counters.messageId))
        survey.copies.set(counters.messageId, status);
    }
  }
  return survey;
}
