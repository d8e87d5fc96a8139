import type { Logger } from '@holdfast/core';
import {
  brokerBackoff,
  fingerprint,
  givenBack,
  isTryLater,
  logFields,
  TroubleLog,
  type Outcome,
  type Wait,
} from '@holdfast/recovery';

import type { BrokerMessage } from './codec/message';
import { encodeMessage } from './codec/wire';
import { copyOf } from './counters';
import type { BusDelivery } from './delivery';
import { hasCode } from './errors';
import type { Outbox } from './outbox';

const MAX_HEADER_BYTES = 64 * 1024;

/**
 * Names one stay of a message in one entity. As a copy's id it lets duplicate detection drop a
 * repeat of that copy, and nothing else: not a later retry, nor another message with the same id.
 */
export function brokerIdentity(
  entity: string,
  { sequenceNumber, enqueuedAt }: BrokerMessage,
): string {
  return fingerprint([entity.toLowerCase(), sequenceNumber, enqueuedAt]);
}

// Service Bus does not document how it refuses too many properties, so we measure them.
function cannotFit(copy: BrokerMessage, refusal: unknown): boolean {
  if (hasCode(refusal, 'MessageSizeExceeded')) return true;
  return (
    encodeMessage({ ...copy, bodyType: 'data', body: Buffer.alloc(0) }).length > MAX_HEADER_BYTES
  );
}

/** Sends scheduled copies, and goes on trying while the broker refuses them. */
export class Rescheduler {
  private readonly refused = new Map<BusDelivery, unknown>();
  private readonly trouble = new TroubleLog();

  constructor(
    private readonly outbox: Outbox,
    private readonly logger?: Logger,
  ) {}

  /** Whether taking more messages would only add to the copies that wait. A full queue empties only if we go on. */
  get isStalled(): boolean {
    for (const error of this.refused.values()) if (!hasCode(error, 'QuotaExceeded')) return true;
    return false;
  }

  /**
   * Sends the outcome's copy, if it has one, and says how the original must now be settled: as
   * intended, dead-lettered since no copy can fit, or given back since `wait` ran out.
   */
  async sendCopy(delivery: BusDelivery, outcome: Outcome, wait: Wait): Promise<Outcome> {
    if (!isTryLater(outcome)) return outcome;
    const { message, entity, source, counters, interruption } = delivery;
    const copy = copyOf(message, brokerIdentity(entity, message), source, {
      ...counters,
      history: outcome.next,
    });
    const dueAt = Date.now() + delivery.clockSkewMs + outcome.delayMs;
    try {
      for (let resend = 1; interruption.reason !== 'lock-lost'; resend++) {
        try {
          await this.outbox.send(copy, dueAt);
          return outcome;
        } catch (error) {
          if (cannotFit({ ...message, ...copy }, error))
            return { ...outcome, action: 'dead-letter', reason: 'CopyTooLarge' };
          this.noteRefusal(delivery, error);
        }
        if (!(await wait(brokerBackoff.delayMs(resend)))) break;
      }
      return givenBack(delivery, outcome);
    } finally {
      if (this.refused.delete(delivery) && this.refused.size === 0) this.trouble.recovered();
    }
  }

  private noteRefusal(delivery: BusDelivery, error: unknown): void {
    this.refused.set(delivery, error);
    const advice = hasCode(error, 'UnauthorizedAccess')
      ? ' The connection needs the Send right.'
      : '';
    const message = `A retry copy could not be sent, so the original stays locked.${advice}`;
    this.trouble.failed(delivery.logger ?? this.logger, logFields(delivery), error, message);
  }
}
