import type { Clock } from '@holdfast/core';
import type { Arrangement, Settlement, TryLater } from '@holdfast/recovery';

import type { Receipt, StorageQueue } from './queue';

/** A received message. Each change makes the last receipt stale, so changes go one at a time. */
export class HeldMessage {
  readonly canPark = false;
  private lastChange: Promise<unknown> = Promise.resolve();
  private isSettled = false;

  constructor(
    private readonly queue: StorageQueue,
    private receipt: Receipt,
    private readonly text: string,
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

  /** The next try comes about by hiding the message for its delay. */
  async arrange({ delayMs }: TryLater): Promise<Arrangement> {
    await this.finish(() => this.queue.hide(this.receipt, delayMs));
    return { result: 'hidden', delayMs };
  }

  async settle({ type }: Settlement): Promise<void> {
    // After a hiding that failed, the present one is a better wait than none.
    if (type === 'release' || this.isSettled) return;
    if (type === 'dead-letter') await this.queue.poison(this.text);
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
