import { seededRandom, VirtualClock } from '@holdfast/rehearsal';

import { AdaptiveRate } from '../src/pacing/adaptive-rate';
import { Pacer } from '../src/pacing/pacer';
import { atRandom, bucket, fixedWindow, play, type Fleet } from './throttled-fleet';

describe('the rate', () => {
  /** `calls` ends 100 calls a second, in a repeating pattern of accepted (.) and throttled (x). */
  function measured() {
    const rate = new AdaptiveRate();
    let now = 0;
    const calls = (pattern: string, seconds: number): number => {
      for (let call = 0; call < seconds * 100; call++, now += 10)
        rate[pattern[call % pattern.length] === 'x' ? 'throttled' : 'accepted'](now);
      return rate.perSecond;
    };
    return { rate, calls };
  }

  test('is not limited, and nothing is measured, once a lone 429 is made up for', () => {
    const { rate, calls } = measured();
    calls('x', 0.01);
    expect([calls('.', 0.02), rate.isMeasuring]).toEqual([Infinity, false]);
  });

  test('stays unlimited while under a third of the calls are throttled', () => {
    expect(measured().calls('x...', 60)).toBe(Infinity);
  });

  test('drops below the accepted rate after a second of overload', () => {
    const { calls } = measured();
    expect(calls('xxx.', 1)).toBe(Infinity);
    expect(calls('x', 0.01)).toBe(0.8 * 25);
  });

  test('then falls once a second with any throttling, to a third of what was accepted', () => {
    const { calls } = measured();
    calls('xxx.', 1.01);
    expect(calls('x', 0.2)).toBe(20);
    expect(calls('xxx.', 1)).toBeCloseTo(16, 0);
    expect(calls('xxx.', 5)).toBeCloseTo(25 / 3, 0);
  });

  test('is lifted for five minutes if that did not help', () => {
    const { calls } = measured();
    expect(calls('xxx.', 15)).toBe(Infinity);
    for (let second = 0; second < 290; second++) expect(calls('xxx.', 1)).toBe(Infinity);
    expect(calls('xxx.', 10)).toBeLessThan(25);
  });

  test('is limited again within those minutes if throttling gets much worse', () => {
    const { calls } = measured();
    expect(calls('x.', 15)).toBe(Infinity);
    expect(calls('xxxxxxxxx.', 2)).toBeLessThan(20);
  });

  test('grows while calls are accepted, and is lifted after a calm minute', () => {
    const { rate, calls } = measured();
    calls('xxx.', 1.01);
    expect(calls('.', 10)).toBeGreaterThan(30);
    expect(calls('.', 49)).toBeLessThan(Infinity);
    expect([calls('.', 2), rate.isMeasuring]).toEqual([Infinity, false]);
  });

  test('is a call in two seconds while all are throttled, and comes back quickly', () => {
    const { calls } = measured();
    expect(calls('x', 30)).toBe(0.5);
    expect(calls('.', 0.2)).toBe(20.5);
  });
});

describe('the pacer', () => {
  function slowPacer() {
    const clock = new VirtualClock();
    const pacer = new Pacer({ clock, random: () => 0.5 });
    expect(pacer.isPacing).toBe(false);
    pacer.restart();
    const turn = (signal?: AbortSignal, limitMs?: number) =>
      pacer.turn(signal, limitMs).then((mayStart) => [mayStart, clock.monotonic()]);
    return { clock, pacer, turn };
  }

  test('spaces starts in order, and gives away the turn of one that stops waiting', async () => {
    const { clock, turn } = slowPacer();
    const stopper = new AbortController();
    clock.setTimer(() => stopper.abort(), 300);
    const turns = Promise.all([turn(), turn(stopper.signal), turn(undefined, 500), turn(), turn()]);
    await clock.advance(10_000);
    expect(await turns).toEqual([
      [true, 0],
      [false, 300],
      [false, 500],
      [true, 1_990],
      [true, 3_990],
    ]);
  });

  test('turns everyone away once it is closed', async () => {
    const { pacer } = slowPacer();
    const turns = [pacer.turn(), pacer.turn()];
    pacer.close();
    expect(await Promise.all([...turns, pacer.turn()])).toEqual([true, false, false]);
  });
});

describe('beside no pacing', () => {
  async function expectNotMuchWorse(fleet: Fleet) {
    const [paced, unpaced] = [await play(fleet), await play(fleet, { isPaced: false })];
    expect(paced.deadLetters).toBeLessThanOrEqual(unpaced.deadLetters);
    expect(paced.medianWait).toBeLessThan(2 * unpaced.medianWait + 20);
    return { paced, unpaced };
  }

  test.each<[string, Fleet]>([
    ['1 a second', { limit: () => bucket(1), messages: 300, instances: 1 }],
    ['10 a second', { limit: () => bucket(10), messages: 900, retryAfterSeconds: 1 }],
    ['10 in each second', { limit: () => fixedWindow(10, 1_000), messages: 900 }],
    ['120 in each minute', { limit: () => fixedWindow(120, 60_000), messages: 600, instances: 1 }],
    ['30 a second for 20 instances', { limit: () => bucket(30), messages: 3_000, instances: 20 }],
    ['2,000 a second', { limit: () => bucket(2_000), messages: 20_000, concurrency: 400 }],
  ])(
    'a quota of %s draws under half the 429s',
    async (_, fleet) => {
      const { paced, unpaced } = await expectNotMuchWorse(fleet);
      expect(paced.throttledEach).toBeLessThan(unpaced.throttledEach / 2);
    },
    30_000,
  );

  test.each([1, 5, 10, 15, 20, 25, 30, 50, 70, 90])(
    'waits are not much longer when %d%% of calls are throttled at any rate',
    async (percent) => {
      const fleet = { limit: () => atRandom(percent / 100), seed: percent };
      const messages = 30 * (100 - percent);
      await expectNotMuchWorse({ ...fleet, messages });
      await expectNotMuchWorse({ ...fleet, messages, arrivalsPerSecond: messages / 200 });
    },
    30_000,
  );

  test.each(Array.from({ length: 20 }, (_, seed) => seed))(
    'nor under the random quota and fleet of seed %d',
    async (seed) => {
      const random = seededRandom(seed);
      const pick = (...values: number[]) => values[Math.floor(random() * values.length)]!;
      const perSecond = Math.round(200 ** random());
      const windowSeconds = pick(0, 0, 1, 10);
      await expectNotMuchWorse({
        limit: () =>
          windowSeconds
            ? fixedWindow(perSecond * windowSeconds, windowSeconds * 1_000)
            : bucket(perSecond),
        messages: Math.min(perSecond * 100, 2_000),
        instances: pick(1, 2, 5, 20),
        concurrency: pick(1, 4, 16, 64),
        retryAfterSeconds: pick(0, 1, 10),
        seed,
      });
    },
    30_000,
  );
});
