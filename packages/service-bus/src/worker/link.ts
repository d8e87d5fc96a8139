import type { ServiceBusReceiver } from '@azure/service-bus';
import type { Runtime } from '@holdfast/core';
import type { Lease, Settlement } from '@holdfast/recovery';

import type { SdkMessage } from '../codec/sdk';
import { isSlotFree } from '../sdk/link-state';
import { receiveBatch } from '../sdk/receive';
import { settle, type Settler } from '../settlement';

// rhea keeps 2,048 deliveries per link and frees them only from the oldest end, so one unsettled
// message stops the link, silently, that many messages later.
const LINK_SLOTS = 2_048;

/** One receiving link, and the messages from it that are not yet settled. */
export class Link {
  private readonly unsettled = new Map<SdkMessage, number>();
  private readonly settling = new Set<Promise<void>>();
  private receiving: AbortController | undefined;
  private received = 0;
  private firstStuck = Infinity;
  private retired = false;
  private closing: Promise<void> | undefined;

  /** `settler` must outlive the link: the SDK settles nothing through a closed receiver. */
  constructor(
    private readonly receiver: ServiceBusReceiver,
    private readonly settler: Settler,
    private readonly runtime: Runtime,
    private readonly onClosed: () => void,
  ) {}

  hasSlotsFor(count: number): boolean {
    const [oldest = this.received] = this.unsettled.values();
    return this.received + count - Math.min(oldest, this.firstStuck) < LINK_SLOTS * 0.75;
  }

  async receive(count: number, maxWaitTimeInMs: number): Promise<SdkMessage[]> {
    // One per call, since the SDK leaves a listener on the signal whenever it drains the link.
    this.receiving = new AbortController();
    const messages = await receiveBatch(this.receiver, count, {
      maxWaitTimeInMs,
      abortSignal: this.receiving.signal,
    });
    for (const message of messages) this.unsettled.set(message, this.received++);
    return messages;
  }

  async settle(message: SdkMessage, settlement: Settlement, lease?: Lease): Promise<void> {
    // A message that is given back sooner could come straight back on this link.
    if (this.closing) await this.closing;
    const settled = settle(this.settler, message, settlement, this.runtime, lease);
    this.settling.add(settled);
    try {
      await settled;
    } finally {
      this.settling.delete(settled);
      if (!isSlotFree(message))
        this.firstStuck = Math.min(this.firstStuck, this.unsettled.get(message) ?? 0);
      this.unsettled.delete(message);
      if (this.retired && this.unsettled.size === 0) void this.close();
    }
  }

  /** Closes the link once its last message is settled. */
  retire(): void {
    this.retired = true;
    if (this.unsettled.size === 0) void this.close();
  }

  /** Ends a pending receive. The messages keep their locks, and are settled by lock token from now on. */
  close(): Promise<void> {
    return (this.closing ??= this.closeAfterSettlements());
  }

  private async closeAfterSettlements(): Promise<void> {
    await Promise.allSettled(this.settling);
    // In this order: an aborted receive would drop a message that is already on its way.
    await Promise.allSettled([this.receiver.close()]);
    this.receiving?.abort();
    this.onClosed();
  }
}
