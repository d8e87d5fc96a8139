import type { Clock, Timer } from '@holdfast/core';

import { SortedSet } from './sorted-set';

class Deadline implements Timer {
  constructor(
    readonly time: number,
    readonly order: number,
    readonly action: () => void,
    private readonly pending: SortedSet<Deadline>,
  ) {}

  cancel(): void {
    this.pending.delete(this);
  }
}

/** All the locks, schedules and lifetimes of a broker, behind one timer of its clock. */
export class Timeline {
  private readonly pending = new SortedSet<Deadline>(
    (a, b) => a.time - b.time || a.order - b.order,
  );
  private added = 0;
  private timer?: Timer;
  private wakesAt = Infinity;

  constructor(private readonly clock: Clock) {}

  now(): number {
    return this.clock.now();
  }

  at(time: number, action: () => void): Timer {
    const deadline = new Deadline(time, this.added++, action, this.pending);
    this.pending.add(deadline);
    this.wakeBy(time);
    return deadline;
  }

  stop(): void {
    this.timer?.cancel();
    this.wakesAt = -Infinity;
  }

  private wakeBy(time: number): void {
    if (time >= this.wakesAt) return;
    this.timer?.cancel();
    this.wakesAt = time;
    this.timer = this.clock.setTimer(() => this.runDue(), Math.max(0, time - this.now()));
  }

  private runDue(): void {
    const now = this.now();
    let next = this.pending.first();
    for (; next && next.time <= now; next = this.pending.first()) {
      next.cancel();
      next.action();
    }
    this.wakesAt = Infinity;
    if (next) this.wakeBy(next.time);
  }
}
