const FIRST_CAPACITY = 4;

/** The calls that started within the last `spanMs`, oldest first, in a ring that grows on demand. */
export class StartWindow {
  /** Calls that have a permit and are about to start. They count as starting now. */
  starting = 0;
  private times = new Array<number>(FIRST_CAPACITY).fill(0);
  private head = 0;
  private size = 0;

  constructor(readonly spanMs: number) {}

  count(now: number): number {
    while (this.size > 0 && this.timeOf(0) + this.spanMs <= now) {
      this.head = (this.head + 1) & (this.times.length - 1);
      this.size--;
    }
    return this.size + this.starting;
  }

  /** One of the calls that were `starting` has started. */
  started(now: number): void {
    if (this.size === this.times.length) this.grow();
    this.setTime(this.size++, now);
    this.starting--;
  }

  /** Counts a start as that much later, if it is still in the window. The new time must have passed. */
  postpone(startedAt: number, delayMs: number): void {
    if (this.size === 0 || this.timeOf(0) > startedAt) return;
    let index = this.size - 1;
    while (this.timeOf(index) > startedAt) index--;
    for (; index + 1 < this.size && this.timeOf(index + 1) < startedAt + delayMs; index++)
      this.setTime(index, this.timeOf(index + 1));
    this.setTime(index, startedAt + delayMs);
  }

  /** How long a call waits behind `ahead` others, if `permits` calls may start in any span. */
  waitMs(ahead: number, permits: number, now: number): number {
    // Each call takes the place of the one that started `permits` calls before it.
    const replaced = this.count(now) + (ahead % permits) - permits;
    const startedAt = replaced >= 0 && replaced < this.size ? this.timeOf(replaced) : now;
    const firstRoundMs = replaced < 0 ? 0 : startedAt + this.spanMs - now;
    return firstRoundMs + Math.floor(ahead / permits) * this.spanMs;
  }

  private timeOf(index: number): number {
    return this.times[(this.head + index) & (this.times.length - 1)] as number;
  }

  private setTime(index: number, time: number): void {
    this.times[(this.head + index) & (this.times.length - 1)] = time;
  }

  private grow(): void {
    const inOrder = this.times.slice(this.head).concat(this.times.slice(0, this.head));
    this.times = inOrder.concat(inOrder);
    this.head = 0;
  }
}
