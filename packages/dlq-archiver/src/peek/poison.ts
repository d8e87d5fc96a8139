import { addressOf, type QueueConnection } from '@holdfast/connections';
import { poisonQueueOf, PoisonQueueReader } from '@holdfast/storage-queue';

import type { Place } from '../dead-letter';
import { toMessage } from '../transports/queue-message';
import type { Sighting } from './scan';

// The service shows the first 32 that are not hidden, and has no way to go on from there.
const MAX_PEEKED = 32;

/** The front of a Storage Queue's poison queue, and about how many it holds in all. */
export async function peekPoison(
  connection: QueueConnection,
  source: string,
): Promise<{ seen: Sighting[]; count: number }> {
  const reader = new PoisonQueueReader(connection, source);
  const [items, count] = await Promise.all([reader.peek(MAX_PEEKED), reader.count()]);
  const place: Place = {
    system: 'storagequeue',
    host: addressOf(connection, 'queue')?.host,
    source,
    foundIn: poisonQueueOf(source),
    target: source,
  };
  return { seen: items.map((item) => ({ place, message: toMessage(item, source) })), count };
}
