import type { Heap } from 'heap-js';

/** When something is due. `order` breaks ties, so that equal times keep their order of arrival. */
export interface Due {
  readonly dueAt: number;
  readonly order: number;
}

/** Pending timers, the soonest first. */
export class TimerQueue<Entry extends Due> {
  private readonly heap: Heap<Entry>;

  constructor() {
    const { Heap } = require('heap-js') as typeof import('heap-js');
    this.heap = new Heap<Entry>((a, b) => a.dueAt - b.dueAt || a.order - b.order);
  }

  get first(): Entry | undefined {
    return this.heap.peek();
  }

  push(entry: Entry): void {
    this.heap.add(entry);
  }

  /** Removes and returns the soonest entry, if it is due by `time`. */
  takeDue(time: number): Entry | undefined {
    const soonest = this.heap.peek();
    return soonest && soonest.dueAt <= time ? this.heap.pop() : undefined;
  }
}
