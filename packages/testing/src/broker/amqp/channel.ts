import type { BrokerError } from '../errors';
import { amqp, errorOf, type Described } from './codec';
import { Link, type Ending, type Settle } from './link';
import type { Attach, Disposition, Flow, Performatives, Transfer } from './performatives';
import type { Wire } from './wire';

const WINDOW = 0x7fff_ffff;
const MAX_HANDLE = 0xffff_ffff;

/** An AMQP session, named for its channel to keep it apart from Service Bus sessions. */
export class Channel {
  readonly links = new Map<number, Link>();
  private readonly unsettled = new Map<number, { link: Link; settle: Settle }>();
  private nextIncomingId: number;
  // A delivery always leaves as one frame, so this counts both.
  private nextOutgoingId = 0;
  private clientWindowEnd: number;

  constructor(
    private readonly wire: Wire,
    private readonly number: number,
    begin: Performatives['begin'],
  ) {
    this.nextIncomingId = begin.next_outgoing_id;
    this.clientWindowEnd = begin.incoming_window;
    this.write(
      amqp().frames.begin({
        remote_channel: number,
        next_outgoing_id: 0,
        incoming_window: WINDOW,
        outgoing_window: WINDOW,
        handle_max: MAX_HANDLE,
      }),
    );
  }

  /** False when the client's buffer is full, as one delivery left unsettled makes it in time. */
  get hasRoom(): boolean {
    return this.nextOutgoingId < this.clientWindowEnd;
  }

  attach(request: Attach): Link {
    this.links.get(request.handle)?.drop('closed');
    const link = new Link(this, request);
    this.links.set(request.handle, link);
    return link;
  }

  flow(flow: Flow): void {
    const hadRoom = this.hasRoom;
    this.clientWindowEnd = (flow.next_incoming_id ?? 0) + flow.incoming_window;
    if (flow.handle != null) this.links.get(flow.handle)?.flow(flow);
    if (!hadRoom) for (const link of this.links.values()) link.resume();
  }

  transfer(transfer: Transfer, payload: Buffer | undefined): void {
    this.nextIncomingId++;
    this.links.get(transfer.handle)?.transfer(transfer, payload);
  }

  disposition({ role, first, last, settled, state }: Disposition): void {
    if (!role) return;
    const end = Math.min(last ?? first, this.nextOutgoingId);
    for (let id = first; id <= end; id++) {
      const delivery = this.unsettled.get(id);
      this.unsettled.delete(id);
      // A settlement that crossed its link's detach is neither carried out nor answered.
      if (!delivery?.link.isOpen) continue;
      const refusal = delivery.settle(state);
      if (!settled) this.answer('sender', id, refusal);
    }
  }

  detach(handle: number): void {
    this.links.get(handle)?.detach();
    this.links.delete(handle);
  }

  silence(): void {
    this.clientWindowEnd = 0;
  }

  drop(how: Ending): void {
    this.silence();
    for (const link of this.links.values()) link.drop(how);
  }

  write(performative: Described, payload?: Buffer): void {
    this.wire.write(this.number, performative, payload);
  }

  writeFlow(handle: number, deliveryCount: number, credit: number, drain: boolean): void {
    this.write(
      amqp().frames.flow({
        next_incoming_id: this.nextIncomingId,
        incoming_window: WINDOW,
        next_outgoing_id: this.nextOutgoingId,
        outgoing_window: WINDOW,
        handle,
        delivery_count: deliveryCount,
        link_credit: credit,
        drain,
      }),
    );
  }

  /** Without `settle`, the delivery leaves already settled. */
  deliver(link: Link, tag: Buffer, payload: Buffer, settle?: Settle): void {
    const id = this.nextOutgoingId++;
    if (settle) this.unsettled.set(id, { link, settle });
    const transfer = {
      handle: link.request.handle,
      delivery_id: id,
      delivery_tag: tag,
      message_format: 0,
      settled: !settle,
    };
    this.write(amqp().frames.transfer(transfer), payload);
  }

  /** Settles one delivery, in which the broker had the given role. */
  answer(role: 'sender' | 'receiver', deliveryId: number, refusal?: BrokerError): void {
    const { frames, message } = amqp();
    const outcome = refusal
      ? message.rejected({ error: errorOf(refusal.condition, refusal.message) })
      : message.accepted();
    this.write(
      frames.disposition({
        role: role === 'receiver',
        first: deliveryId,
        last: deliveryId,
        settled: true,
        state: outcome.described(),
      }),
    );
  }
}
