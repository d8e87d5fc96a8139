import type { Duplex } from 'node:stream';

import { describeError, errorLine } from '@holdfast/core';

import { Channel } from './channel';
import { amqp, errorOf } from './codec';
import type { Link } from './link';
import type { FrameHandlers } from './performatives';
import { MAX_FRAME_BYTES, SASL_FRAME, Wire, type Latency } from './wire';

const SASL_PROTOCOL = 3;
// Both leave the proof of rights to tokens. Microsoft's older clients know only the second.
const SASL_MECHANISMS = ['ANONYMOUS', 'MSSBCBS'];
const MAX_CHANNEL = 0xffff;
const DEFAULT_IDLE_MS = 60_000;
const FORCED = 'The local broker was told to end it.';

/** The server's end of one AMQP connection. It answers on the client's channel and handle numbers. */
export class Connection {
  private readonly wire: Wire;
  private readonly channels = new Map<number, Channel>();
  private closed = false;

  private readonly handlers: FrameHandlers = {
    // The client proves its rights later, with a token for each entity.
    on_sasl_init: () =>
      this.wire.write(0, amqp().frames.sasl_outcome({ code: 0 }), undefined, SASL_FRAME),
    on_open: ({ performative }) => {
      const open = {
        container_id: 'holdfast-local-broker',
        max_frame_size: MAX_FRAME_BYTES,
        channel_max: MAX_CHANNEL,
      };
      this.wire.write(0, amqp().frames.open(open));
      this.wire.startHeartbeat((performative.idle_time_out || DEFAULT_IDLE_MS) / 2);
    },
    on_begin: ({ channel, performative }) => {
      this.channels.get(channel)?.drop('closed');
      this.channels.set(channel, new Channel(this.wire, channel, performative));
    },
    on_attach: ({ channel, performative }) => this.onLink(this.on(channel).attach(performative)),
    on_flow: ({ channel, performative }) => this.on(channel).flow(performative),
    on_transfer: ({ channel, performative, payload }) =>
      this.on(channel).transfer(performative, payload),
    on_disposition: ({ channel, performative }) => this.on(channel).disposition(performative),
    on_detach: ({ channel, performative }) => this.on(channel).detach(performative.handle),
    on_end: ({ channel }) => {
      this.on(channel).drop('closed');
      this.channels.delete(channel);
      this.wire.write(channel, amqp().frames.end({}));
    },
    on_close: () => this.close(),
  };

  constructor(
    socket: Duplex,
    latency: Latency,
    private readonly onLink: (link: Link) => void,
  ) {
    this.wire = new Wire(socket, latency);
    socket.on('data', (chunk: Buffer) => this.read(chunk));
    socket.once('close', () => this.drop('lost'));
  }

  /** All links but those for token requests. */
  entityLinks(): Link[] {
    return [...this.channels.values()]
      .flatMap(({ links }) => [...links.values()])
      .filter(({ address }) => address !== '$cbs');
  }

  detachLinks(): void {
    const forced = { condition: 'amqp:link:detach-forced', message: FORCED };
    for (const link of this.entityLinks()) link.detach(forced);
  }

  forceClose(): void {
    if (!this.closed) this.close(errorOf('amqp:connection:forced', FORCED));
  }

  private read(chunk: Buffer): void {
    if (this.closed) return;
    try {
      this.wire.read(chunk, this.handlers, (header) => this.greet(header));
    } catch (error) {
      this.close(errorOf('amqp:decode-error', errorLine(describeError(error))));
    }
  }

  private greet(header: Buffer): void {
    this.wire.writeBytes(header);
    if (header[4] !== SASL_PROTOCOL) return;
    const offer = amqp().frames.sasl_mechanisms({ sasl_server_mechanisms: SASL_MECHANISMS });
    this.wire.write(0, offer, undefined, SASL_FRAME);
  }

  private on(number: number): Channel {
    const channel = this.channels.get(number);
    if (!channel) throw new RangeError(`No session has begun on channel ${number}.`);
    return channel;
  }

  private close(error?: object): void {
    this.drop(error ? 'lost' : 'closed');
    this.wire.write(0, amqp().frames.close({ error }));
    this.wire.end();
  }

  private drop(how: 'closed' | 'lost'): void {
    this.closed = true;
    // First silence them all, or what one link hands back could go to the next that is about to end.
    for (const channel of this.channels.values()) channel.silence();
    for (const channel of this.channels.values()) channel.drop(how);
    this.channels.clear();
  }
}
