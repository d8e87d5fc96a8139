// Calls with a long tail of latency, one after another on a clock that jumps from timer to timer.
import type { Clock, Policy } from 'holdfast';

export interface TailRun {
  calls: number;
  seed: number;
  /** Nothing, for the bare calls. */
  guard(clock: Clock): Policy | undefined;
  /** By how much everything is slower at that call. */
  slowdownAt?(call: number): number;
}

export interface Tail {
  p999Ms: number;
  /** Tries beyond the first, as a share of the calls. */
  extraShare: number;
}

const MEDIAN_MS = 20;
const SIGMA = 0.5;
const SHARE_OF_STRAGGLERS = 0.01;
const STRAGGLER_SLOWDOWN = 50;

/** The Lehmer generator with multiplier 48,271. */
function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => (state = (state * 48_271) % modulus) / modulus;
}

function latencyMs(random: () => number): number {
  const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const slowdown = random() < SHARE_OF_STRAGGLERS ? STRAGGLER_SLOWDOWN : 1;
  return MEDIAN_MS * Math.exp(SIGMA * normal) * slowdown;
}

/** A tick that is queued from a promise runs once no promise is left to settle. It is quicker than a loop turn. */
const settled = (): Promise<void> =>
  Promise.resolve().then(() => new Promise((resolve) => process.nextTick(resolve)));

export async function playTail({ calls, seed, guard, slowdownAt }: TailRun): Promise<Tail> {
  const random = seededRandom(seed);
  let now = 0;
  const timers = new Set<{ at: number; callback(): void }>();
  const clock: Clock = {
    now: () => now,
    monotonic: () => now,
    setTimer(callback, delayMs) {
      const timer = { at: now + delayMs, callback };
      timers.add(timer);
      return { cancel: () => timers.delete(timer) };
    },
  };
  const policy = guard(clock);
  const durations = new Float64Array(calls);
  let tries = 0;

  for (let call = 0; call < calls; call++) {
    const slowdown = slowdownAt?.(call) ?? 1;
    const work = (): Promise<void> => {
      tries++;
      return new Promise((resolve) => clock.setTimer(resolve, latencyMs(random) * slowdown));
    };
    const startedAt = now;
    let hasEnded = false;
    void (policy ? policy.execute(work) : work()).then(() => (hasEnded = true));
    while (!hasEnded) {
      const next = [...timers].reduce((a, b) => (b.at < a.at ? b : a));
      timers.delete(next);
      now = next.at;
      next.callback();
      await settled();
    }
    durations[call] = now - startedAt;
    timers.clear();
  }
  return {
    p999Ms: durations.sort()[Math.floor(calls * 0.999)] ?? NaN,
    extraShare: tries / calls - 1,
  };
}
