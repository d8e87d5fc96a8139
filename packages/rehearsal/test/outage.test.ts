import { constant } from '@holdfast/backoff';
import { rehearse, type RehearsalOptions } from '@holdfast/testing';

const MINUTE = 60_000;

/** A tenth of the reference outage's fleet and traffic. */
const small = (options: RehearsalOptions = {}) =>
  rehearse({
    instances: 5,
    ratePerSecond: 5 / 6,
    capacityPerSecond: 10,
    baselines: false,
    ...options,
  });

test('on the defaults and a shared store, the reference outage meets its targets', async () => {
  const result = await rehearse({ baselines: false });

  expect(result.deadLetters).toBe(0);
  expect(result.callsWhileDown).toBeLessThanOrEqual(300);
  expect(result.scheduledCopies).toBeLessThanOrEqual(110_000);
  expect(result.clearedAfterMs).toBeLessThanOrEqual(400_000);
  expect(result.timeline.find(({ atMs }) => atMs === 40 * MINUTE)?.backlog).toBeCloseTo(20_000, -1);
  expect(result.timeline.at(-1)?.backlog).toBe(0);
}, 120_000);

test('so does a breaker with no retry around it, which is slower to open', async () => {
  const result = await rehearse({ callRetry: false, baselines: false });

  expect(result.deadLetters).toBe(0);
  expect(result.callsWhileDown).toBeLessThanOrEqual(300);
  expect(result.scheduledCopies).toBeLessThanOrEqual(110_000);
  expect(result.clearedAfterMs).toBeLessThanOrEqual(400_000);
}, 120_000);

test('the baselines come out as arithmetic says', async () => {
  const [abandon, everyMinute, tuned] = (await small({ baselines: true })).baselines;

  // All but the last second's message use up ten deliveries.
  expect(abandon).toMatchObject({ scheduledCopies: 0, clearedAfterMs: null });
  expect(abandon!.deadLetters).toBeGreaterThanOrEqual(1_999);
  expect(abandon!.callsWhileDown).toBeCloseTo(20_000, -2);
  // Those of the first 25 minutes run out of their 15.
  expect(everyMinute!.deadLetters).toBeCloseTo(1_250, -1.5);
  // Each of five instances fails five calls, then probes twice a minute.
  expect(tuned!.deadLetters).toBe(0);
  expect(tuned!.callsWhileDown).toBeCloseTo(5 * (5 + 78), -1.5);
});

test('a seed gives the same run every time, and another seed another', async () => {
  const first = await small({ seed: 5 });
  expect(await small({ seed: 5 })).toEqual(first);
  expect((await small({ seed: 6 })).timeline).not.toEqual(first.timeline);
});

test('without the store each instance probes for itself', async () => {
  const [shared, alone] = [await small(), await small({ sharedStore: false })];
  expect(alone.callsWhileDown).toBeGreaterThan(3 * shared.callsWhileDown);
});

test('parking spends no attempt, so few attempts are enough, with a breaker or without', async () => {
  const retry = { maxAttempts: 4 };
  expect((await small({ retry })).deadLetters).toBe(0);
  expect((await small({ retry, breaker: false })).deadLetters).toBe(0);
  const counting = { retry: { ...retry, parkInOutage: false }, breaker: false } as const;
  expect((await small(counting)).deadLetters).toBeGreaterThan(1_800);
});

test.each([{ lifetimeMs: 20 * MINUTE }, { retry: { maxAgeMs: 20 * MINUTE } }])(
  'parking is bounded by %j',
  async (limit) => {
    // The first half is lost, and so are those whose next try would come too late.
    const { deadLetters, clearedAfterMs } = await small(limit);
    expect(deadLetters).toBeGreaterThan(1_000);
    expect(deadLetters).toBeLessThan(1_300);
    expect(clearedAfterMs).toBeNull();
  },
);

test('paused workers need few copies, and clear the backlog about as fast as the API allows', async () => {
  const result = await rehearse({ pauseWhileOpen: true, baselines: false });
  const fastestMs = (20_000 / 100) * 1_000;

  expect(result.deadLetters).toBe(0);
  expect(result.scheduledCopies).toBeLessThan(1_000);
  expect(result.clearedAfterMs).toBeGreaterThan(fastestMs - 1_000);
  expect(result.clearedAfterMs).toBeLessThan(fastestMs + 70_000);
}, 120_000);

test('paused workers are not throttled in a fixed order, so they send as few copies as real ones', async () => {
  // What the outage benchmark counts for this fleet.
  const ofRealWorkers = 173;
  const fleet = { instances: 20, ratePerSecond: 30, outageMs: 40_000, breaker: { openMs: 6_000 } };
  const seeds = 10;
  let copies = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const result = await rehearse({ ...fleet, pauseWhileOpen: true, baselines: false, seed });
    copies += result.scheduledCopies;
  }

  expect(Math.abs(copies / seeds - ofRealWorkers)).toBeLessThan(ofRealWorkers / 10);
}, 120_000);

test.each<[RehearsalOptions, string]>([
  [{ instances: 0 }, 'instances must be a whole number from 1 to 1000'],
  [{ ratePerSecond: 100 }, 'the dependency serves 100, so a backlog would never clear'],
  [{ instances: 1, concurrency: 1, latencyMs: 500 }, 'the instances handle 2,'],
  [{ ratePerSecond: 5_000, capacityPerSecond: 7_000 }, 'too large to simulate'],
  [{ instances: 1_000, ratePerSecond: 0.05, outageMs: 2_880 * MINUTE }, 'too large to simulate'],
  [{ breaker: false, pauseWhileOpen: true }, 'pausing needs a breaker'],
  [{ breaker: { trip: { success() {}, failure: () => true } } }, 'must be a failure rate'],
  [{ trouble: 'slow' as never }, 'trouble must be'],
  [{ failingShare: 30 }, 'failingShare must be'],
  [{ flapping: { downMs: 2, everyMs: 2 } }, 'a longer time after which it repeats'],
  [{ flapping: { downMs: 2 } as never }, 'a longer time after which it repeats'],
  [{ trouble: 'none', quotaPerSecond: 5 }, "some trouble other than 'none'"],
  [{ trouble: 'bad-deploy', quotaPerSecond: 5 }, 'makes no calls'],
  [{ badKind: 'poison' }, 'needs a share of bad messages'],
  [{ timeoutMs: 100 }, 'none would succeed'],
  [{ retry: { maxAttempts: 0 } }, 'rehearse: retry: maxAttempts'],
])('%j is refused', async (options, message) => {
  await expect(rehearse(options)).rejects.toThrow(message);
});

test('a backoff of your own is the one that is played', async () => {
  const retry = { maxAttempts: 100, backoff: constant({ delayMs: MINUTE, jitter: 0 }) };
  const lone = { ratePerSecond: 1e-4, outageMs: 10.5 * MINUTE };
  expect(await small({ ...lone, retry, breaker: false, callRetry: false })).toMatchObject({
    callsWhileDown: 11,
    scheduledCopies: 11,
    clearedAfterMs: 30_000 + 12 * 100,
  });
});
