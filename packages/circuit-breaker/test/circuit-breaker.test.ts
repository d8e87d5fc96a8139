import { exponential } from '@holdfast/backoff';
import { circuitBreaker, CircuitOpenError } from '@holdfast/circuit-breaker';
import { breakerNotes, classify, createClassifier, PermanentError } from '@holdfast/classification';
import { telemetry } from '@holdfast/core';
import { failureOf } from '@holdfast/test-support';

import { setUp } from './set-up';

const HOUR_MS = 3_600_000;

async function halfOpen(options = {}) {
  const context = setUp({ failureThreshold: 1, ...options });
  await context.fail();
  await context.clock.advance(30_000);
  return context;
}

test('by default opens on five failures, probes after 30 s and closes on two good probes', async () => {
  const { breaker, clock, changes, fail, succeed } = setUp();
  await fail(4);
  expect([breaker.state, breaker.retryAfterMs]).toEqual(['closed', 0]);
  await fail();
  await clock.advance(29_999);
  expect([breaker.state, breaker.retryAfterMs, clock.pendingTimers]).toEqual(['open', 1, 0]);
  await clock.advance(1);
  await succeed();
  expect([breaker.state, breaker.retryAfterMs]).toEqual(['half-open', 0]);
  await succeed();
  await fail(4);
  expect(changes).toEqual(['open', 'half-open', 'closed']);
});

describe('a refusal', () => {
  test('does not make the call, and tells when the outage began and when to come back', async () => {
    const { breaker, clock, fail } = await halfOpen();
    const openedAt = clock.now() - 30_000;
    await fail();
    await clock.advance(10_000);
    const call = jest.fn();
    const error = await failureOf(breaker.execute(call));

    expect(call).not.toHaveBeenCalled();
    expect(error).toBeInstanceOf(CircuitOpenError);
    expect(error).toMatchObject({
      name: 'CircuitOpenError',
      circuit: 'payments',
      openedAt,
      retryAfterMs: 20_000,
    });
    expect(classify(error)).toMatchObject({ kind: 'blocked', mayHaveSucceeded: false });
  });

  test('is a new error each time, and leaves stack traces as they were', async () => {
    const { fail } = setUp({ failureThreshold: 1 });
    const { stackTraceLimit } = Error;
    expect(await fail(2)).not.toBe(await fail());
    expect(Error.stackTraceLimit).toBe(stackTraceLimit);
  });
});

describe('what counts', () => {
  const withStatus = (status) => () => Object.assign(new Error('failed'), { status });

  test.each([
    ['throttled', withStatus(429), 'closed'],
    ['misconfigured', withStatus(401), 'open'],
    ['unknown', () => new Error('odd'), 'open'],
    ['undefined', () => undefined, 'open'],
    ["an abort that was not the caller's", () => AbortSignal.abort().reason, 'open'],
    ['permanent', withStatus(400), 'closed'],
    ['blocked', () => new CircuitOpenError('other', { retryAfterMs: 1, openedAt: 1 }), 'closed'],
  ])('a failure that is %s', async (_, makeError, state) => {
    const { breaker, fail } = setUp({ failureThreshold: 1 });
    await fail(1, makeError);
    expect(breaker.state).toBe(state);
  });

  test('a permanent failure does not end a run of failures either', async () => {
    const { breaker, fail } = setUp({ failureThreshold: 2 });
    await fail();
    await fail(1, withStatus(400));
    await fail();
    expect(breaker.state).toBe('open');
  });

  test('returning undefined at once is a success, and throwing at once a failure', async () => {
    const { breaker } = setUp({ failureThreshold: 1 });
    await breaker.execute(() => undefined);
    expect(breaker.state).toBe('closed');
    await failureOf(
      breaker.execute(() => {
        throw withStatus(503)();
      }),
    );
    expect(breaker.state).toBe('open');
  });

  test('a resolved 503 is a failure, and a resolved 404 is not', async () => {
    const { breaker } = setUp({ failureThreshold: 1 });
    const answering = (status) => breaker.execute(() => new Response('', { status }));
    expect((await answering(404)).status).toBe(404);
    await expect(answering(503)).rejects.toMatchObject({ name: 'HttpError', status: 503 });
    expect(breaker.state).toBe('open');
  });

  test.each([
    [{ when: (error) => error.status === 400 }],
    [
      {
        classify: createClassifier({
          rules: [({ status }) => (status === 400 ? 'transient' : 'permanent')],
        }),
      },
    ],
  ])('%o decides instead', async (options) => {
    const { breaker, fail } = setUp({ failureThreshold: 1, ...options });
    await fail(1, withStatus(503));
    expect(breaker.state).toBe('closed');
    await fail(1, withStatus(400));
    expect(breaker.state).toBe('open');
  });

  test.each([
    ['a cancel', undefined, 'closed'],
    ["the caller's deadline", new DOMException('Too slow', 'TimeoutError'), 'open'],
  ])('%s, even if the call never ends', (_, reason, state) => {
    const { breaker, start } = setUp({ failureThreshold: 1, when: () => true });
    const controller = new AbortController();
    start(controller.signal);
    controller.abort(reason);
    expect(breaker.state).toBe(state);
  });
});

