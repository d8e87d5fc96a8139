import { LinkedQueue } from './linked-queue';

/** Bounds how many handlers run at once, first come first served. */
export class Slots {
  running = 0;
  private closed = false;
  private readonly waiting = new LinkedQueue<(granted: boolean) => void>();

  constructor(private readonly size: number) {}

  /** Running and waiting. */
  get demand(): number {
    return this.running + this.waiting.size;
  }

  /** Runs `work` in a slot. Gives `undefined`, without running it, once the slots are closed. */
  async run<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.closed) return undefined;
    if (this.running < this.size) this.running++;
    else if (!(await new Promise<boolean>((resolve) => this.waiting.add(resolve))))
      return undefined;
    try {
      return await work();
    } finally {
      this.handOver();
    }
  }

  /** Turns away all who wait, and all who come later. */
  close(): void {
    this.closed = true;
    while (this.answerNext(false));
  }

  private handOver(): void {
    if (!this.answerNext(true)) this.running--;
  }

  /** Says whether anyone was waiting. */
  private answerNext(granted: boolean): boolean {
    const { first } = this.waiting;
    if (!first) return false;
    this.waiting.remove(first);
    first.item(granted);
    return true;
  }
}
