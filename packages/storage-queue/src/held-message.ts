import type { Clock } from '@holdfast/core';
import type { Arrangement, Settlement } from '@holdfast/recovery';

import type { QueueDelivery } from './delivery';
import { poison } from './poison';
import type { Receipt, StorageQueue } from './queue';
import type { Retriable } from './retries';
import { withTrailerAfterText, type MessageEncoding } from './text';
import type { Trailer } from './trailer';

/** A received message. Each change makes the last receipt stale, so changes go one at a time. */
export class HeldMessage implements Retriable {
  readonly isLastDequeue = false;
  private lastChange: Promise<unknown> = Promise.resolve();
  private isSettled = false;

  constructor(
    private readonly queue: StorageQueue,
    private receipt: Receipt,
    private readonly text: string,
    private readonly encoding: MessageEncoding,
    private readonly delivery: QueueDelivery,
  ) {}

  /** Resolves to the time until which it stays hidden, by our clock. */
  renew(hiddenMs: number, clock: Clock): Promise<Date> {
    return this.inTurn(async () => {
      const until = new Date(clock.now() + hiddenMs);
      // A renewal that came after a retry's delay would replace that delay.
      if (!this.isSettled) this.receipt = await this.queue.hide(this.receipt, hiddenMs);
      return until;
    });
  }

  async hide(delayMs: number): Promise<Arrangement> {
    await this.finish(() => this.queue.hide(this.receipt, delayMs));
    return { result: 'hidden', delayMs };
  }

  /** The message is changed where it is, in one call, so it keeps its id and is never there twice. */
  async record(trailer: Trailer, delayMs: number): Promise<Arrangement | undefined> {
    const dequeueCount = this.delivery.deliveryCount;
    const text = withTrailerAfterText(this.text, { ...trailer, dequeueCount });
    if (text === undefined) return undefined;
    await this.inTurn(async () => {
      await this.queue.hide(this.receipt, delayMs, text);
      this.isSettled = true;
    });
    return { result: 'hidden', delayMs };
  }

  async settle(settlement: Settlement): Promise<void> {
    const { type } = settlement;
    // After a hiding that failed, the present one is a better wait than none.
    if (type === 'release' || this.isSettled) return;
    if (type === 'dead-letter')
      await poison(this.queue, this.text, this.encoding, this.delivery, settlement);
    await this.finish(() =>
      type === 'abandon' ? this.queue.hide(this.receipt, 0) : this.queue.delete(this.receipt),
    );
  }

  private finish(change: () => Promise<unknown>): Promise<unknown> {
    return this.inTurn(() => {
      this.isSettled = true;
      return change();
    });
  }

  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.lastChange.then(change);
    this.lastChange = result.catch(() => undefined);
    return result;
  }
}
