/** A rate limit that saves up one second's worth of calls. */
export class TokenBucket {
  private tokens: number;
  private readonly size: number;
  private filledAt = 0;

  constructor(private readonly perSecond: number) {
    this.tokens = this.size = perSecond && Math.max(perSecond, 1);
  }

  tryTake(now: number): boolean {
    const earned = ((now - this.filledAt) * this.perSecond) / 1_000;
    this.tokens = Math.min(this.tokens + earned, this.size);
    this.filledAt = now;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}
