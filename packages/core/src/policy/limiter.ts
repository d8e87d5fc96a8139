/** What a worker may ask of a rate limiter that has refused one of its calls. */
export interface Limiter {
  readonly name: string;
  /** The mean time between two starts at the full rate. */
  readonly intervalMs: number;
  /** How many calls are waiting in it. */
  readonly queued: number;
  /** How many calls it has let start or wait, ever. */
  readonly accepted: number;
  /** Whether it would refuse none of that many calls now. More than its limit count as its limit. */
  hasRoomFor(calls: number): boolean;
}
