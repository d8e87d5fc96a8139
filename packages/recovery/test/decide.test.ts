import { constant, exponential } from '@holdfast/backoff';
import { decide, isTryLater, recoverySettings } from '@holdfast/recovery';
import { fc } from '@holdfast/test-support';

const now = Date.UTC(2030, 0, 1);
const MINUTE = 60_000;
const error = (kind, more = {}, beside = {}) => ({
  type: 'error',
  verdict: { kind, reason: 'test', mayHaveSucceeded: false, ...more },
  ...beside,
});
const everyMinute = { backoff: constant({ delayMs: MINUTE, jitter: 0 }) };

const decided = (failure, history = {}, retry = everyMinute, draw = 0.5) =>
  decide({
    failure,
    history: { attempt: 1, ...history },
    settings: recoverySettings('test', retry),
    now,
    draw,
  });

test.each(['transient', 'throttled', 'misconfigured', 'unknown'])(
  'a %s failure spends an attempt',
  (kind) => {
    expect(decided(error(kind))).toMatchObject({
      action: 'reschedule',
      delayMs: MINUTE,
      next: { attempt: 2, firstFailedAt: now },
    });
  },
);

test.each([
  ['PermanentError', error('permanent'), {}],
  ['OutcomeUnknown', error('permanent', { reason: 'OutcomeUnknown' }), {}],
  ['UnreadableBody', { type: 'unreadable-body' }, {}],
  ['WrongRetryQueue', { type: 'wrong-retry-queue' }, {}],
  ['RetriesExhausted', error('transient'), { attempt: 10 }],
  ['MessageExpired', error('transient'), { expiresAt: now + MINUTE - 1 }],
  ['MessageExpired', error('blocked'), { expiresAt: now + 1_000 }],
  ['MaxAgeExceeded', error('blocked'), { firstFailedAt: now - 24 * 60 * MINUTE }],
  ['MaxAgeExceeded', error('throttled', { retryAfterMs: 25 * 60 * MINUTE }), {}],
])('dead-letters as %s after %j with %j', (reason, failure, history) => {
  expect(decided(failure, history)).toEqual({ action: 'dead-letter', reason });
});

test.each([
  ['shutdown', 'abandon'],
  ['lock-lost', 'release'],
  ['deadline', 'reschedule'],
])('an interruption by %s means %s', (reason, action) => {
  expect(decided({ type: 'interrupted', reason }).action).toBe(action);
});

test.each([
  [1_000, MINUTE],
  [5 * MINUTE, 5 * MINUTE],
])('a Retry-After of %d ms waits %d ms', (retryAfterMs, delayMs) => {
  expect(decided(error('throttled', { retryAfterMs }))).toMatchObject({ delayMs });
});

test.each([
  [0, 15_000, 30_000],
  [2 * MINUTE, MINUTE, 2 * MINUTE],
  [180 * MINUTE, 3 * MINUTE, 6 * MINUTE],
])(
  'an outage %d ms old parks for %d to %d ms, even on the last attempt',
  (ageMs, shortest, longest) => {
    for (const kind of ['blocked', 'transient']) {
      const failure = error(kind, {}, { circuit: { name: 'api', openedAt: now - ageMs } });
      expect(decided(failure, { attempt: 10 }, {}, 0)).toMatchObject({
        action: 'park',
        delayMs: shortest,
        next: { attempt: 10 },
      });
      expect(decided(failure, { attempt: 10 }, {}, 1)).toMatchObject({
        action: 'park',
        delayMs: longest,
      });
    }
  },
);

test('the defaults give ten tries over about 50 minutes', () => {
  let history = { attempt: 1 };
  let elapsedMs = 0;
  for (
    let action;
    isTryLater((action = decided(error('transient'), history, {})));
    history = action.next
  )
    elapsedMs += action.delayMs;
  expect(history.attempt).toBe(10);
  expect(elapsedMs / MINUTE).toBeGreaterThan(45);
  expect(elapsedMs / MINUTE).toBeLessThan(55);
});

test('a message that comes back unsettled is blamed only at its third crash, and then only with no attempt left', () => {
  const crashed = (history) => decided({ type: 'suspected-crash' }, history);
  expect(crashed({ attempt: 10 })).toMatchObject({
    action: 'reschedule',
    next: { attempt: 11, crashes: 1 },
  });
  expect(crashed({ attempt: 3, crashes: 2 })).toMatchObject({ action: 'reschedule' });
  expect(crashed({ attempt: 10, crashes: 2 })).toEqual({
    action: 'dead-letter',
    reason: 'RetriesExhausted',
  });
});

test('crashed neighbours are spread out, even by a backoff without jitter', () => {
  const delays = [0, 0.999].map(
    (draw) => decided({ type: 'suspected-crash' }, {}, everyMinute, draw).delayMs,
  );
  expect(delays[1] - delays[0]).toBeGreaterThan(0.9 * MINUTE);
});

test('any run of failures ends in the DLQ, and schedules nothing past the expiry or the age limit', () => {
  const failures = fc.constantFrom(
    error('transient'),
    error('blocked'),
    error('throttled', { retryAfterMs: 90_000 }),
    { type: 'suspected-crash' },
  );
  const run = fc.record({
    steps: fc.array(fc.tuple(failures, fc.double({ min: 0, max: 0.999, noNaN: true })), {
      minLength: 1,
    }),
    maxAttempts: fc.integer({ min: 1, max: 20 }),
    maxAgeMs: fc.integer({ min: 1, max: 120 * MINUTE }),
    expiresAt: fc.option(fc.integer({ min: now, max: now + 120 * MINUTE }), { nil: undefined }),
  });
  const backoff = exponential({ initialMs: 10_000, maxMs: 900_000, jitter: 'decorrelated' });
  fc.assert(
    fc.property(run, ({ steps, maxAttempts, maxAgeMs, expiresAt }) => {
      const settings = recoverySettings('test', { maxAttempts, maxAgeMs, backoff });
      let situation = { history: { attempt: 1, expiresAt }, settings, now };
      for (let step = 0; step < 1_000; step++) {
        const [failure, draw] = steps[step % steps.length];
        const action = decide({ ...situation, failure, draw });
        expect(decide({ ...situation, failure, draw })).toEqual(action);
        if (action.action === 'dead-letter') return;
        situation = { settings, history: action.next, now: situation.now + action.delayMs };
        expect(situation.now).toBeLessThanOrEqual(Math.min(now + maxAgeMs, expiresAt ?? Infinity));
      }
      throw new Error('The message was still being retried.');
    }),
    { seed: 4 },
  );
});
