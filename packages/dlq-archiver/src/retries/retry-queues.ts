// Service Bus does not know which queue is a subscription's retry queue, but the copies in it show that.
import {
  fromSdk,
  readCounters,
  sourceOfCounters,
  subscriptionAt,
  type SdkMessage,
} from '@holdfast/service-bus';

import { mapFewAtOnce } from '../batches';
import { currentStamp, reasonOf } from '../dead-letter';
import type { Links } from '../namespace/links';
import { deadLettersIn, type FoundSource } from '../namespace/sources';
import { firstIn } from '../peek/scan';
import { mayHoldCopies, waitingCopyOf } from './waiting';

const SAMPLE = 8;

/** Any other worker would have ignored the copy's counters, and stamped it as a first attempt. */
function wasDeadLetteredByWriter(peeked: SdkMessage): boolean {
  const message = fromSdk(peeked);
  const { attempt } = readCounters(message, sourceOfCounters(message) ?? '').history;
  return attempt > 1 && currentStamp(message, reasonOf(message).reason).attempts === attempt;
}

/** The sources whose workers have scheduled or dead-lettered the first copies in this queue. */
async function usersOf(queue: FoundSource, links: Links): Promise<string[]> {
  const copies: SdkMessage[] = [];
  if (mayHoldCopies(queue)) {
    const live = links.queue(queue, queue.name);
    for await (const peeked of firstIn(live, SAMPLE))
      if (waitingCopyOf(live.place, peeked)) copies.push(peeked);
  }
  for (const dead of deadLettersIn(queue) ? links.deadLetters(queue) : []) {
    for await (const peeked of firstIn(dead, SAMPLE))
      if (wasDeadLetteredByWriter(peeked)) copies.push(peeked);
  }
  return [...new Set(copies.flatMap((copy) => sourceOfCounters(fromSdk(copy)) ?? []))];
}

/**
 * The retry queue of each subscription, where the namespace leaves no doubt: its copies are in one
 * queue, no other source's are, and no entity forwards messages there.
 */
export async function findRetryQueues(
  namespace: FoundSource[],
  links: Links,
): Promise<Map<string, string>> {
  const forwardedTo = new Set(
    namespace
      .flatMap(({ info = [] }) => info)
      .flatMap(({ forwardTo, forwardDeadLettersTo }) => [forwardTo, forwardDeadLettersTo]),
  );
  const queues = namespace.filter(({ name }) => !subscriptionAt(name) && !forwardedTo.has(name));
  const seen = await mapFewAtOnce(queues, async (queue) => ({
    queue: queue.name,
    // A queue that cannot be read shows nothing, and its own drain reports why.
    users: await usersOf(queue, links).catch((): string[] => []),
  }));
  const found = new Map<string, string>();
  for (const { queue, users } of seen) {
    const [user = ''] = users;
    if (users.length > 1 || !subscriptionAt(user)) continue;
    if (seen.filter((other) => other.users.includes(user)).length === 1) found.set(user, queue);
  }
  return found;
}
