import { sleep } from '@holdfast/core';
import { seededRandom } from '@holdfast/test-support';

import { limitedFleet, mostWithin } from './limited-fleet';

function busyFleet({ limit = 100, count = 5, ...options } = {}) {
  const fleet = limitedFleet({ limit, ...options });
  const instances = Array.from({ length: count }, () => fleet.add());
  fleet.skew(instances, limit * 1.5);
  return { ...fleet, instances, peak: () => mostWithin(fleet.starts, 1_000) };
}

test('a lone instance soon has the whole quota, and a newcomer soon has its part', async () => {
  const fleet = limitedFleet({ limit: 100 });
  fleet.add({ perSecond: 150 });
  await fleet.run(10);
  expect(fleet.perSecondOf(fleet.starts, 4)).toBeGreaterThan(95);
  const newcomer = fleet.add({ perSecond: 150 });
  await fleet.run(15);
  expect(fleet.perSecondOf(newcomer.starts, 16)).toBeGreaterThan(40);
  expect(mostWithin(fleet.starts, 1_000)).toBe(100);
});

test.each([2, 30])("among %i, a dead instance's share is back within 20 s", async (count) => {
  const fleet = busyFleet({ count });
  const busiest = fleet.instances.reduce((a, b) => (a.perSecond > b.perSecond ? a : b));
  await fleet.run(30);
  busiest.isDead = true;
  for (const instance of fleet.instances) instance.perSecond *= 4;
  await fleet.run(20);
  expect(fleet.holders()).toHaveLength(count - 1);
  expect(fleet.holders().reduce((sum, { share }) => sum + share, 0)).toBeGreaterThan(90);
});

test.each([3, 5, 8, 60])(
  '%i s without the table cost nothing, and each says so once',
  async (seconds) => {
    const fleet = busyFleet({ count: 25, seed: seconds });
    await fleet.run(30);
    for (const instance of fleet.instances) instance.isCutOff = true;
    await fleet.run(seconds);
    for (const instance of fleet.instances) instance.isCutOff = false;
    await fleet.run(20);
    expect(fleet.peak()).toBeLessThanOrEqual(100);
    expect(fleet.perSecondOf(fleet.starts, 30)).toBeGreaterThan(88);
    const count = (level) => fleet.lines.filter((line) => line.level === level).length;
    expect(count('warn')).toBe(seconds >= 5 ? 25 : count('info'));
    expect(count('info')).toBe(count('warn'));
  },
);

test('one that alone is cut off keeps its share, and gives way when it is back', async () => {
  const fleet = busyFleet();
  const [alone] = fleet.instances;
  await fleet.run(20);
  alone.isCutOff = true;
  await fleet.run(40);
  const [{ share }] = fleet.lines;
  expect(share).toBeGreaterThan(0);
  expect(
    mostWithin(
      alone.starts.filter((time) => time > 40_000),
      1_000,
    ),
  ).toBe(share);
  alone.isCutOff = false;
  await fleet.run(3);
  fleet.starts.length = 0;
  await fleet.run(20);
  expect(fleet.peak()).toBeLessThanOrEqual(100);
});

test('a newcomer that cannot reach the table takes a twentieth', async () => {
  const fleet = limitedFleet({ limit: 100 });
  fleet.add({ perSecond: 50, isCutOff: true });
  await fleet.run(20);
  expect(mostWithin(fleet.starts, 1_000)).toBe(5);
  expect(fleet.lines).toMatchObject([{ level: 'warn', limit: 'vendor', share: 5 }]);
});

test('only a first call waits for the table, even with maxWaitMs 0, and for a bounded time', async () => {
  const fleet = limitedFleet({ limit: 100 });
  const instance = fleet.add({ maxWaitMs: 0 });
  // Its requests now hang.
  instance.isDead = true;
  const startedAt = () => instance.limiter.execute(() => fleet.clock.monotonic());
  const first = startedAt();
  await fleet.run(3.5);
  expect([await first, await startedAt()]).toEqual([2_000, 3_500]);
});

test('an unused limiter gives its share back and makes no more requests, until its next call', async () => {
  const fleet = limitedFleet({ limit: 100 });
  const instance = fleet.add();
  void instance.call();
  await fleet.run(35);
  expect(fleet.holders()).toMatchObject([{ share: 0, demand: 0 }]);
  await fleet.run(600);
  expect(fleet.perSecondOf(fleet.requests, 35)).toBe(0);
  void instance.call();
  await fleet.run(0.1);
  expect(instance.starts).toHaveLength(2);

  await fleet.run(2);
  instance.limiter.retire();
  await fleet.run(0.1);
  expect(fleet.holders()).toMatchObject([{ share: 0, demand: 0 }]);
});

