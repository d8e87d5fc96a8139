// A fleet of limiters on a virtual clock, with the product's leases over rows kept in memory.
import { sleep } from '@holdfast/core';
import { rateLimit } from '@holdfast/policies';
import { seededRandom, VirtualClock } from '@holdfast/rehearsal';
import { memoryLogger } from '@holdfast/test-support';

import { LeasedShare } from '../src/limits/leased-share';

const SECOND = 1_000;

/** The most of these ascending times that fall within any `spanMs`. */
export function mostWithin(times: number[], spanMs: number): number {
  let first = 0;
  return times.reduce((most, time, index) => {
    while (times[first] + spanMs <= time) first++;
    return Math.max(most, index - first + 1);
  }, 0);
}

/** `callMs` is the median of the calls' durations, which are log-normal. */
export function limitedFleet({ limit, perMs = SECOND, seed = 1, callMs = 0 }) {
  const clock = new VirtualClock();
  const random = seededRandom(seed);
  const { logger, lines } = memoryLogger();
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const starts: number[] = [];
  const requests: number[] = [];
  let row: { holders: object[]; version: string; writtenAt: number } | undefined;

  /** Takes 10 to 30 ms, and acts halfway. Like the service, it tells the time in whole seconds. */
  function rowsFor(instance) {
    async function request(act) {
      if (instance.isDead) return new Promise(() => {});
      requests.push(clock.monotonic());
      await sleep(5 + 10 * random(), undefined, clock);
      if (instance.isCutOff) throw new Error('The table is down.');
      const answer = act();
      await sleep(5 + 10 * random(), undefined, clock);
      return answer;
    }
    const dated = () => Math.floor(clock.now() / SECOND) * SECOND;
    return {
      read: () => request(() => row && { ...row, now: Math.max(dated(), row.writtenAt) }),
      write: (_name, written, version) =>
        request(() => {
          if (version !== row?.version) return undefined;
          const writtenAt = clock.now();
          const holders = written.map((holder) => ({ renewedAt: writtenAt, ...holder }));
          row = { holders, writtenAt, version: `${Number(version ?? 0) + 1}` };
          return row.version;
        }),
    };
  }

  function add({ perSecond = 0, isCutOff = false, maxWaitMs = undefined } = {}) {
    const instance = { perSecond, isCutOff, isDead: false, starts: [] as number[], refused: 0 };
    const settings = { rows: rowsFor(instance), timeoutMs: 2_000, logger, random };
    const store = { shareFor: (user) => new LeasedShare(user, settings) };
    const limiter = rateLimit({ name: 'vendor', limit, perMs, maxWaitMs, store, clock });
    function start(): unknown {
      if (instance.isDead) return undefined;
      starts.push(clock.monotonic());
      instance.starts.push(clock.monotonic());
      return callMs && sleep(callMs * Math.exp(0.5 * normal()), undefined, clock);
    }
    const call = () => limiter.execute(start).catch(() => void instance.refused++);
    let dueAt = clock.monotonic();
    function arrive(): void {
      if (instance.isDead) return;
      for (; dueAt <= clock.monotonic();) {
        if (instance.perSecond > 0) void call();
        dueAt += instance.perSecond
          ? (-Math.log(1 - random()) * SECOND) / instance.perSecond
          : SECOND;
      }
      clock.setTimer(arrive, dueAt - clock.monotonic());
    }
    clock.setTimer(arrive, (dueAt += random() * SECOND) - clock.monotonic());
    return Object.assign(instance, { limiter, call });
  }

  /** Shares `perSecond` out so that the nth busiest instance gets 1/n of the busiest one's load. */
  function skew(instances, perSecond: number): void {
    const total = instances.reduce((sum, _, index) => sum + 1 / (index + 1), 0);
    const shuffled = instances.map((one) => [random(), one]).sort(([a], [b]) => a - b);
    shuffled.forEach(([, one], index) => (one.perSecond = perSecond / total / (index + 1)));
  }

  const perSecondOf = (times: number[], from: number, to = clock.monotonic() / SECOND) =>
    times.filter((time) => time >= from * SECOND && time < to * SECOND).length / (to - from);
  return {
    ...{ clock, lines, starts, requests, add, skew, perSecondOf },
    holders: () => row?.holders ?? [],
    run: (seconds: number) => clock.advance(seconds * SECOND),
  };
}

/** Fifty instances start together. After a third of the time the load moves, and after two thirds ten die. */
export async function playFifty({ limit, load, seed, callMs = 0, seconds = 400 }) {
  const fleet = limitedFleet({ limit, seed, callMs });
  const instances = Array.from({ length: 50 }, () => fleet.add());
  fleet.skew(instances, limit * load);
  await fleet.run(seconds / 3);
  fleet.skew(instances, limit * load);
  await fleet.run(seconds / 3);

  const living = instances.slice(10);
  const before = living.reduce((sum, { perSecond }) => sum + perSecond, 0);
  for (const instance of instances.slice(0, 10)) instance.isDead = true;
  for (const instance of living) instance.perSecond *= (limit * load) / before;
  const diedAt = fleet.clock.monotonic() / SECOND;
  await fleet.run(seconds / 3);
  const usable = limit * Math.min(load, 1);
  return {
    peak: mostWithin(fleet.starts, SECOND) / limit,
    used: fleet.perSecondOf(fleet.starts, 0) / usable,
    usedAfterDeaths: fleet.perSecondOf(fleet.starts, diedAt + 20, diedAt + 25) / usable,
    requestsPerSecond: fleet.perSecondOf(fleet.requests, 0),
    neverServed: instances.filter(({ starts }) => starts.length === 0).length,
  };
}
