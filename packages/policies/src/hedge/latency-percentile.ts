const WINDOW = 1_000;
// Sorting the window for every call would cost more than the rest of the policy.
const CALLS_PER_SORT = 50;

/** A percentile of the durations of the last 1,000 calls. */
export class LatencyPercentile {
  /** Unknown until there have been enough calls for one to be expected above it. */
  valueMs: number | undefined;

  private readonly durations: number[] = [];
  private recorded = 0;
  private nextSortAt: number;

  constructor(private readonly percentile: number) {
    this.nextSortAt = Math.min(Math.ceil(100 / (100 - percentile)), WINDOW);
  }

  record(durationMs: number): void {
    this.durations[this.recorded++ % WINDOW] = durationMs;
    if (this.recorded < this.nextSortAt) return;
    this.nextSortAt += CALLS_PER_SORT;
    const sorted = Float64Array.from(this.durations).sort();
    const atRank = sorted[Math.ceil((sorted.length * this.percentile) / 100) - 1] ?? 0;
    // The next whole millisecond, so that calls which all take the same time are not all hedged.
    this.valueMs = Math.floor(atRank) + 1;
  }
}
