import { constant, exponential, linear, steps, toBackoff } from '@holdfast/backoff';
import { fc, seededRandom } from '@holdfast/test-support';
import { DelegateBackoff, IterableBackoff } from 'cockatiel';

const firstFive = (backoff) => [1, 2, 3, 4, 5].map((retry) => backoff.delayMs(retry));
const ALMOST_ONE = 1 - 2 ** -53;

describe('without jitter', () => {
  test.each([
    [constant({ delayMs: 50, jitter: 0 }), [50, 50, 50, 50, 50]],
    [linear({ jitter: 0 }), [1_000, 2_000, 3_000, 4_000, 5_000]],
    [linear({ initialMs: 10, stepMs: 5, maxMs: 22, jitter: 0 }), [10, 15, 20, 22, 22]],
    [exponential({ jitter: 0 }), [1_000, 2_000, 4_000, 8_000, 16_000]],
    [exponential({ initialMs: 1, factor: 3, maxMs: 50, jitter: 0 }), [1, 3, 9, 27, 50]],
    [exponential({ maxMs: 100, jitter: 0 }), [100, 100, 100, 100, 100]],
    [steps({ delaysMs: [5, 100, 20], jitter: 0 }), [5, 100, 20, 20, 20]],
  ])('curve %# gives its waits', (backoff, expected) => {
    expect(firstFive(backoff)).toEqual(expected);
  });

  test('the default cap is 30 s, but never below the first wait', () => {
    expect(exponential({ jitter: 0 }).delayMs(1_025)).toBe(30_000);
    for (const [curve, minutes] of [
      [exponential, [1, 4, 30]],
      [linear, [1, 3, 30]],
    ]) {
      const slow = curve({ initialMs: 60_000, jitter: 0 });
      expect([1, 3, 99].map((retry) => slow.delayMs(retry) / 60_000)).toEqual(minutes);
    }
  });

  test('a later change to the list of steps has no effect', () => {
    const delaysMs = [5];
    const backoff = steps({ delaysMs, jitter: 0 });
    delaysMs[0] = NaN;
    expect(backoff.delayMs(1)).toBe(5);
  });
});

describe('jitter', () => {
  test.each([
    [undefined, undefined, 3_200, 4_800],
    [0.5, undefined, 2_000, 6_000],
    ['full', undefined, 0, 4_000],
    ['equal', undefined, 2_000, 4_000],
    ['decorrelated', 5_000, 1_000, 15_000],
    ['decorrelated', undefined, 1_000, 6_000],
  ])('%s after a wait of %s puts the third between %d and %d', (jitter, previousMs, low, high) => {
    const backoff = exponential({ jitter });
    expect(backoff.delayMs(3, previousMs, 0)).toBeCloseTo(low);
    expect(backoff.delayMs(3, previousMs, 0.5)).toBeCloseTo((low + high) / 2);
    expect(backoff.delayMs(3, previousMs, ALMOST_ONE)).toBeCloseTo(high);
  });

  test.each([0.2, 'full', 'equal', 'decorrelated'])('%s still spreads at the cap', (jitter) => {
    const backoff = exponential({ jitter });
    const random = seededRandom(7);
    const perSecond = new Array(31).fill(0);
    for (let client = 0; client < 1_000; client++)
      perSecond[Math.floor(backoff.delayMs(40, 30_000, random()) / 1_000)]++;
    expect(Math.max(...perSecond)).toBeLessThan(220);
  });

  test('draws for itself when given no draw', () => {
    expect(new Set(firstFive(constant({ delayMs: 1_000 }))).size).toBe(5);
  });
});

test('every wait is finite, and between zero and the cap', () => {
  const delay = fc.oneof(fc.constant(0), fc.double({ min: 0, max: 1e12, noNaN: true }));
  const inputs = fc.record({
    low: delay,
    extra: delay,
    factor: fc.double({ min: 1, max: 1e6, noNaN: true }),
    jitter: fc.oneof(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.constantFrom('full', 'equal', 'decorrelated'),
    ),
    retry: fc.oneof(fc.integer({ min: 1, max: 2_000 }), fc.double()),
    previousMs: fc.option(fc.double(), { nil: undefined }),
    draw: fc.double({ min: 0, max: ALMOST_ONE, noNaN: true }),
  });
  const property = fc.property(
    inputs,
    ({ low, extra, factor, jitter, retry, previousMs, draw }) => {
      const maxMs = low + extra;
      for (const [backoff, capMs] of [
        [exponential({ initialMs: low, factor, maxMs, jitter }), maxMs],
        [linear({ initialMs: low, stepMs: extra, maxMs, jitter }), maxMs],
        [steps({ delaysMs: [low, maxMs], jitter }), 3 * maxMs],
        [constant({ delayMs: low, jitter }), 3 * low],
      ]) {
        const delayMs = backoff.delayMs(retry, previousMs, draw);
        if (!(delayMs >= 0 && delayMs <= capMs)) return false;
      }
      return true;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});

test.each([
  [() => constant({}), /^constant: delayMs must be a finite number.* but is undefined/],
  [() => constant({ delayMs: '5' }), /delayMs must be .* but is "5"/],
  [() => exponential({ initialMs: NaN }), /initialMs must be .* but is NaN/],
  [() => exponential({ factor: 0.5 }), /factor must be .* at least 1, but is 0.5/],
  [() => exponential({ maxDelay: 5 }), /unknown option "maxDelay"/],
  [() => exponential({ jitter: 20 }), /jitter must be .* from 0 to 1, or one of "full"/],
  [() => linear({ stepMs: -1 }), /stepMs must be .* but is -1/],
  [() => linear({ initialMs: 9, maxMs: 5 }), /maxMs must be at least initialMs \(9\), but is 5/],
  [() => steps({ delaysMs: [] }), /delaysMs must be a non-empty list/],
])('bad options %# are refused', (build, message) => {
  expect(build).toThrow(message);
});

describe('toBackoff', () => {
  test("gives any wait of one of cockatiel's", () => {
    expect(firstFive(toBackoff(new IterableBackoff([1, 2, 3])))).toEqual([1, 2, 3, 3, 3]);
  });

  test('passes the draw on', () => {
    expect(toBackoff(exponential()).delayMs(1, undefined, 0)).toBe(800);
  });

  test('repeats the last sound wait when a formula breaks down', () => {
    const chain = new DelegateBackoff(({ attempt }) => (attempt < 3 ? attempt * 10 : NaN));
    expect(firstFive(toBackoff(chain))).toEqual([10, 20, 20, 20, 20]);
    expect(toBackoff({ delayMs: () => -1 }).delayMs(2, 70)).toBe(70);
    expect(toBackoff({ delayMs: () => Infinity }).delayMs(1)).toBe(1_000);
  });
});
