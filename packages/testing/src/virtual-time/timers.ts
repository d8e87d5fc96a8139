import { AsyncResource } from 'node:async_hooks';

import type { Heap } from 'heap-js';

interface Entry {
  readonly dueAt: number;
  readonly order: number;
  /** Cleared on cancellation, which is cheaper than taking the entry out of the heap. */
  timer: VirtualTimer | undefined;
}

/** What the patched `setTimeout` and `setInterval` return. */
export class VirtualTimer {
  private entry: Entry | undefined;
  // As with a real timer, the callback sees the AsyncLocalStorage of whoever set it.
  private readonly context = new AsyncResource('VirtualTimer');

  constructor(
    private readonly schedule: Schedule,
    private readonly callback: () => void,
    private readonly delayMs: number,
    private readonly repeats: boolean,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.close();
    this.entry = this.schedule.add(this, this.delayMs);
    return this;
  }

  close(): void {
    if (this.entry) this.entry.timer = undefined;
    this.entry = undefined;
  }

  fire(): void {
    if (this.repeats) this.refresh();
    this.context.runInAsyncScope(this.callback);
  }

  // Virtual time keeps the process alive until it is stopped, whatever its timers ask for.
  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  hasRef(): boolean {
    return true;
  }
}

/** The virtual time, and the timers that wait for it. */
export class Schedule {
  elapsedMs = 0;
  private readonly heap: Heap<Entry>;
  private added = 0;

  constructor() {
    const { Heap } = require('heap-js') as typeof import('heap-js');
    this.heap = new Heap<Entry>((a, b) => a.dueAt - b.dueAt || a.order - b.order);
  }

  /** Like Node, it takes a delay that is out of range for 1 ms. */
  setTimer(callback: () => void, delayMs = 1, repeats = false): VirtualTimer {
    const wholeMs = delayMs >= 1 && delayMs < 2 ** 31 ? Math.ceil(delayMs) : 1;
    return new VirtualTimer(this, callback, wholeMs, repeats);
  }

  add(timer: VirtualTimer, delayMs: number): Entry {
    const entry = { dueAt: this.elapsedMs + delayMs, order: this.added++, timer };
    this.heap.add(entry);
    return entry;
  }

  /**
   * Moves to the next moment at which timers are due, and gives a function to fire each of them.
   * If none is due by `limit`, it moves there.
   */
  advance(limit: number): (() => void)[] {
    const due: (() => void)[] = [];
    for (let next; (next = this.heap.peek()); this.heap.pop()) {
      const entry = next;
      if (entry.dueAt > (due.length > 0 ? this.elapsedMs : limit)) break;
      if (!entry.timer) continue;
      this.elapsedMs = entry.dueAt;
      // An earlier timer of the same moment may yet cancel it.
      due.push(() => entry.timer?.fire());
    }
    if (due.length === 0 && limit < Infinity) this.elapsedMs = Math.max(this.elapsedMs, limit);
    return due;
  }
}
