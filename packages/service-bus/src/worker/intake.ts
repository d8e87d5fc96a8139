import type { ServiceBusClient, ServiceBusReceiver } from '@azure/service-bus';
import { LOOK_AGAIN_MS, type WorkerContext } from '@holdfast/recovery';

import { receiverOptions, type SdkMessage } from '../codec/sdk';
import { Link } from './link';

export interface IntakeOwner {
  /** How many more messages are wanted now. */
  room(): number;
  take(message: SdkMessage, link: Link, intake: Intake): void;
}

const LONG_POLL_MS = 60_000;
const MAX_BATCH = 250;
// Batches grow this large only with quick handlers and a backlog.
const LARGE_BATCH = 64;

type LinkRole = 'main' | 'second';

/** Receives from one entity: in batches while there is a backlog, and one at a time while idle. */
export class Intake {
  /** Never receives, so it can settle and renew whatever became of a message's link. */
  readonly settler: ServiceBusReceiver;
  private readonly links = new Set<Link>();
  private readonly current: Partial<Record<LinkRole, Link>> = {};
  private readonly receives = new Set<Promise<unknown>>();
  private isIdle = false;
  private isSecondBusy = false;

  constructor(
    private readonly client: ServiceBusClient,
    readonly entity: string,
    private readonly context: WorkerContext,
    private readonly owner: IntakeOwner,
  ) {
    this.settler = client.createReceiver(entity, { ...receiverOptions });
  }

  /** Resolves once the broker has accepted the link. */
  async start(): Promise<void> {
    if (this.owner.room() > 0) await this.receiveOnMain(1, 1);
    else await this.settler.peekMessages(1);
    this.context.track(async () => {
      await this.context.keepReceiving(this.entity, () => this.receiveNext());
      await this.current.main?.close();
    });
  }

  halt(): void {
    // A batch is left to arrive: it ends soon, and cutting it short would drop its messages.
    if (this.isIdle) void this.current.main?.close();
  }

  /** After a stop, waits until a message that is given back can no longer come straight back here. */
  async untilHalted(): Promise<void> {
    if (this.context.stopping.aborted) await Promise.allSettled(this.receives);
  }

  async close(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.close()));
    await this.settler.close();
  }

  private get batchSize(): number {
    return Math.min(Math.ceil(this.owner.room() / (this.isSecondBusy ? 2 : 1)), MAX_BATCH);
  }

  private async receiveNext(): Promise<void> {
    const { inFlight, prefetch } = this.context;
    const { batchSize } = this;
    if (batchSize <= 0) return inFlight.nextChange(LOOK_AGAIN_MS);
    if (!this.isIdle && batchSize > 1) return this.receiveOnMain(batchSize, prefetch.batchWaitMs);
    // A receive for one message ends the moment that it arrives, so it can wait for long.
    this.isIdle = true;
    return this.receiveOnMain(1, LONG_POLL_MS);
  }

  private async receiveOnMain(count: number, maxWaitMs: number): Promise<void> {
    const received = await this.receive('main', count, maxWaitMs);
    this.isIdle = received === 0;
    // Two links mix up the order, which a lone handler otherwise keeps.
    if (received >= LARGE_BATCH && !this.isSecondBusy && this.context.concurrency > 1)
      this.context.track(() => this.receiveOnSecond());
  }

  /** The SDK asks for one batch at a time on a link. A second link fills the pause between batches. */
  private async receiveOnSecond(): Promise<void> {
    const { prefetch, stopping } = this.context;
    this.isSecondBusy = true;
    try {
      while (!stopping.aborted && this.batchSize >= LARGE_BATCH / 2) {
        const count = this.batchSize;
        if ((await this.receive('second', count, prefetch.batchWaitMs)) < count) return;
      }
    } catch {
      // The main link meets the same trouble, and reports it.
    } finally {
      this.isSecondBusy = false;
    }
  }

  /** Gives how many came. */
  private async receive(role: LinkRole, count: number, maxWaitMs: number): Promise<number> {
    if (!this.current[role]?.hasSlotsFor(count)) this.retire(role);
    const link = (this.current[role] ??= this.openLink());
    const receiving = link.receive(count, maxWaitMs);
    this.receives.add(receiving);
    try {
      const messages = await receiving;
      for (const message of messages) this.owner.take(message, link, this);
      return messages.length;
    } catch (error) {
      if (!this.context.stopping.aborted) this.retire(role);
      throw error;
    } finally {
      this.receives.delete(receiving);
    }
  }

  private retire(role: LinkRole): void {
    this.current[role]?.retire();
    this.current[role] = undefined;
  }

  private openLink(): Link {
    const receiver = this.client.createReceiver(this.entity, { ...receiverOptions });
    const link: Link = new Link(receiver, this.settler, this.context.runtime, () =>
      this.links.delete(link),
    );
    this.links.add(link);
    return link;
  }
}
