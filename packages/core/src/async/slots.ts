import { LinkedQueue } from './linked-queue';

interface Waiter {
  answer(granted: boolean): void;
  deadline: number;
}

/** Bounds how many handlers run at once, first come first served. */
export class Slots {
  running = 0;
  private closed = false;
  private readonly waiting = new LinkedQueue<Waiter>();

  constructor(protected readonly size: number) {}

  /** Running and waiting. */
  get demand(): number {
    return this.running + this.waiting.size;
  }

  /** Runs `work` in a slot. Gives `undefined`, without running it, if it is turned away. */
  async run<Result>(work: () => Promise<Result>, deadline = Infinity): Promise<Result | undefined> {
    if (this.closed) return undefined;
    if (this.running < this.size) this.running++;
    else if (!(await new Promise<boolean>((answer) => this.waiting.add({ answer, deadline }))))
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

  /** Turns away all who have waited past their deadline. Says whether anyone still waits. */
  turnAwayOverdue(now: number): boolean {
    for (let place = this.waiting.first, next; place; place = next) {
      next = place.next;
      if (place.item.deadline > now) continue;
      this.waiting.remove(place);
      place.item.answer(false);
    }
    return this.waiting.size > 0;
  }

  private handOver(): void {
    if (!this.answerNext(true)) this.running--;
  }

  /** Says whether anyone was waiting. */
  private answerNext(granted: boolean): boolean {
    const { first } = this.waiting;
    if (!first) return false;
    this.waiting.remove(first);
    first.item.answer(granted);
    return true;
  }
}
