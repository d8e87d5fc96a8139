import type { BrokerError } from '../errors';
import { amqp, errorOf, type Described } from './codec';
import { Link, type Ending, type Settle } from './link';
import type { Attach, Disposition, Flow, Performatives, Transfer } from './performatives';
import { MAX_FRAME_BYTES, type Wire } from './wire';

const WINDOW = 0x7fff_ffff;
const MAX_HANDLE = 0xffff_ffff;
// The rest of a frame is for its header and the transfer's fields.
const MAX_PAYLOAD_BYTES = MAX_FRAME_BYTES - 128;

/** An AMQP session, named for its channel to keep it apart from Service Bus sessions. */
export class Channel {
  readonly links = new Map<number, Link>();
  private readonly unsettled = new Map<number, { link: Link; settle: Settle }>();
  private nextIncomingId: number;
  private nextDeliveryId = 0;
  /** Counts frames, as the client's window does. */
  private nextOutgoingId = 0;
  private clientWindowEnd: number;
  /** The frames of a delivery that did not fit the window, and the flows that must follow them. */
  private readonly heldBack: { needsRoom: boolean; write(): void }[] = [];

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
    this.writeHeldBack();
    if (flow.handle != null) this.links.get(flow.handle)?.flow(flow);
    if (!hadRoom) for (const link of this.links.values()) link.resume();
  }

  transfer(transfer: Transfer, payload: Buffer | undefined): void {
    this.nextIncomingId++;
    this.links.get(transfer.handle)?.transfer(transfer, payload);
  }

  disposition({ role, first, last, settled, state }: Disposition): void {
    if (!role) return;
    const end = Math.min(last ?? first, this.nextDeliveryId);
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
    this.writeInOrder(handle, false, () =>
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
      ),
    );
  }

  /** Without `settle`, the delivery leaves already settled. */
  deliver(link: Link, tag: Buffer, payload: Buffer, settle?: Settle): void {
    const id = this.nextDeliveryId++;
    const { handle } = link.request;
    if (settle) this.unsettled.set(id, { link, settle });
    for (let start = 0; start < payload.length; start += MAX_PAYLOAD_BYTES) {
      const end = start + MAX_PAYLOAD_BYTES;
      const transfer = {
        handle,
        delivery_id: id,
        delivery_tag: tag,
        message_format: 0,
        settled: !settle,
        more: end < payload.length,
      };
      this.writeInOrder(handle, true, () => {
        this.nextOutgoingId++;
        this.write(amqp().frames.transfer(transfer), payload.subarray(start, end));
      });
    }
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

  private writeInOrder(handle: number, needsRoom: boolean, write: () => void): void {
    if (this.heldBack.length === 0 && (this.hasRoom || !needsRoom)) return write();
    const link = this.links.get(handle);
    this.heldBack.push({ needsRoom, write: () => link?.isOpen && write() });
  }

  private writeHeldBack(): void {
    while (this.heldBack[0] && (this.hasRoom || !this.heldBack[0].needsRoom))
      this.heldBack.shift()!.write();
  }
}
