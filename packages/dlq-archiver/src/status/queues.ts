import type { QueueConnection } from '@holdfast/connections';
import { fromSdk } from '@holdfast/service-bus';
import { StorageQueue } from '@holdfast/storage-queue';

import type { DeadLetterFacts } from '../archive/record';
import { summarize } from '../archive/stats';
import { factsOf } from '../dead-letter';
import type { Links } from '../namespace/links';
import {
  countOf,
  deadLettersForwardedTo,
  deadLettersIn,
  type FoundSource,
} from '../namespace/sources';
import { peekPoison } from '../peek/poison';
import { firstIn } from '../peek/scan';
import { waitsUntil } from '../retries/waiting';
import type { Count, EntityStatus, TopCauses } from './types';

const TOP_CAUSES = 3;

const exactly = (count: number | undefined): Count | undefined =>
  count === undefined ? undefined : { count, isPartial: false };

export async function topCauses(
  entries: AsyncIterable<DeadLetterFacts> | DeadLetterFacts[],
): Promise<TopCauses | undefined> {
  const { total, causes } = await summarize(entries);
  return total > 0 ? { sampled: total, groups: causes.slice(0, TOP_CAUSES) } : undefined;
}

/** What the listing of entities has already said. */
export function listedStatus(source: FoundSource): EntityStatus {
  const { name, system, options, copyQueue, info } = source;
  const busKind = options.topicName ? 'subscription' : 'queue';
  return {
    source: name,
    kind: system === 'storagequeue' ? 'storage-queue' : busKind,
    active: exactly(countOf(source, ({ active }) => active)),
    waiting: copyQueue ? exactly(countOf(source, ({ scheduled }) => scheduled)) : undefined,
    dead: exactly(deadLettersIn(source)),
    requiresSession: info?.[0]?.requiresSession,
    forwardsTo: info?.[0]?.forwardTo,
    forwardsDeadLettersTo: deadLettersForwardedTo(source),
    readAt: new Date(),
    problems: [],
  };
}

/** The causes of the oldest dead letters. Without Manage rights, these are also all that can be counted. */
export async function readDeadLetters(
  source: FoundSource,
  links: Links,
  limit: number,
): Promise<Partial<EntityStatus>> {
  const entries: DeadLetterFacts[] = [];
  for (const queue of links.deadLetters(source)) {
    for await (const peeked of firstIn(queue, limit - entries.length))
      entries.push(factsOf(fromSdk(peeked), queue.place));
  }
  const counted = { count: entries.length, isPartial: entries.length >= limit };
  return { deadCauses: await topCauses(entries), ...(!source.info && { dead: counted }) };
}

/** Counts the front of a source's queues, for a connection that may not ask for the broker's counts. */
export async function countByPeeking(
  source: FoundSource,
  links: Links,
  limit: number,
): Promise<Partial<EntityStatus>> {
  let seen = 0;
  let waiting = 0;
  for (const path of source.entities.toReversed()) {
    for await (const peeked of firstIn(links.queue(source, path), limit - seen)) {
      seen++;
      if (waitsUntil(peeked) !== undefined) waiting++;
    }
  }
  const isPartial = seen >= limit;
  return {
    active: { count: seen - waiting, isPartial },
    waiting: source.copyQueue ? { count: waiting, isPartial } : undefined,
  };
}

export async function readStorageQueue(
  connection: QueueConnection,
  name: string,
): Promise<Partial<EntityStatus>> {
  const poison = await peekPoison(connection, name);
  return {
    kind: 'storage-queue',
    active: exactly(await new StorageQueue(connection, name).count()),
    dead: exactly(poison.count),
    deadCauses: await topCauses(poison.seen.map(({ message, place }) => factsOf(message, place))),
  };
}
