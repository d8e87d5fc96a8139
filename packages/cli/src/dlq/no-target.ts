import type { ReplayOptions } from '@holdfast/dlq-archiver';
import { subscriptionAt } from '@holdfast/service-bus';

import { paragraph, printable, tell } from '../shared';

const ADVICE =
  "A subscription's records go to the queue that its handler has as retryQueue. To send those that name none, run this again with:";

/** `--to` alone would send every source's records to that one queue, so it is given with its source. */
export async function tellMissingTargets({ archive, filter = {} }: ReplayOptions): Promise<void> {
  const sources = new Set<string>();
  const held = { ...filter, status: filter.status ?? 'archived' };
  // The replay has reported what cannot be read.
  for await (const { source, target, reason } of archive.list(held, { onUnreadable() {} })) {
    // A WrongRetryQueue message belongs to another subscription, and would be refused again.
    if (!target && subscriptionAt(source) && reason !== 'WrongRetryQueue') sources.add(source);
  }
  if (sources.size > 0) tell(paragraph(ADVICE));
  for (const source of sources)
    tell(`  ${filter.source ? '' : `--source ${printable(source)} `}--to RETRY_QUEUE`);
}
