import type { Typed } from 'rhea';

import { entriesOf } from '../amqp/codec';
import { BrokerError } from '../errors';
import type { BrokerState } from '../state';
import type { Queue } from '../store/queue';
import { settle, type Settlement } from '../store/settlement';

const ACCEPTED = 0x24;
const REJECTED = 0x25;
const RELEASED = 0x26;
const MODIFIED = 0x27;

/** The SDK sends a reason that was not given as null. */
export function deadLettered(properties: Map<string, Typed | undefined>): Settlement {
  const given = [...properties].filter(
    (entry): entry is [string, Typed] => entry[1]?.value != null,
  );
  return { outcome: 'deadLettered', properties: new Map(given) };
}

/** What an AMQP outcome means to Service Bus. */
export function settlementOf(outcome: Typed | undefined): Settlement {
  switch (outcome?.descriptor?.value) {
    case ACCEPTED:
      return { outcome: 'completed' };
    case RELEASED:
      return { outcome: 'released' };
    case MODIFIED: {
      const [, undeliverableHere, annotations]: Typed[] = outcome!.value;
      const properties = entriesOf(annotations);
      return { outcome: undeliverableHere?.value ? 'deferred' : 'abandoned', properties };
    }
    case REJECTED: {
      const [error]: Typed[] = outcome!.value;
      const [, , info]: Typed[] = error?.value ?? [];
      return deadLettered(entriesOf(info));
    }
    default:
      throw new BrokerError('ArgumentError', 'The disposition has no outcome.');
  }
}

/** One settlement, whether it came over the receiver's link or as a management request. */
export function applySettlement(
  queue: Queue,
  lockToken: string,
  settlement: Settlement,
  { faults, stats }: BrokerState,
): void {
  faults.throwIfRefused('settle', queue.path);
  settle(queue, lockToken, settlement);
  stats[settlement.outcome]++;
}
