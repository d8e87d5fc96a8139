// A message that a rate limiter refuses keeps its handler slot and waits for room. With its slots taken,
// a worker fetches nothing and a host starts nothing, so the backlog stays in the queue, uncopied.
import { onAbort, type Clock, type Limiter, type Timer } from '@holdfast/core';

import type { Lease } from '../lease/lease';
import { RoomNeeded } from './room-needed';

// Less than the time after which a worker takes its handlers for hung.
const LONGEST_WAIT_MS = 45_000;
const LONGEST_LOOK_MS = 250;

/** Is told whether its turn has come. */
type Waiter = (hasTurn: boolean) => void;

interface Line {
  readonly waiters: Set<Waiter>;
  timer?: Timer;
}

/** How many calls each limiter that has a line had accepted when a run began. */
export type Marks = readonly (readonly [Limiter, number])[];

/** One handler's messages that wait for room in a limiter. First come, first served. */
export class LimitLines {
  readonly needed = new RoomNeeded();
  private readonly lines = new Map<Limiter, Line>();
  private isClosed = false;

  constructor(private readonly clock: Clock) {}

  get isEmpty(): boolean {
    return this.lines.size === 0;
  }

  /**
   * The limiter in whose line a new message must wait, lest it take the room of those before it. A full
   * one has none to take, and a message that runs then may show that it does not need the limiter.
   */
  get contested(): Limiter | undefined {
    return this.isEmpty ? undefined : [...this.lines.keys()].find((one) => one.hasRoomFor(1));
  }

  /** When a wait that begins now must end. */
  deadlineFor(lease: Lease): number {
    return this.clock.monotonic() + Math.min(lease.longestQueueingMs(), LONGEST_WAIT_MS);
  }

  /** Says false if the deadline passed, the lease ended or the line was sent away first. */
  turn(limiter: Limiter, { signal }: Lease, deadline: number): Promise<boolean> {
    const leftMs = deadline - this.clock.monotonic();
    if (this.isClosed || signal.aborted || leftMs <= 0) return Promise.resolve(false);
    const line = this.lines.get(limiter) ?? this.open(limiter);
    return new Promise((resolve) => {
      const waiter: Waiter = (hasTurn) => {
        line.waiters.delete(waiter);
        watching.dispose();
        limit.cancel();
        if (line.waiters.size === 0) {
          line.timer?.cancel();
          this.lines.delete(limiter);
        }
        resolve(hasTurn);
      };
      const watching = onAbort(signal, () => waiter(false));
      const limit = this.clock.setTimer(() => waiter(false), leftMs);
      line.waiters.add(waiter);
    });
  }

  /** Call it before a run, and give the result to `succeeded`. */
  marks(): Marks | undefined {
    if (this.isEmpty) return undefined;
    return [...this.lines.keys()].map((limiter) => [limiter, limiter.accepted]);
  }

  /**
   * A success that did without a limiter shows that its line holds back messages which could run, such as
   * other tenants'. Those in the line then give up their slots.
   */
  succeeded(marks: Marks | undefined): void {
    this.needed.noteSuccess();
    if (this.isEmpty) return;
    for (const [limiter, accepted] of marks ?? []) {
      if (limiter.accepted === accepted) this.sendAway(this.lines.get(limiter));
    }
    for (const [limiter, line] of this.lines) this.callNext(limiter, line);
  }

  close(): void {
    this.isClosed = true;
    for (const line of this.lines.values()) this.sendAway(line);
  }

  private open(limiter: Limiter): Line {
    const line = { waiters: new Set<Waiter>() };
    this.lines.set(limiter, line);
    this.lookLater(limiter, line);
    return line;
  }

  private lookLater(limiter: Limiter, line: Line): void {
    line.timer = this.clock.setTimer(
      () => {
        this.lookLater(limiter, line);
        this.callNext(limiter, line);
      },
      Math.ceil(Math.min(limiter.intervalMs, LONGEST_LOOK_MS)),
    );
  }

  // One at a time, and only to an empty queue: a handler's second call must still find room.
  private callNext(limiter: Limiter, { waiters: [first] }: Line): void {
    if (limiter.queued === 0 && limiter.hasRoomFor(this.needed.callsIn(limiter))) first?.(true);
  }

  private sendAway(line: Line | undefined): void {
    for (const waiter of line?.waiters ?? []) waiter(false);
  }
}
