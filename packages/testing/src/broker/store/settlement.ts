import type { Typed } from 'rhea';

import { checkLimits, withProperties } from '../amqp/content';
import { BrokerError } from '../errors';
import type { Queue } from './queue';

export interface Settlement {
  outcome: 'completed' | 'abandoned' | 'deferred' | 'deadLettered' | 'released';
  /** To be merged into the application properties. */
  properties?: ReadonlyMap<string, Typed>;
}

const MAX_REASON_LENGTH = 4_096;

function checkDeadLetter(queue: Queue, { properties }: Settlement): void {
  if (!queue.deadLetter) {
    throw new BrokerError(
      'InvalidOperation',
      `A message in '${queue.path}' cannot be dead-lettered again.`,
    );
  }
  for (const name of ['DeadLetterReason', 'DeadLetterErrorDescription']) {
    const { length } = String(properties?.get(name)?.value);
    if (length <= MAX_REASON_LENGTH) continue;
    throw new BrokerError(
      'ArgumentOutOfRange',
      `${name} has ${length} characters, and the limit is ${MAX_REASON_LENGTH}.`,
    );
  }
}

/** Carries out a receiver's verdict. If it is refused, the message stays locked and unchanged. */
export function settle(queue: Queue, lockToken: string, settlement: Settlement): void {
  const message = queue.lockedBy(lockToken);
  const { outcome, properties } = settlement;
  if (outcome === 'deadLettered') checkDeadLetter(queue, settlement);
  if (properties?.size) {
    const content = withProperties(message.content, properties);
    checkLimits(content);
    queue.rewrite(message, content);
  }

  switch (outcome) {
    case 'completed':
      return queue.remove(message);
    case 'deadLettered':
      queue.remove(message);
      return queue.deadLetter!(message);
    case 'deferred':
      message.deferred = true;
      return queue.putBack(message, true);
    case 'abandoned':
      return queue.putBack(message, true);
    case 'released':
      return queue.putBack(message, false);
  }
}
