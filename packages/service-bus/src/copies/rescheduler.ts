import {
  BoundedMap,
  describeError,
  errorLine,
  fingerprint,
  TroubleLog,
  type LoggerOption,
  type Runtime,
} from '@holdfast/core';
import {
  brokerBackoff,
  logFields,
  type Arrangement,
  type Received,
  type Redelivery,
  type TryLater,
} from '@holdfast/recovery';

import type { BrokerMessage, MessageContent } from '../codec/message';
import { encodeMessage } from '../codec/wire';
import { copyOf } from './counters';
import type { BusDelivery } from '../delivery';
import { hasCode, isCalledInvalid } from '../errors';
import type { Outbox } from './outbox';

const MAX_HEADER_BYTES = 64 * 1024;
// Even a timeout may be about one message or its partition, so no copy stalls the intake for longer.
const STALL_MS = 10_000;
// About 25 seconds of sends, since a broker that is restarting may give the same answer.
const TIMES_INVALID_TO_GIVE_UP = 8;
const COPIES_REMEMBERED = 5_000;

const DUE_NOW: Arrangement = { result: 'in-place', untilDue: async () => true };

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
export class Rescheduler implements Redelivery<BusDelivery> {
  private readonly refused = new Set<BusDelivery>();
  private readonly sends = new BoundedMap<string, Promise<void>>(COPIES_REMEMBERED);
  private readonly trouble: TroubleLog;
  private stalledUntil = -Infinity;

  constructor(
    private readonly outbox: Outbox,
    private readonly runtime: Runtime,
    private readonly logger?: LoggerOption,
  ) {
    this.trouble = new TroubleLog(runtime.clock);
  }

  /** Whether taking more messages would probably only add to the copies that wait. */
  get isStalled(): boolean {
    return this.refused.size > 0 && this.runtime.clock.monotonic() < this.stalledUntil;
  }

  async arrange(later: TryLater, received: Received<BusDelivery>): Promise<Arrangement> {
    const { delivery, lease } = received;
    const { message, entity, source, counters } = delivery;
    const copyId = brokerIdentity(entity, message);
    const { next: history, stepsId = counters.stepsId } = later;
    const copy = copyOf(message, copyId, source, Object.assign({}, counters, { history, stepsId }));
    const { clock, random } = this.runtime;
    const dueAt = clock.now() + later.delayMs;
    let timesInvalid = 0;
    try {
      for (let resend = 1; lease.endedBy !== 'lock-lost'; resend++) {
        try {
          await this.sendOnce(copy, dueAt + delivery.clockSkewMs);
          this.stalledUntil = -Infinity;
          return { result: 'copied' };
        } catch (error) {
          if (cannotFit({ ...message, ...copy }, error))
            return { result: 'impossible', reason: 'CopyTooLarge' };
          if (isCalledInvalid(error) && ++timesInvalid === TIMES_INVALID_TO_GIVE_UP) {
            const detail = `Its retry copy was refused: ${errorLine(describeError(error))}`;
            return { result: 'impossible', reason: 'CopyRefused', detail };
          }
          this.noteRefusal(received, error);
          // Only finishing messages makes room in a full queue, so this one runs again from here.
          if (!received.isCallersOwn && hasCode(error, 'QuotaExceeded') && clock.now() >= dueAt)
            return DUE_NOW;
        }
        const delayMs = brokerBackoff.delayMs(resend, undefined, random());
        if (!(await lease.wait(delayMs))) break;
      }
      return { result: 'not-arranged' };
    } finally {
      if (this.refused.delete(delivery) && this.refused.size === 0) this.trouble.recovered();
    }
  }

  /** Sends a copy that is due at once and has the same history. Says whether the broker took it. */
  async copyUnchanged({ message, entity, source, counters }: BusDelivery): Promise<boolean> {
    try {
      await this.sendOnce(copyOf(message, brokerIdentity(entity, message), source, counters));
      return true;
    } catch {
      return false;
    }
  }

  /** An original that loses its lock comes back, and a second copy would double its retries. */
  private sendOnce(copy: MessageContent, dueAt?: number): Promise<void> {
    const { messageId } = copy;
    const earlier = this.sends.get(messageId);
    if (earlier) return earlier;
    const sending = this.outbox.send(copy, dueAt);
    this.sends.set(messageId, sending);
    sending.catch(() => this.sends.delete(messageId));
    return sending;
  }

  private noteRefusal({ delivery, lease, logger }: Received<BusDelivery>, error: unknown): void {
    // A full queue empties only if we go on, and an invalid copy says nothing about the others.
    const concernsOthers = !hasCode(error, 'QuotaExceeded') && !isCalledInvalid(error);
    if (concernsOthers && !this.refused.has(delivery))
      this.stalledUntil = this.runtime.clock.monotonic() + STALL_MS;
    if (concernsOthers) lease.noteSettling(error);
    this.refused.add(delivery);

    const advice = hasCode(error, 'UnauthorizedAccess')
      ? ' The connection needs the Send right.'
      : '';
    const message = `A retry copy could not be sent, so the original stays locked.${advice}`;
    this.trouble.failed(logger ?? this.logger, logFields(delivery), error, message);
  }
}
