import type { LockKeeper } from '@holdfast/recovery';
import {
  clockSkewMs,
  fromSdk,
  hasCode,
  isLockLost,
  peekPages,
  receiveBatch,
  settle,
  type BrokerMessage,
  type DeadLetterReceiver,
  type SdkMessage,
} from '@holdfast/service-bus';

import type { Place } from '../dead-letter';
import type { DeadLetterQueue, LockedLetter } from './transport';

// The SDK waits this long for a batch to fill, which the last one never does. So the wait starts
// short, and grows only if that turns out to have cut a batch.
const WAIT_MS = { first: 50, longest: 1_000 };

/** A dead-letter queue of Service Bus. */
export class BusDeadLetters implements DeadLetterQueue {
  readonly maxBatch = 100;
  // A deferred message is handed only to one who asks for it by number.
  private deferred: SdkMessage[] = [];
  private waitMs = WAIT_MS.first;

  constructor(
    readonly place: Place,
    private readonly queue: DeadLetterReceiver,
    private readonly locks: LockKeeper,
  ) {}

  async receive(count: number): Promise<LockedLetter[]> {
    const received = await this.queue.read(async () => {
      const deferred = await this.receiveDeferred();
      return deferred.length > 0 ? deferred : this.receiveWaiting(count);
    });
    return received.map((message) => this.hold(message));
  }

  async *peek(): AsyncGenerator<BrokerMessage> {
    for await (const page of peekPages(this.queue)) {
      this.deferred = page.filter(({ state }) => state === 'deferred');
      yield* page.map(fromSdk);
    }
  }

  private async receiveWaiting(count: number): Promise<SdkMessage[]> {
    const received = await receiveBatch(this.queue.receiver, count, {
      maxWaitTimeInMs: this.waitMs,
    });
    if (received.length < count) this.waitMs = Math.min(this.waitMs * 2, WAIT_MS.longest);
    return received;
  }

  private async receiveDeferred(): Promise<SdkMessage[]> {
    const numbers = this.deferred.splice(0).flatMap(({ sequenceNumber }) => sequenceNumber ?? []);
    if (numbers.length === 0) return [];
    return this.queue.receiver.receiveDeferredMessages(numbers).catch((error: unknown) => {
      if (hasCode(error, 'MessageNotFound')) return [];
      throw error;
    });
  }

  private hold(received: SdkMessage): LockedLetter {
    const message = fromSdk(received);
    // If the lock is lost, the message comes again and finds its record already there.
    const lock = this.locks.hold({
      lockedUntil: message.lockedUntil,
      clockSkewMs: clockSkewMs(message, this.locks.clock.now()),
      renew: () => this.queue.receiver.renewMessageLock(received),
      isLost: isLockLost,
    });
    const settleAs = (type: 'complete' | 'abandon') => (): Promise<void> => {
      lock.release();
      return settle(this.queue.receiver, received, { type });
    };
    return { message, complete: settleAs('complete'), release: settleAs('abandon') };
  }
}
