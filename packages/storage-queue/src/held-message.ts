import type { DequeuedMessageItem } from '@azure/storage-queue';
import { isTryLater, type Action } from '@holdfast/recovery';

import type { Receipt, StorageQueue } from './queue';

/** A received message. Each change makes the last receipt stale, so changes go one at a time. */
export class HeldMessage {
  private receipt: Receipt;
  private lastChange: Promise<unknown> = Promise.resolve();
  private isSettled = false;

  constructor(
    private readonly queue: StorageQueue,
    private readonly item: DequeuedMessageItem,
  ) {
    this.receipt = item;
  }

  /** Resolves to the time until which it stays hidden, by our clock. */
  renew(hiddenMs: number): Promise<Date> {
    return this.inTurn(async () => {
      const until = new Date(Date.now() + hiddenMs);
      // A renewal that came after a retry's delay would replace that delay.
      if (!this.isSettled) this.receipt = await this.queue.hide(this.receipt, hiddenMs);
      return until;
    });
  }

  async settle(action: Action): Promise<void> {
    if (action.action === 'release') return;
    if (action.action === 'dead-letter') await this.queue.poison(this.item.messageText);
    await this.inTurn<unknown>(() => {
      this.isSettled = true;
      if (isTryLater(action)) return this.queue.hide(this.receipt, action.delayMs);
      if (action.action === 'abandon') return this.queue.hide(this.receipt, 0);
      return this.queue.delete(this.receipt);
    });
  }

  private inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.lastChange.then(change);
    this.lastChange = result.catch(() => undefined);
    return result;
  }
}
