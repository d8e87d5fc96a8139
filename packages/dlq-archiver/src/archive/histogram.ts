/** Counts by time, without gaps. */
export interface TimeCounts {
  bucketMs: number;
  buckets: { from: Date; count: number }[];
}

const MAX_BUCKETS = 24;
const MINUTE_MS = 60_000;
// Each is a multiple of the one before, so that buckets merge exactly. After the last they double.
const BUCKET_MINUTES = [1, 5, 15, 30, 60, 180, 360, 720, 1_440];

/** Counts times in a bounded number of buckets, which widen as the span grows. */
export class Histogram {
  private counts = new Map<number, number>();
  private bucketMs = MINUTE_MS;
  private first = Infinity;
  private last = -Infinity;

  add(time: number): void {
    this.first = Math.min(this.first, time);
    this.last = Math.max(this.last, time);
    while (this.length > MAX_BUCKETS) this.widen();
    this.count(time, 1);
  }

  result(): TimeCounts {
    const buckets = Array.from({ length: this.length }, (_none, index) => {
      const from = this.startOf(this.first) + index * this.bucketMs;
      return { from: new Date(from), count: this.counts.get(from) ?? 0 };
    });
    return { bucketMs: this.bucketMs, buckets };
  }

  private get length(): number {
    return Math.max((this.startOf(this.last) - this.startOf(this.first)) / this.bucketMs + 1, 0);
  }

  private startOf(time: number): number {
    return Math.floor(time / this.bucketMs) * this.bucketMs;
  }

  private count(time: number, count: number): void {
    const from = this.startOf(time);
    this.counts.set(from, (this.counts.get(from) ?? 0) + count);
  }

  private widen(): void {
    const minutes = this.bucketMs / MINUTE_MS;
    this.bucketMs = (BUCKET_MINUTES.find((wider) => wider > minutes) ?? minutes * 2) * MINUTE_MS;
    const narrow = this.counts;
    this.counts = new Map();
    for (const [from, count] of narrow) this.count(from, count);
  }
}