describe('probes', () => {
  test('of a crowd, one probes and the rest are refused at once', async () => {
    const { breaker, start } = await halfOpen();
    const [probe, ...rest] = Array.from({ length: 1_000 }, () => start());
    const errors = await Promise.all(rest.map(({ ended }) => ended));
    expect(probe.ran).toBe(true);
    expect(errors.every((error) => error instanceof CircuitOpenError)).toBe(true);
    expect(breaker.retryAfterMs).toBe(1_000);
  });

  test('one lucky probe does not close the circuit, nor count later', async () => {
    const { breaker, clock, fail, succeed } = await halfOpen();
    await succeed();
    await fail();
    expect(breaker.state).toBe('open');
    await clock.advance(30_000);
    await succeed();
    expect(breaker.state).toBe('half-open');
  });

  test("a failed probe's error is noted with the first opening, and no other error is", async () => {
    const { clock, fail } = setUp({ failureThreshold: 1 });
    const openedAt = clock.now();
    expect(breakerNotes(await fail()).circuit?.openedAt).toBeUndefined();
    await clock.advance(30_000);
    expect(
      breakerNotes(await fail(1, () => new PermanentError())).circuit?.openedAt,
    ).toBeUndefined();
    expect(breakerNotes(await fail()).circuit?.openedAt).toBe(openedAt);
  });

  test('a cancelled probe gives up its place, and neither closes nor opens', async () => {
    const { breaker, start } = await halfOpen({ successThreshold: 1 });
    const controller = new AbortController();
    const probe = start(controller.signal);
    controller.abort();
    await probe.fail(controller.signal.reason);
    expect([breaker.state, breaker.retryAfterMs]).toEqual(['half-open', 0]);
  });

  test('a hung probe is replaced, and its late result is ignored', async () => {
    const { breaker, clock, start } = await halfOpen({ successThreshold: 1 });
    const hung = start();
    await clock.advance(59_999);
    expect(start().ran).toBe(false);
    await clock.advance(1);
    const replacement = start();
    await hung.fail();
    expect([replacement.ran, breaker.state]).toEqual([true, 'half-open']);
    await replacement.succeed();
    expect(breaker.state).toBe('closed');
  });

  test('a dependency that is slower than the deadline can still close a busy circuit', async () => {
    const { breaker, clock } = await halfOpen({ probeTimeoutMs: 1_000 });
    const slowCall = () => new Promise((resolve) => clock.setTimer(resolve, 3_000));
    for (let second = 0; second < 12; second++) {
      breaker.execute(slowCall).catch(() => {});
      await clock.advance(1_000);
    }
    expect(breaker.state).toBe('closed');
  });

  test('an openMs backoff grows with each failed probe, and starts over after closing', async () => {
    const openMs = exponential({ initialMs: 100 });
    const { breaker, clock, fail, succeed } = setUp({
      failureThreshold: 1,
      openMs,
      random: () => 0,
    });
    const periods = [];
    for (const goodProbes of [0, 0, 2, 0]) {
      await fail();
      periods.push(breaker.retryAfterMs);
      await clock.advance(breaker.retryAfterMs);
      await succeed(goodProbes);
    }
    expect(periods).toEqual([80, 160, 320, 80]);
  });
});

