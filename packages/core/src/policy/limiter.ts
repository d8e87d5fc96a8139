/** What a worker may ask of a rate limiter that has refused one of its calls. */
export interface Limiter {
  readonly name: string;
  /** The mean time between two starts at the full rate. */
  readonly intervalMs: number;
  /** How many calls are waiting in it. */
  readonly queued: number;
  /** Whether it would refuse a call now. */
  readonly isFull: boolean;
  /** How many calls it has let start or wait, ever. */
  readonly accepted: number;
}
