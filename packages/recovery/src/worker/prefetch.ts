import type { Clock } from '@holdfast/core';

const LOOK_AHEAD_MS = 500;
// With more, messages live long enough to slow the garbage collector.
const MAX_AHEAD = 300;
const MAX_AHEAD_BYTES = 32 * 1024 * 1024;
// What 1,000 of the Standard tier's largest messages take.
const MAX_HELD_BYTES = 256 * 1024 * 1024;

const SHORTEST_BATCH_WAIT_MS = 20;
const LONGEST_BATCH_WAIT_MS = 1_000;

const blend = (average: number | undefined, sample: number): number =>
  average === undefined ? sample : average + (sample - average) / 16;

/** Learns how fast the handlers and the broker are, and from that how much to fetch ahead. */
export class Prefetch {
  private handlerMs: number | undefined;
  private bodyBytes: number | undefined;
  private roundTripMs: number | undefined;
  private heldBytes = 0;
  private finished = 0;
  private finishedAt = 0;

  constructor(
    private readonly concurrency: number,
    private readonly clock: Clock,
  ) {}

  /**
   * What the handlers can start within half a second. It never exceeds what they have just
   * finished, so one quick message among slow ones, or a quick spell long ago, hoards nothing.
   */
  get ahead(): number {
    if (this.handlerMs === undefined) return 0;
    const startable = (this.concurrency * LOOK_AHEAD_MS) / this.handlerMs;
    const affordable = this.howManyFit(MAX_AHEAD_BYTES);
    return Math.floor(
      Math.min(startable, this.finishedLately(this.clock.monotonic()), affordable, MAX_AHEAD),
    );
  }

  /** How many more messages of the usual size fit in memory, with one for each handler on top. */
  get roomInMemory(): number {
    return this.concurrency + Math.ceil(this.howManyFit(MAX_HELD_BYTES - this.heldBytes));
  }

  /** Long enough for the broker to send what it has, and no longer: the SDK holds a batch until it ends. */
  get batchWaitMs(): number {
    return Math.min(
      Math.max(3 * (this.roundTripMs ?? 0), SHORTEST_BATCH_WAIT_MS),
      LONGEST_BATCH_WAIT_MS,
    );
  }

  noteHandled(durationMs: number, bodyBytes: number): void {
    const now = this.clock.monotonic();
    this.finished = this.finishedLately(now) + 1;
    this.finishedAt = now;
    this.handlerMs = blend(this.handlerMs, durationMs);
    this.bodyBytes = blend(this.bodyBytes, bodyBytes);
  }

  /** Counts a body as held until `processing` ends. Those that stay may be far above the usual size. */
  async holding<Result>(bodyBytes: number, processing: Promise<Result>): Promise<Result> {
    this.heldBytes += bodyBytes;
    try {
      return await processing;
    } finally {
      this.heldBytes -= bodyBytes;
    }
  }

  /** Learns the time to the broker from a settlement. */
  async timeRoundTrip(settling: Promise<void>): Promise<void> {
    const startedAt = this.clock.monotonic();
    await settling;
    this.roundTripMs = blend(this.roundTripMs, this.clock.monotonic() - startedAt);
  }

  private howManyFit(bytes: number): number {
    return bytes / (this.bodyBytes || 1);
  }

  private finishedLately(now: number): number {
    return this.finished * Math.exp((this.finishedAt - now) / LOOK_AHEAD_MS);
  }
}
