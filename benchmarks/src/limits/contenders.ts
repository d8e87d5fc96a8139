import { rateLimit } from 'holdfast';

/** Runs one call under a limit. */
export type Limited = () => Promise<unknown>;

type Make = (limit: number, perMs: number, call: () => unknown) => Promise<Limited>;

const pThrottle =
  (strict: boolean): Make =>
  async (limit, interval, call) => {
    const throttled = (await import('p-throttle')).default({ limit, interval, strict })(call);
    return throttled as Limited;
  };

export const contenders: Record<string, Make> = {
  async holdfast(limit, perMs, call) {
    const limiter = rateLimit({ limit, perMs, maxWaitMs: Infinity });
    return () => limiter.execute(call);
  },
  async 'p-queue strict'(intervalCap, interval, call) {
    const { default: Queue } = await import('p-queue');
    const queue = new Queue({ intervalCap, interval, strict: true });
    return () => queue.add(call);
  },
  'p-throttle': pThrottle(false),
  'p-throttle strict': pThrottle(true),
};
