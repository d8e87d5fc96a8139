/** The calls that have ended since some moment. */
export class Tally {
  accepted = 0;
  throttled = 0;

  constructor(readonly startedAt: number) {}

  get acceptedShare(): number {
    return this.accepted / (this.accepted + this.throttled);
  }

  /** Throttled calls for each accepted one. */
  get odds(): number {
    return this.throttled / Math.max(this.accepted, 1);
  }

  acceptedPerSecond(now: number): number {
    return (this.accepted * 1_000) / (now - this.startedAt);
  }
}
