import { Slots, type Clock, type Timer } from '@holdfast/core';

// Four times what fetching ahead aims at.
const LONGEST_WAIT_MS = 2_000;
const CHECK_EVERY_MS = 250;

/** A worker's handler slots. If handlers slow down, what was fetched ahead goes to other workers. */
export class HandlerQueue extends Slots {
  private timer: Timer | undefined;

  constructor(
    concurrency: number,
    private readonly clock: Clock,
  ) {
    super(concurrency);
  }

  /** As `run`, but it also gives `undefined` if no slot comes free soon. */
  runSoon<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.running < this.size) return this.run(work);
    this.watch();
    return this.run(work, this.clock.monotonic() + LONGEST_WAIT_MS);
  }

  /** Turns away all who wait in `runSoon`. */
  passOnAll(): void {
    this.turnAwayOverdue(this.clock.monotonic() + LONGEST_WAIT_MS);
  }

  override close(): void {
    super.close();
    this.timer?.cancel();
  }

  private watch(): void {
    this.timer ??= this.clock.setTimer(() => {
      this.timer = undefined;
      if (this.turnAwayOverdue(this.clock.monotonic())) this.watch();
    }, CHECK_EVERY_MS);
  }
}
