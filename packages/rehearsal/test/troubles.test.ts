import { rehearse, type RehearsalOptions } from '@holdfast/testing';

const MINUTE = 60_000;
const PLAIN = { breaker: false, callRetry: false } as const;

/** 540 messages reach two instances in 90 minutes. */
const play = (options: RehearsalOptions) =>
  rehearse({
    instances: 2,
    ratePerSecond: 0.1,
    outageMs: 90 * MINUTE,
    baselines: false,
    ...options,
  });

describe.each([
  ['no policy', PLAIN],
  ['retry, breaker and timeout', { timeoutMs: 5_000 }],
])('with %s', (_, policy) => {
  test.each<[RehearsalOptions, number]>([
    [{ trouble: 'down' }, 0],
    [{ trouble: 'hanging' }, 0],
    [{ failingShare: 0.5 }, 2],
    [{ flapping: { downMs: 90_000, everyMs: 120_000 } }, 2],
    [{ trouble: 'throttling', retryAfterMs: MINUTE }, 0],
    [{ trouble: 'throttling', quotaPerSecond: 0.05 }, 0],
    [{ trouble: 'throttling', failingShare: 0.3 }, 0],
    [{ trouble: 'not-found' }, 10],
    [{ trouble: 'bad-deploy' }, 10],
  ])('%j costs at most %d dead letters', async (trouble, most) => {
    const result = await play({ ...policy, ...trouble });
    expect(result.deadLetters).toBeLessThanOrEqual(most);
    expect(result.longestWaitMs).toBeGreaterThan(1_000);
  });

  test.each([
    ['invalid', MINUTE],
    ['poison', 100 * MINUTE],
  ] as const)('%s messages are counted apart from good ones', async (badKind, withinMs) => {
    const result = await play({ ...policy, trouble: 'none', badShare: 0.1, badKind });
    expect(result).toMatchObject({ deadLetters: 0, badDeadLetters: 54, medianWaitMs: 100 });
    expect(result.longestBadWaitMs).toBeLessThan(withinMs);
  });
});

describe('with one try for each message, the trouble alone decides the losses', () => {
  const once = { ...PLAIN, retry: { maxAttempts: 1, parkInOutage: false } };

  test.each<[RehearsalOptions, object]>([
    [{ trouble: 'none' }, { deadLetters: 0, callsWhileDown: 0, longestWaitMs: 100 }],
    [{ trouble: 'not-found' }, { deadLetters: 540, callsWhileDown: 540, medianWaitMs: null }],
    [{ trouble: 'bad-deploy' }, { deadLetters: 540, callsWhileDown: 0, clearedAfterMs: null }],
    [{ flapping: { downMs: 90_000, everyMs: 120_000 } }, { deadLetters: 405 }],
    [
      { trouble: 'throttling', ratePerSecond: 4, outageMs: MINUTE, quotaPerSecond: 1 },
      { deadLetters: 180, throttledCalls: 180 },
    ],
    [{ badShare: 0.25 }, { deadLetters: 405, badDeadLetters: 135 }],
  ])('%j', async (trouble, figures) => {
    expect(await play({ ...once, ...trouble })).toMatchObject(figures);
  });

  test('a share of calls fails', async () => {
    expect((await play({ ...once, failingShare: 0.3 })).deadLetters).toBeCloseTo(162, -1.7);
  });
});

test('a call that hangs ends with its timeout, or else when fetch gives up', async () => {
  const lone = { ...PLAIN, trouble: 'hanging', ratePerSecond: 1e-4, outageMs: 1_000 } as const;
  const [bare, limited] = [await play(lone), await play({ ...lone, timeoutMs: 5_000 })];
  expect(bare.longestWaitMs! - limited.longestWaitMs!).toBe(5 * MINUTE - 5_000);
});

test('a Retry-After is kept', async () => {
  const lone = { ...PLAIN, ratePerSecond: 1e-4, outageMs: 1_000, retryAfterMs: 2 * MINUTE };
  expect((await play(lone)).longestWaitMs).toBe(2 * MINUTE + 200);
});

test('a run with throttling does not depend on the runs before it', async () => {
  const random = {
    trouble: 'throttling',
    failingShare: 0.6,
    ratePerSecond: 5,
    outageMs: MINUTE,
  } as const;
  await play({ trouble: 'none', ratePerSecond: 1 });
  const first = await play(random);
  expect(await play(random)).toEqual(first);
});
