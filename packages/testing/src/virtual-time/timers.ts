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
    this.callback();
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

  /** Moves to the next moment at which timers are due, and gives a function to fire each of them. */
  advance(): (() => void)[] {
    const due: (() => void)[] = [];
    for (let next; (next = this.heap.peek()); this.heap.pop()) {
      const entry = next;
      if (due.length > 0 && entry.dueAt > this.elapsedMs) break;
      if (!entry.timer) continue;
      this.elapsedMs = entry.dueAt;
      // An earlier timer of the same moment may yet cancel it.
      due.push(() => entry.timer?.fire());
    }
    return due;
  }
}
