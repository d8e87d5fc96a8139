import type { BrokerError } from '../errors';
import { bySequence, type Message } from './message';
import { positionOf } from './partitions';
import { SortedSet } from './sorted-set';

/** A receiver, as the store sees it. */
export interface Consumer {
  readonly name: string;
  /** False for receive-and-delete. */
  readonly locks: boolean;
  /** Asked just before each delivery. */
  takesOne(): boolean;
  deliver(message: Message): void;
  evict(error: BrokerError): void;
}

// Partitions take turns, so that a busy one cannot keep the others waiting.
const byTurn = (a: Message, b: Message): number =>
  positionOf(a.sequenceNumber) - positionOf(b.sequenceNumber) || bySequence(a, b);

/** Where available messages meet waiting receivers: one per queue, or one per session. */
export class Lane {
  readonly available = new SortedSet(byTurn);
  private readonly waiting = new Set<Consumer>();

  constructor(private readonly handOut: (message: Message, consumer: Consumer) => void) {}

  offer(message: Message): void {
    this.available.add(message);
    this.dispatch();
  }

  join(consumer: Consumer): void {
    this.waiting.add(consumer);
    this.dispatch();
  }

  leave(consumer: Consumer): void {
    this.waiting.delete(consumer);
  }

  // A served consumer goes to the back of the set, which this loop then reaches again.
  private dispatch(): void {
    for (const consumer of this.waiting) {
      const message = this.available.first();
      if (!message) return;
      this.waiting.delete(consumer);
      if (!consumer.takesOne()) continue;
      this.available.delete(message);
      this.handOut(message, consumer);
      this.waiting.add(consumer);
    }
  }
}
