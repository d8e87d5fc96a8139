import type { ServiceBusReceiver } from '@azure/service-bus';
import type { SdkMessage } from '@holdfast/service-bus';

export type Peeker = Pick<ServiceBusReceiver, 'peekMessages'>;

const FIRST_PAGE = 8;
const LARGEST_PAGE = 250;
// A partitioned queue has its partition's number above this, so its numbers are not in order of arrival.
const PARTITIONED_FROM = 2n ** 48n;

export const sequenceOf = (message: SdkMessage): bigint => BigInt(String(message.sequenceNumber));

/** Where to look for what arrives after `sequence`. */
export const positionAfter = (sequence: bigint): bigint =>
  sequence < PARTITIONED_FROM ? sequence + 1n : 0n;

function peekPage(peeker: Peeker, from: bigint, count: number): Promise<SdkMessage[]> {
  const Long = require('long') as { fromString(text: string): SdkMessage['sequenceNumber'] };
  return peeker.peekMessages(count, { fromSequenceNumber: Long.fromString(String(from)) });
}

/** Pages grow as they are read, since the broker charges for each message and most readers want few. */
export async function* peekPages(peeker: Peeker, from = 0n): AsyncGenerator<SdkMessage[]> {
  for (let size = FIRST_PAGE; ; size = Math.min(size * 4, LARGEST_PAGE)) {
    const page = await peekPage(peeker, from, size);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    from = sequenceOf(last) + 1n;
  }
}

/** A position past all that the queue holds, found by bisection so that a backlog is not read. */
export async function endOf(peeker: Peeker): Promise<bigint> {
  const firstFrom = async (from: bigint): Promise<bigint | undefined> => {
    const [message] = await peekPage(peeker, from, 1);
    return message && sequenceOf(message);
  };
  let last = await firstFrom(0n);
  if (last === undefined || (await firstFrom(PARTITIONED_FROM)) !== undefined) return 0n;
  for (let stride = 256n, hasOvershot = false; stride > 0n;) {
    const further: bigint | undefined = await firstFrom(last + stride);
    last = further ?? last;
    hasOvershot ||= further === undefined;
    stride = hasOvershot ? stride / 2n : stride * 2n;
  }
  return last + 1n;
}
