import { OptionError, safeText } from '@holdfast/core';
import { fromSdk, peekPages, type BrokerMessage, type SdkMessage } from '@holdfast/service-bus';

import type { Place } from '../dead-letter';
import type { PeekedQueue } from '../namespace/links';

/** A message that was seen in a queue, and is still there as far as we know. */
export interface Sighting {
  place: Place;
  message: BrokerMessage;
}

export interface Position {
  path: string;
  sequenceNumber: bigint;
}

export const pathOf = ({ foundIn }: Place): string => foundIn.toLowerCase();

export const cursorOf = ({ place, message }: Sighting): string =>
  `${pathOf(place)}#${message.sequenceNumber}`;

export function positionAt(owner: string, cursor: string | undefined): Position | undefined {
  if (cursor === undefined) return undefined;
  const [, path, sequenceNumber] = /^(.+)#(\d{1,19})$/.exec(cursor) ?? [];
  if (path && sequenceNumber) return { path, sequenceNumber: BigInt(sequenceNumber) };
  throw new OptionError(
    `${owner}: after must be a cursor that it gave, but is "${safeText(cursor, 100)}".`,
  );
}

/** In order of path, so that a cursor holds even if its queue has since been emptied. */
export function queuesFrom(queues: PeekedQueue[], after?: Position): PeekedQueue[] {
  return queues
    .filter(({ place }) => !after || pathOf(place) >= after.path)
    .sort((one, other) => (pathOf(one.place) < pathOf(other.place) ? -1 : 1));
}

/** Peeks through one queue, and gives each page. */
export async function* pagesOf(
  { place, peeker }: PeekedQueue,
  { after, signal }: { after?: Position; signal?: AbortSignal },
): AsyncGenerator<SdkMessage[]> {
  const from = after?.path === pathOf(place) ? after.sequenceNumber + 1n : 0n;
  signal?.throwIfAborted();
  for await (const page of peekPages(peeker, { from })) {
    signal?.throwIfAborted();
    yield page;
  }
}

/** A sample from the front of a queue. */
export async function* firstIn(
  { peeker, count = Infinity }: PeekedQueue,
  limit: number,
): AsyncGenerator<SdkMessage> {
  for await (const page of peekPages(peeker, { limit: Math.min(count, limit), firstPage: limit }))
    yield* page;
}

export const sightingOf = (place: Place, peeked: SdkMessage): Sighting => ({
  place,
  message: fromSdk(peeked),
});
