import type { ServiceBusClient, ServiceBusReceiver } from '@azure/service-bus';
import { LOOK_AGAIN_MS, type WorkerContext } from '@holdfast/recovery';
import type { Message } from 'rhea';

import { receiverOptions } from '../codec/sdk';
import { AmqpLink, type Transfer } from '../sdk/amqp-link';
import { Link } from './link';

export interface IntakeOwner {
  /** How many more messages are wanted now. */
  room(): number;
  take(transfer: Transfer, decoded: Message, link: Link, intake: Intake): void;
}

const LONG_POLL_MS = 60_000;
// A link that has answered is replaced without a word, so a new one is given time to be refused first.
const NEW_LINK_WAIT_MS = 1_000;
// A quarter of a link's slots, which leaves the rest for the messages that are being handled.
const MAX_CREDIT = 512;

/** Receives from one entity: as many as there is room for while it has a backlog, and one while idle. */
export class Intake {
  /** Never receives, so it can settle and renew whatever became of a message's link. */
  readonly settler: ServiceBusReceiver;
  private readonly links = new Set<Link>();
  private current: Link | undefined;
  private receiving: Promise<void> | undefined;
  private isIdle = false;

  constructor(
    private readonly client: ServiceBusClient,
    readonly entity: string,
    private readonly context: WorkerContext,
    private readonly owner: IntakeOwner,
  ) {
    this.settler = client.createReceiver(entity, { ...receiverOptions });
  }

  /** Opens a link in place of the present one, and takes no message yet. */
  async open(): Promise<Link> {
    const { settler, context } = this;
    this.current?.retire();
    this.current = undefined;
    const receiver = this.client.createReceiver(this.entity, { ...receiverOptions });
    const link = new Link(await AmqpLink.open(receiver, context.stopping), {
      settler,
      runtime: context.runtime,
      take: (transfer, decoded, from) => this.owner.take(transfer, decoded, from, this),
      onClosed: (closed) => this.links.delete(closed),
    });
    this.links.add(link);
    return (this.current = link);
  }

  /** Resolves once the broker has answered on the link, since it may refuse one just after opening it. */
  async start(): Promise<void> {
    if (this.owner.room() > 0) await this.receiveNext();
    else await this.settler.peekMessages(1);
    this.context.track(() => (this.receiving = this.keepReceiving()));
  }

  halt(): void {
    this.current?.interrupt();
  }

  /** After a stop, waits until a message that is given back can no longer come straight back here. */
  async untilHalted(): Promise<void> {
    if (this.context.stopping.aborted) await this.receiving;
  }

  async close(): Promise<void> {
    await Promise.all([...this.links].map((link) => link.close()));
    await this.settler.close();
  }

  private async keepReceiving(): Promise<void> {
    await this.context.keepReceiving(this.entity, () => this.receiveNext());
    await this.current?.drain();
  }

  private async receiveNext(): Promise<void> {
    const { inFlight, prefetch, stopping } = this.context;
    let link = this.current;
    const credit = link?.credit ?? 0;
    const room = this.owner.room();
    if (room <= 0) return credit > 0 ? link!.drain() : inFlight.nextChange(LOOK_AGAIN_MS);
    const count = Math.max(Math.min(room, this.isIdle ? 1 : MAX_CREDIT), credit);
    let waitMs = prefetch.batchWaitMs;
    if (!link || (credit === 0 && !link.canReceive(count))) {
      link = await this.open();
      waitMs = NEW_LINK_WAIT_MS;
    }
    if (stopping.aborted) return;
    // Unused credit would send a later burst to this worker alone. Credit for one message can stay.
    const mayStay = count === 1 && link.hasAnswered;
    this.isIdle = !(await link.receive(count, mayStay ? LONG_POLL_MS : waitMs));
  }
}
