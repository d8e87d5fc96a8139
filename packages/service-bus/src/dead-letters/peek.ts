import type { ServiceBusReceiver } from '@azure/service-bus';

import type { SdkMessage } from '../codec/sdk';

export type Peeker = Pick<ServiceBusReceiver, 'peekMessages'>;

const FIRST_PAGE = 8;
const LARGEST_PAGE = 250;

export const sequenceOf = (message: SdkMessage): bigint => BigInt(String(message.sequenceNumber));

/**
 * Peeks at up to `limit` messages, from a sequence number on. Pages grow as they are read, since a
 * peek brings the bodies along and most readers want few.
 */
export async function* peekPages(
  peeker: Peeker,
  { from = 0n, limit = Infinity } = {},
): AsyncGenerator<SdkMessage[]> {
  const Long = require('long') as { fromString(text: string): SdkMessage['sequenceNumber'] };
  for (let size = FIRST_PAGE; limit > 0; size = Math.min(size * 4, LARGEST_PAGE)) {
    // Left to itself, the SDK goes on from wherever this client last peeked.
    const fromSequenceNumber = Long.fromString(String(from));
    const page = await peeker.peekMessages(Math.min(size, limit), { fromSequenceNumber });
    const last = page.at(-1);
    if (!last) return;
    yield page;
    from = sequenceOf(last) + 1n;
    limit -= page.length;
  }
}
