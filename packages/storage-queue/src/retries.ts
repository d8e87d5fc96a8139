// How a Storage Queue message comes back. Hiding it spends an attempt, since its dequeue count goes up.
// To wait without spending one, it has to carry its history in a trailer.
import { describeError, errorLine, log, type Runtime } from '@holdfast/core';
import {
  logFields,
  type Arrangement,
  type Received,
  type RecoverySettings,
  type TryLater,
} from '@holdfast/recovery';

import { trailerOf, type QueueDelivery } from './delivery';
import { isForbidden, isReceiptStale, isTooLarge } from './queue';
import type { Trailer } from './trailer';

/** What a worker or a trigger can do with the message that it holds. */
export interface Retriable {
  /** The Functions host would poison it rather than deliver it again. */
  readonly isLastDequeue: boolean;
  /** Why it must not get a trailer, if so. */
  readonly whyNoTrailer?: string;
  /** Has it return after the delay, with its text as it is. */
  hide(delayMs: number): Promise<Arrangement>;
  /** Has it return after the delay, with this trailer. Gives `undefined` if its text cannot take one. */
  record(trailer: Trailer, delayMs: number): Promise<Arrangement | undefined>;
}

/** Why a history could not be recorded. */
interface Obstacle {
  reason: 'CopyTooLarge' | 'CopyRefused';
  detail: string;
  /** Another try would meet it too. */
  isLasting: boolean;
}

const NO_ROOM: Obstacle = {
  reason: 'CopyTooLarge',
  detail: 'Its text cannot take a trailer: it is nearly 64 KB, blank, or has a carriage return.',
  isLasting: true,
};

function obstacleOf(error: unknown): Obstacle {
  if (isTooLarge(error)) return NO_ROOM;
  const isLasting = isForbidden(error);
  const advice = isLasting ? ' The connection needs the right to add and update messages.' : '';
  const detail = `The queue refused its trailer.${advice} (${errorLine(describeError(error))})`;
  return { reason: 'CopyRefused', detail, isLasting };
}

/** Arranges the next tries of one handler's messages. */
export class QueueRetries {
  private readonly logged = new Set<string>();

  constructor(
    private readonly settings: RecoverySettings,
    private readonly runtime: Runtime,
  ) {}

  async arrange(
    message: Retriable,
    later: TryLater,
    received: Received<QueueDelivery>,
  ): Promise<Arrangement> {
    const { delivery } = received;
    // A message that fails on its own is left untouched: its dequeue count says enough.
    // Past `maxAttempts` it does not, as that is what crashes look like.
    const isCounted =
      later.action === 'reschedule' && later.next.attempt <= this.settings.maxAttempts;
    if (isCounted && !delivery.trailer && !message.isLastDequeue)
      return message.hide(later.delayMs);

    const recorded = await this.record(message, later, delivery);
    if ('result' in recorded) return recorded;
    this.logOnce(received, recorded);
    return this.spendAttempt(message, later, delivery, recorded);
  }

  private async record(
    message: Retriable,
    { next, delayMs }: TryLater,
    delivery: QueueDelivery,
  ): Promise<Arrangement | Obstacle> {
    const { whyNoTrailer: detail } = message;
    if (detail) return { reason: 'CopyRefused', detail, isLasting: true };
    const trailer = {
      ...trailerOf(delivery, next),
      recordedAt: Math.floor(this.runtime.clock.now()),
    };
    try {
      return (await message.record(trailer, delayMs)) ?? NO_ROOM;
    } catch (error) {
      if (isReceiptStale(error)) throw error;
      return obstacleOf(error);
    }
  }

  /** A parking's delay can be short, so the attempt that it now costs buys the whole backoff. */
  private async spendAttempt(
    message: Retriable,
    later: TryLater,
    { history: { attempt, expiresAt = Infinity } }: QueueDelivery,
    { reason, detail, isLasting }: Obstacle,
  ): Promise<Arrangement> {
    const { backoff, maxAttempts } = this.settings;
    const { clock, random } = this.runtime;
    if (message.isLastDequeue || (isLasting && attempt >= maxAttempts))
      return { result: 'impossible', reason, detail };
    if (later.action === 'reschedule') return message.hide(later.delayMs);

    const delayMs = Math.max(later.delayMs, backoff.delayMs(attempt, undefined, random()));
    return message.hide(Math.ceil(Math.min(delayMs, Math.max(0, expiresAt - clock.now()))));
  }

  private logOnce(received: Received<QueueDelivery>, obstacle: Obstacle): void {
    const kind = `${obstacle.reason} ${obstacle.isLasting}`;
    if (this.logged.has(kind)) return;
    this.logged.add(kind);
    const line = `A message's history cannot be kept, so each of its waits spends an attempt. ${obstacle.detail}`;
    log(received.logger, 'warn', logFields(received.delivery), line);
  }
}