test('what an instance has used of a long window stays used after it has gone', async () => {
  const fleet = limitedFleet({ limit: 100, perMs: 600_000 });
  for (let turn = 0; turn < 12; turn++) {
    const instance = fleet.add({ perSecond: 2 });
    await fleet.run(40);
    if (turn % 2 === 0) instance.perSecond = 0;
    else instance.isDead = true;
    await fleet.run(80);
  }
  expect(mostWithin(fleet.starts, 600_000)).toBe(100);
  expect(fleet.starts.length).toBeGreaterThanOrEqual(200);
});

describe.each([60_000, 3_600_000, 86_400_000])('with 1,000 calls in %i ms', (perMs) => {
  test('instances that end without a word leave most of what they did not use', async () => {
    const fleet = limitedFleet({ limit: 1_000, perMs });
    const restarts = perMs > 60_000 ? 5 : 2;
    for (let restart = 0; restart < restarts; restart++) {
      const instance = fleet.add({ perSecond: 2 });
      await fleet.run(10);
      instance.isDead = true;
      expect(instance.refused).toBe(0);
    }
    const last = fleet.add({ perSecond: 100 });
    await fleet.run(25);
    expect(last.starts.length).toBeGreaterThan(perMs > 60_000 ? 800 : 450);
    expect(mostWithin(fleet.starts, perMs)).toBeLessThanOrEqual(1_000);
  });

  test('after a burst, a trickle of calls can use the rest', async () => {
    const fleet = limitedFleet({ limit: 1_000, perMs });
    const instance = fleet.add();
    for (let call = 0; call < 800; call++) void instance.call();
    for (let call = 0; call < 5; call++) {
      await fleet.run(200);
      void instance.call();
    }
    await fleet.run(5);
    expect([instance.starts.length, instance.refused]).toEqual([805, 0]);
  });

  test('a call that is refused for want of a share is told to return soon', async () => {
    const fleet = limitedFleet({ limit: 1_000, perMs });
    const { call, limiter } = fleet.add({ maxWaitMs: 0 });
    const waits = new Set();
    limiter.onReject(({ retryAfterMs }) => waits.add(retryAfterMs));
    void call();
    await fleet.run(20);
    for (let index = 0; index < 300; index++) void call();
    await fleet.run(1);
    expect([...waits]).toEqual([5_000]);
  });

  test('a burst after a quiet spell waits for a larger share, and is not refused', async () => {
    const fleet = limitedFleet({ limit: 1_000, perMs });
    const instance = fleet.add();
    void instance.call();
    await fleet.run(20);
    for (let call = 0; call < 400; call++) void instance.call();
    await fleet.run(2);
    expect([instance.starts.length, instance.refused]).toEqual([401, 0]);
  });
});

test.each([1, 2, 3])(
  'seed %i: five instances use a quota per minute, each its part',
  async (seed) => {
    const fleet = limitedFleet({ limit: 100, perMs: 60_000, seed });
    const instances = [fleet.add({ perSecond: 2 })];
    await fleet.run(90);
    while (instances.length < 5) instances.push(fleet.add({ perSecond: 2 }));
    await fleet.run(810);
    expect(mostWithin(fleet.starts, 60_000)).toBeLessThanOrEqual(100);
    expect(fleet.perSecondOf(fleet.starts, 300) * 60).toBeGreaterThan(90);
    for (const { starts } of instances)
      expect(fleet.perSecondOf(starts, 300) * 60).toBeGreaterThan(15);
  },
);

test('a newcomer does not wait for those that died long ago', async () => {
  const fleet = busyFleet();
  await fleet.run(10);
  for (const instance of fleet.instances) instance.isDead = true;
  await fleet.run(60);
  const newcomer = fleet.add();
  void newcomer.call();
  await fleet.run(0.1);
  expect(newcomer.starts).toHaveLength(1);
});

test.each([1, 2, 3])(
  'seed %i: calls that are slow on their way do not arrive too close together',
  async (seed) => {
    const random = seededRandom(seed);
    const { clock, add, run } = limitedFleet({ limit: 20, seed });
    const arrivals = [];
    async function keepCalling({ limiter }) {
      for (let isFirst = true; arrivals.length < 1_000; isFirst = false) {
        const wayMs = isFirst || random() < 0.05 ? 200 * random() : 2;
        const call = () =>
          sleep(wayMs, undefined, clock).then(() => arrivals.push(clock.monotonic()));
        await limiter.execute(call).catch(() => sleep(1_000, undefined, clock));
      }
    }
    for (const instance of [add(), add(), add()]) {
      for (let caller = 0; caller < 16; caller++) void keepCalling(instance);
    }
    await run(56);
    expect(arrivals.length).toBeGreaterThanOrEqual(1_000);
    expect(mostWithin(arrivals, 1_000)).toBe(20);
  },
);
