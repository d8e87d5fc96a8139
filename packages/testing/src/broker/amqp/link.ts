import type { Typed } from 'rhea';

import { pathIn } from '../access';
import { refusalOf, type BrokerError } from '../errors';
import { LARGEST_MESSAGE_BYTES } from '../options';
import { amqp, errorOf, type Described } from './codec';
import type { Attach, Flow, Terminus, Transfer } from './performatives';

/** Whether a link was ended on purpose, or went with its connection. */
export type Ending = 'closed' | 'lost';

/** Carries out the client's outcome for one delivery, and returns the refusal if there is one. */
export type Settle = (outcome: Typed | undefined) => BrokerError | undefined;

/** What a link needs of its channel. */
export interface LinkChannel {
  readonly hasRoom: boolean;
  write(performative: Described): void;
  writeFlow(handle: number, deliveryCount: number, credit: number, drain: boolean): void;
  deliver(link: Link, tag: Buffer, payload: Buffer, settle?: Settle): void;
  answer(role: 'sender' | 'receiver', deliveryId: number, refusal?: BrokerError): void;
}

const CLIENT_CREDIT = 1_000;
const TOP_UP_EVERY = 50;

/** One link: its attach and detach, its credit, and transfers put together from their frames. */
export class Link {
  readonly source: Terminus;
  /** A path. Some clients send it as a whole URI. */
  readonly address: string;
  /** The client may have room for more. */
  onCredit?: () => void;
  /** A `BrokerError` thrown here rejects the transfer. */
  onMessage?: (payload: Buffer, format: number) => void;
  /** The transfer that `onMessage` got has been answered. */
  afterMessage?: () => void;
  readonly onEnd: ((how: Ending) => void)[] = [];

  private state: 'asked' | 'open' | 'ended' = 'asked';
  private deliveryCount = 0;
  private credit = 0;
  private partial?: { first: Transfer; chunks: Buffer[]; bytes: number };

  constructor(
    readonly channel: LinkChannel,
    readonly request: Attach,
  ) {
    const { terminus } = amqp();
    this.source = terminus.unwrap(request.source) ?? {};
    const ours = request.role ? this.source : terminus.unwrap(request.target);
    this.address = pathIn(ours?.address ?? '');
  }

  get isOpen(): boolean {
    return this.state === 'open';
  }

  get canSend(): boolean {
    return this.isOpen && this.credit > 0 && this.channel.hasRoom;
  }

  accept(fields: object = {}): void {
    const { source, target, snd_settle_mode, rcv_settle_mode, role } = this.request;
    this.writeAttach({ source, target, snd_settle_mode, rcv_settle_mode, ...fields });
    this.state = 'open';
    if (role) this.resume();
    else this.grantCredit();
  }

  /** Ends the link, or refuses it if it has not been accepted. */
  detach(refusal?: Pick<BrokerError, 'condition' | 'message'>): void {
    if (this.state === 'ended') return;
    if (this.state === 'asked') this.writeAttach({});
    const error = refusal && errorOf(refusal.condition, refusal.message);
    this.channel.write(amqp().frames.detach({ handle: this.request.handle, closed: true, error }));
    this.drop('closed');
  }

  drop(how: Ending): void {
    if (this.state === 'ended') return;
    this.state = 'ended';
    for (const listener of this.onEnd) listener(how);
  }

  send(tag: Buffer, payload: Buffer, settle?: Settle): void {
    this.credit--;
    this.deliveryCount++;
    this.channel.deliver(this, tag, payload, settle);
  }

  resume(): void {
    if (this.canSend) this.onCredit?.();
  }

  flow({ delivery_count, link_credit, drain }: Flow): void {
    if (!this.request.role) return;
    this.credit = (delivery_count ?? 0) + (link_credit ?? 0) - this.deliveryCount;
    this.resume();
    if (!drain || !this.isOpen) return;
    this.deliveryCount += Math.max(0, this.credit);
    this.credit = 0;
    this.channel.writeFlow(this.request.handle, this.deliveryCount, 0, true);
  }

  transfer(transfer: Transfer, payload: Buffer = Buffer.alloc(0)): void {
    if (!this.isOpen) return;
    const partial = (this.partial ??= { first: transfer, chunks: [], bytes: 0 });
    // Beyond the largest message that any entity takes, the rest need not be kept to refuse it.
    if (partial.bytes <= LARGEST_MESSAGE_BYTES) partial.chunks.push(payload);
    partial.bytes += payload.length;
    if (transfer.more) return;

    this.partial = undefined;
    const { delivery_id, message_format, settled } = partial.first;
    // Always a copy, so that a stored message does not pin the socket's whole read buffer.
    const whole = Buffer.concat(partial.chunks);
    const refusal = refusalOf(() => this.onMessage?.(whole, message_format ?? 0));
    if (!settled) this.channel.answer('receiver', delivery_id, refusal);
    this.afterMessage?.();
    if (++this.deliveryCount % TOP_UP_EVERY === 0) this.grantCredit();
  }

  private grantCredit(): void {
    this.channel.writeFlow(this.request.handle, this.deliveryCount, CLIENT_CREDIT, false);
  }

  private writeAttach(fields: object): void {
    const { name, handle, role } = this.request;
    const attach = { name, handle, role: !role, initial_delivery_count: 0, ...fields };
    this.channel.write(amqp().frames.attach(attach));
  }
}
