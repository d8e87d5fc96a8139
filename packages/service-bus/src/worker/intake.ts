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

/** Receives from one entity: in batches while there is a backlog, and one at a time while idle. */
export class Intake {
  /** Never receives, so it can settle and renew whatever became of a message's link. */
  readonly settler: ServiceBusReceiver;
  private readonly links = new Set<Link>();
  private link: Link;
  private isIdle = false;

  constructor(
    private readonly client: ServiceBusClient,
    readonly entity: string,
    private readonly context: WorkerContext,
    private readonly owner: IntakeOwner,
  ) {
    this.settler = client.createReceiver(entity, { ...receiverOptions });
    this.link = this.openLink();
  }

  /** Resolves once the broker has accepted the link. */
  async start(): Promise<void> {
    if (this.owner.room() > 0) await this.receive(1, 1);
    else await this.settler.peekMessages(1);
    this.context.track(async () => {
      await this.context.keepReceiving(this.entity, () => this.receiveNext());
      await this.link.close();
    });
  }

  halt(): void {
    // A batch is left to arrive: it ends soon, and cutting it short would drop its messages.
    if (this.isIdle) void this.link.close();
  }

  async close(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.close()));
    await this.settler.close();
  }

  private async receiveNext(): Promise<void> {
    const { inFlight, prefetch, stopping } = this.context;
    const room = this.owner.room();
    try {
      if (room <= 0) await inFlight.nextChange(LOOK_AGAIN_MS);
      else if (this.isIdle || room === 1) await this.receiveOne();
      else await this.receive(room, prefetch.batchWaitMs);
    } catch (error) {
      if (!stopping.aborted) this.replaceLink();
      throw error;
    }
  }

  // A receive for one message ends the moment that it arrives, so it can wait for long.
  private receiveOne(): Promise<void> {
    this.isIdle = true;
    return this.receive(1, LONG_POLL_MS);
  }

  private async receive(count: number, maxWaitMs: number): Promise<void> {
    if (!this.link.hasSlotsFor(count)) this.replaceLink();
    const { link } = this;
    const messages = await link.receive(count, maxWaitMs);
    this.isIdle = messages.length === 0;
    for (const message of messages) this.owner.take(message, link, this);
  }

  private replaceLink(): void {
    const old = this.link;
    this.link = this.openLink();
    old.retire();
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
