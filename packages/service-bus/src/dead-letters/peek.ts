import type { ServiceBusReceiver } from '@azure/service-bus';

import type { SdkMessage } from '../codec/sdk';
import { isCalledInvalid } from '../errors';

export type Peeker = Pick<ServiceBusReceiver, 'peekMessages'>;

const FIRST_PAGE = 8;
const LARGEST_PAGE = 250;

// The top 16 bits of a sequence number name its partition, and are 0 in an entity that has none.
const BEFORE_FIRST_PARTITION = 2n ** 48n;

export const sequenceOf = (message: SdkMessage): bigint => BigInt(String(message.sequenceNumber));

function peekFrom(peeker: Peeker, from: bigint, count: number): Promise<SdkMessage[]> {
  const Long = require('long') as { fromString(text: string): SdkMessage['sequenceNumber'] };
  // Left to itself, the SDK goes on from wherever this client last peeked.
  return peeker.peekMessages(count, { fromSequenceNumber: Long.fromString(String(from)) });
}

/**
 * The first messages from a sequence number on. If that names no partition, the quickest one answers,
 * and going on from there would skip those before it. So it is asked again, from below them all.
 */
async function nextPage(peeker: Peeker, from: bigint, count: number): Promise<SdkMessage[]> {
  const page = await peekFrom(peeker, from, count);
  const [first] = page;
  if (!first || from >= BEFORE_FIRST_PARTITION || sequenceOf(first) < BEFORE_FIRST_PARTITION)
    return page;
  const lowest = await peekFrom(peeker, BEFORE_FIRST_PARTITION, count).catch((error: unknown) => {
    // Microsoft does not say that a number may name a partition that the entity lacks.
    if (isCalledInvalid(error)) return [];
    throw error;
  });
  return lowest[0] && sequenceOf(lowest[0]) < sequenceOf(first) ? lowest : page;
}

/**
 * Peeks at up to `limit` messages, from a sequence number on. Pages grow as they are read, since a
 * peek brings the bodies along and most readers want few.
 */
export async function* peekPages(
  peeker: Peeker,
  { from = 0n, limit = Infinity, firstPage = FIRST_PAGE } = {},
): AsyncGenerator<SdkMessage[]> {
  for (let size = firstPage; limit > 0; size = Math.min(size * 4, LARGEST_PAGE)) {
    const page = await nextPage(peeker, from, Math.min(size, limit));
    const last = page.at(-1);
    if (!last) return;
    yield page;
    from = sequenceOf(last) + 1n;
    limit -= page.length;
  }
}