describe('late results', () => {
  test('a failure past the threshold does not prolong the open period', async () => {
    const { breaker, clock, changes, start } = setUp();
    const [late, ...others] = Array.from({ length: 6 }, () => start());
    await Promise.all(others.map((call) => call.fail()));
    await clock.advance(20_000);
    await late.fail();
    expect([changes, breaker.retryAfterMs]).toEqual([['open'], 10_000]);
  });

  test.each(['succeed', 'fail'])(
    'calls from before the outage that %s change nothing',
    async (end) => {
      const { breaker, clock, changes, fail, start } = setUp({
        failureThreshold: 1,
        successThreshold: 1,
      });
      const old = [start(), start(), start()];
      await fail();
      await old[0][end]();
      expect(breaker.state).toBe('open');
      await clock.advance(30_000);
      const probe = start();
      await old[1][end]();
      expect(breaker.state).toBe('half-open');
      await probe.succeed();
      await old[2][end]();
      expect(changes).toEqual(['open', 'half-open', 'closed']);
    },
  );
});

describe('time', () => {
  test.each([HOUR_MS, -HOUR_MS])('a wall clock jump of %d ms changes nothing', async (jumpMs) => {
    const { breaker, clock, fail } = setUp({ failureThreshold: 2 });
    await fail();
    clock.jumpWallClock(jumpMs);
    await fail();
    clock.jumpWallClock(jumpMs);
    expect(breaker.retryAfterMs).toBe(30_000);
    await clock.advance(30_000);
    expect(breaker.state).toBe('half-open');
  });

  test('an open period too long for a timer is kept in full', async () => {
    const { breaker, clock, fail } = setUp({ failureThreshold: 1, openMs: 2 ** 31 });
    await fail();
    await clock.advance(2 ** 31 - 1);
    expect(breaker.state).toBe('open');
  });
});

test('isolate refuses calls until reset, whatever time and old calls do', async () => {
  const { breaker, clock, changes, fail, start } = setUp();
  await fail(4);
  const old = start();
  breaker.isolate();
  breaker.isolate();
  await old.succeed();
  await clock.advance(24 * HOUR_MS);
  expect(await fail()).toMatchObject({
    isIsolatedCircuitError: true,
    message: expect.stringMatching(/isolated/),
  });
  breaker.reset();
  await fail(4);
  expect(changes).toEqual(['isolated', 'closed']);
});

test('announces each change to its listeners and on the telemetry bus', async () => {
  const { breaker, clock, fail, succeed } = setUp({ failureThreshold: 1 });
  const heard = [];
  const published = [];
  breaker.onBreak((reason) => heard.push(reason));
  breaker.onHalfOpen(() => heard.push('half-open'));
  breaker.onReset(() => heard.push('reset'));
  const subscription = telemetry.on((event) => published.push(event));
  const error = await fail();
  await clock.advance(30_000);
  await succeed(2);
  subscription.dispose();
  breaker.isolate();

  expect(heard).toEqual([{ error }, 'half-open', 'reset', { isolated: true }]);
  expect(published).toEqual([
    { type: 'circuit', name: 'payments', state: 'open', error },
    { type: 'circuit', name: 'payments', state: 'half-open' },
    { type: 'circuit', name: 'payments', state: 'closed' },
  ]);
});

test.each([
  [
    { failureThreshold: NaN },
    /^circuitBreaker: failureThreshold must be a whole number .* but is NaN/,
  ],
  [{ openMs: NaN }, /openMs must be .* but is NaN/],
  [{ openMs: '30s' }, /openMs must be .* but is "30s"/],
  [{ successThreshold: 0 }, /successThreshold must be .* but is 0/],
  [{ halfOpenAfter: 5 }, /unknown option "halfOpenAfter"/],
  [{ trip: { failureRate: 50 } }, /failureRate must be a number above 0 and at most 1, but is 50/],
  [{ trip: { failureRate: 0.5, lastCalls: 5, minimumCalls: 6 } }, /minimumCalls .* from 1 to 5/],
  [{ trip: { failureRate: 0.5, lastCalls: 1_000_001 } }, /lastCalls .* from 1 to 1000000/],
  [{ trip: { failureRate: 0.5, lastCalls: 5, windowMs: 9 } }, /windowMs must be left out/],
  [{ trip: { failureRate: 0.5 }, failureThreshold: 3 }, /failureThreshold must be left out/],
])('refuses %o', (options, message) => {
  expect(() => circuitBreaker(options)).toThrow(message);
});
