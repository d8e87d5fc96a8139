import type { ServiceBusReceiver } from '@azure/service-bus';
import { HoldfastError, LinkedQueue, type Runtime } from '@holdfast/core';
import type { Lease, Settlement } from '@holdfast/recovery';
import type { Message } from 'rhea';

import type { AmqpLink, Transfer } from '../sdk/amqp-link';
import { DRAIN_WITHIN_MS } from '../sdk/receive';
import type { SdkMessage } from '../sdk/wire-bytes';
import { settleBy, settleOnce } from '../settlement';

export interface LinkOwner {
  /** Must outlive the link: the SDK settles nothing through a closed receiver. */
  readonly settler: ServiceBusReceiver;
  readonly runtime: Runtime;
  take(transfer: Transfer, decoded: Message, link: Link): void;
  onClosed(link: Link): void;
}

/** One receiving link, and the messages from it that are not yet settled. */
export class Link {
  /** Whether the broker has sent a message, or said that it has none. */
  hasAnswered = false;
  private readonly settling = new LinkedQueue<Promise<void>>();
  private unsettled = 0;
  private hasArrived = false;
  private isDraining = false;
  private isRetired = false;
  private endedBy: Error | undefined;
  private wake: (() => void) | undefined;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly amqp: AmqpLink,
    private readonly owner: LinkOwner,
  ) {
    amqp.listen({
      onTransfer: (transfer, decoded) => {
        this.unsettled++;
        this.hasArrived = this.hasAnswered = true;
        owner.take(transfer, decoded, this);
        this.interrupt();
      },
      onDrained: () => {
        this.hasAnswered = true;
        this.isDraining = false;
        this.interrupt();
      },
      onEnded: (error) => {
        this.endedBy ??= error;
        this.isDraining = false;
        this.interrupt();
      },
    });
  }

  /** How many more messages may arrive. */
  get credit(): number {
    return this.endedBy ? 0 : this.amqp.credit;
  }

  canReceive(count: number): boolean {
    return !this.endedBy && this.amqp.hasSlotsFor(count);
  }

  /**
   * Raises the credit to `count`, and waits for messages. If none comes within `waitMs`, it takes the
   * credit back and says false.
   */
  async receive(count: number, waitMs: number): Promise<boolean> {
    this.hasArrived = false;
    if (this.canReceive(count)) this.amqp.addCredit(count - this.credit);
    if (!this.endedBy) await this.nextEvent(waitMs);
    // Quick handlers have finished by the next tick, so the next grant covers them all.
    if (this.hasArrived) await new Promise((resolve) => process.nextTick(resolve));
    else await this.drain();
    // A link that has worked is simply replaced. If the trouble lasts, the next one reports it.
    if (this.endedBy && !this.hasAnswered) throw this.endedBy;
    return this.hasArrived;
  }

  /** Ends the wait for messages. */
  interrupt(): void {
    if (!this.isDraining) this.wake?.();
  }

  /** Takes the credit back. Messages that are on their way still arrive. */
  async drain(): Promise<void> {
    if (this.credit === 0) return;
    this.isDraining = true;
    this.amqp.drain();
    // The answer comes behind the messages, which can take long if they are large.
    for (let frames; frames !== this.amqp.framesReceived;) {
      frames = this.amqp.framesReceived;
      await this.nextEvent(DRAIN_WITHIN_MS);
      if (!this.isDraining) return;
    }
    this.endedBy = new HoldfastError('The broker did not answer on the link.');
    void this.amqp.close();
  }

  /** The message as the SDK's own methods take it. */
  sdkMessageOf(transfer: Transfer): SdkMessage {
    return this.amqp.sdkMessageOf(transfer);
  }

  async settle(transfer: Transfer, settlement: Settlement, lease?: Lease): Promise<void> {
    // A message that is given back sooner could come straight back on this link.
    if (this.closing) await this.closing;
    const { amqp, owner } = this;
    const settled = settleBy(
      (disposition, isRepeat) =>
        (disposition === 'complete' && !isRepeat && amqp.complete(transfer)) ||
        settleOnce(owner.settler, amqp.sdkMessageOf(transfer), disposition, isRepeat),
      settlement,
      owner.runtime,
      lease,
    );
    const place = this.settling.add(settled);
    try {
      await settled;
    } finally {
      this.settling.remove(place);
      if (--this.unsettled === 0 && this.isRetired) void this.close();
    }
  }

  /** Closes the link once its last message is settled. */
  retire(): void {
    this.isRetired = true;
    if (this.unsettled === 0) void this.close();
  }

  /** The messages keep their locks, and are settled by lock token from now on. */
  close(): Promise<void> {
    return (this.closing ??= this.closeAfterSettlements());
  }

  private async closeAfterSettlements(): Promise<void> {
    await Promise.allSettled(this.settling.toArray());
    await this.amqp.close();
    this.owner.onClosed(this);
  }

  private nextEvent(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = this.owner.runtime.clock.setTimer(() => this.wake?.(), limitMs);
      this.wake = () => {
        this.wake = undefined;
        timer.cancel();
        resolve();
      };
    });
  }
}
