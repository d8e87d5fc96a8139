/** When something is due. `order` breaks ties, so that equal times keep their order of arrival. */
export interface Due {
  readonly dueAt: number;
  readonly order: number;
}

const precedes = (a: Due, b: Due): boolean => (a.dueAt - b.dueAt || a.order - b.order) < 0;

/** A binary heap with the soonest entry on top. */
export class TimerHeap<Entry extends Due> {
  private readonly entries: Entry[] = [];

  push(entry: Entry): void {
    let index = this.entries.length;
    while (index > 0) {
      const parentIndex = (index - 1) >> 1;
      const parent = this.entries[parentIndex];
      if (!parent || precedes(parent, entry)) break;
      this.entries[index] = parent;
      index = parentIndex;
    }
    this.entries[index] = entry;
  }

  /** Removes and returns the soonest entry, if it is due by `time`. */
  takeDue(time: number): Entry | undefined {
    const soonest = this.entries[0];
    if (!soonest || soonest.dueAt > time) return undefined;
    const last = this.entries.pop();
    if (last && last !== soonest) this.sinkFromTop(last);
    return soonest;
  }

  private sinkFromTop(entry: Entry): void {
    let index = 0;
    for (;;) {
      const left = this.entries[2 * index + 1];
      const right = this.entries[2 * index + 2];
      const child = left && right && precedes(right, left) ? right : left;
      if (!child || precedes(entry, child)) break;
      this.entries[index] = child;
      index = 2 * index + (child === left ? 1 : 2);
    }
    this.entries[index] = entry;
  }
}
