import type { Duplex } from 'node:stream';

import { systemClock, type Timer } from '@holdfast/core';

import { amqp, newWriter, type Described, type Writer } from './codec';
import type { FrameHandlers } from './performatives';

export const MAX_FRAME_BYTES = 65_536;
export const SASL_FRAME = 1;

const HEADER_BYTES = 8;
const PROTOCOL_MAGIC = Buffer.from('AMQP').readUInt32BE();
const EMPTY_FRAME = Buffer.from([0, 0, 0, 8, 2, 0, 0, 0]);

export interface Latency {
  readonly latencyMs: number;
}

/** Frames over one socket. All that is written in a tick leaves together, after the latency. */
export class Wire {
  private unread: Buffer = Buffer.alloc(0);
  private writer?: Writer;
  private readonly delayed: { due: number; action: () => void }[] = [];
  private timer?: Timer;
  private heartbeat?: NodeJS.Timeout;

  constructor(
    private readonly socket: Duplex,
    private readonly latency: Latency,
  ) {
    socket.once('close', () => {
      this.timer?.cancel();
      clearInterval(this.heartbeat);
    });
  }

  read(chunk: Buffer, handlers: FrameHandlers, onHeader: (header: Buffer) => void): void {
    const bytes = this.unread.length > 0 ? Buffer.concat([this.unread, chunk]) : chunk;
    let offset = 0;
    while (bytes.length - offset >= HEADER_BYTES) {
      const firstWord = bytes.readUInt32BE(offset);
      const size = firstWord === PROTOCOL_MAGIC ? HEADER_BYTES : firstWord;
      if (size < HEADER_BYTES || size > MAX_FRAME_BYTES)
        throw new RangeError(`A frame cannot have ${size} bytes.`);
      if (offset + size > bytes.length) break;

      const unit = bytes.subarray(offset, (offset += size));
      if (firstWord === PROTOCOL_MAGIC) onHeader(unit);
      else if (size > HEADER_BYTES) {
        const frame = amqp().frames.read_frame(unit);
        frame.performative.dispatch(handlers, frame);
      }
    }
    this.unread = bytes.subarray(offset);
    // The SDK leaves Nagle's algorithm on, so its next write waits for a TCP acknowledgement.
    // An empty frame carries one at once, where the kernel would sit on it for 40 ms.
    const answersNow = this.writer && this.latency.latencyMs === 0;
    if (this.heartbeat && !answersNow) this.socket.write(EMPTY_FRAME);
  }

  writeBytes(bytes: Buffer): void {
    this.output().write_bytes(bytes);
  }

  write(channel: number, performative: Described, payload?: Buffer, frameType = 0): void {
    const writer = this.output();
    const start = writer.position;
    writer.write_bytes(EMPTY_FRAME);
    writer.write(performative);
    if (payload) writer.write_bytes(payload);
    writer.buffer.writeUInt32BE(writer.position - start, start);
    writer.buffer.writeUInt8(frameType, start + 5);
    writer.buffer.writeUInt16BE(channel, start + 6);
  }

  /** Empty frames may overtake others, so they begin only once the handshake has left. */
  startHeartbeat(intervalMs: number): void {
    this.afterOutput(() => {
      this.heartbeat ??= setInterval(() => this.socket.write(EMPTY_FRAME), intervalMs);
    });
  }

  end(): void {
    this.afterOutput(() => this.socket.end());
  }

  private output(): Writer {
    if (!this.writer) {
      this.writer = newWriter(2_048);
      void Promise.resolve().then(() => this.flush());
    }
    return this.writer;
  }

  private flush(): void {
    const bytes = this.writer?.toBuffer();
    this.writer = undefined;
    if (bytes) this.afterLatency(() => this.socket.write(bytes));
  }

  private afterOutput(action: () => void): void {
    this.flush();
    this.afterLatency(action);
  }

  private afterLatency(action: () => void): void {
    if (this.socket.destroyed) return;
    const { latencyMs } = this.latency;
    if (latencyMs === 0 && this.delayed.length === 0) return action();
    this.delayed.push({ due: systemClock.monotonic() + latencyMs, action });
    this.timer ??= systemClock.setTimer(() => this.runDue(), latencyMs);
  }

  private runDue(): void {
    // Timers have a grain of one millisecond: round to the nearest.
    const now = systemClock.monotonic() + 0.5;
    while (this.delayed[0] && this.delayed[0].due <= now) this.delayed.shift()!.action();
    const [next] = this.delayed;
    this.timer = next && systemClock.setTimer(() => this.runDue(), Math.ceil(next.due - now));
  }
}
