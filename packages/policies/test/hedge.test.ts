import { AsyncLocalStorage } from 'node:async_hooks';

import { sleep } from '@holdfast/core';
import { memoryInbox } from '@holdfast/inbox';
import {
  bulkhead,
  circuitBreaker,
  classify,
  compose,
  hedge,
  PermanentError,
  retry,
  retryBudget,
  RetryLater,
  timeout,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import {
  deferred,
  eventually,
  failureOf,
  fc,
  hang,
  lostConnection,
  refusedConnection,
  startHttpServer,
  untilAborted,
} from '@holdfast/test-support';
import * as cockatiel from 'cockatiel';

/** Each try takes its time and then gives its outcome, which it throws if that is an error. */
function scripted(clock, ...script: [number, unknown][]) {
  const tries: { at: number; signal: AbortSignal }[] = [];
  const startedAt = clock.monotonic();
  async function call({ signal }) {
    const [takesMs, outcome] = script[tries.length];
    tries.push({ at: clock.monotonic() - startedAt, signal });
    await sleep(takesMs, undefined, clock);
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }
  return { tries, call };
}

async function play(options, ...script: [number, unknown][]) {
  const clock = manualClock();
  const policy = hedge({ clock, delayMs: 50, ...options });
  const events = [];
  policy.onHedge((event) => events.push(event));
  policy.onSkip((event) => events.push({ ...event, skipped: true }));
  const { tries, call } = scripted(clock, ...script);
  const startedAt = clock.monotonic();
  const ending = policy
    .execute(call)
    .catch((error) => error)
    .then((outcome) => ({ outcome, endedAt: clock.monotonic() - startedAt }));
  await clock.advance(10_000);
  return { ...(await ending), tries, events, aborted: tries.map(({ signal }) => signal.aborted) };
}

function emptyBudget() {
  const budget = retryBudget({ ratio: 0, maxTokens: 1 });
  budget.tryWithdraw();
  return budget;
}

describe('the race', () => {
  test('a quick call is made once, and leaves no timer', async () => {
    const clock = manualClock();
    expect(await hedge({ clock, delayMs: 50 }).execute(() => 'ok')).toBe('ok');
    expect(clock.pendingTimers).toBe(0);
    expect(await play({}, [49, 'first'])).toMatchObject({ outcome: 'first', aborted: [false] });
  });

  test.each([
    [1_000, { outcome: 'second', endedAt: 70, aborted: [true, false] }],
    [60, { outcome: 'first', endedAt: 60, aborted: [false, true] }],
  ])('with a first try of %d ms, only the loser is aborted', async (firstMs, expected) => {
    const events = [{ reason: 'slow', elapsedMs: 50 }];
    expect(await play({}, [firstMs, 'first'], [20, 'second'])).toMatchObject({
      ...expected,
      events,
    });
  });

  test('a failure is hedged at once, without waiting out the delay', async () => {
    expect(await play({}, [5, lostConnection()], [20, 'second'])).toMatchObject({
      outcome: 'second',
      endedAt: 25,
      events: [{ reason: 'failed', elapsedMs: 5 }],
    });
  });

  test('an empty budget leaves the first try running', async () => {
    expect(await play({ budget: emptyBudget() }, [1_000, 'first'])).toMatchObject({
      outcome: 'first',
      aborted: [false],
      events: [{ reason: 'slow', skipped: true }],
    });
  });

  test.each([5, 100])('an empty budget gives a failure at %d ms back at once', async (ms) => {
    const error = lostConnection();
    const { outcome, endedAt } = await play({ budget: emptyBudget() }, [ms, error]);
    expect([outcome, endedAt]).toEqual([error, ms]);
  });

  test.each([
    new PermanentError('no'),
    new RetryLater('later', { afterMs: 1 }),
    Object.assign(new Error('slow down'), { status: 429 }),
    Object.assign(new Error('wait'), { status: 503, headers: { 'retry-after': '5' } }),
  ])('%s is not hedged', async (error) => {
    expect(await play({}, [5, error])).toMatchObject({ outcome: error, endedAt: 5, events: [] });
  });

  test("the first try's permanent failure ends the call, and the hedge's does not", async () => {
    const error = new PermanentError('no');
    expect(await play({}, [60, error], [1_000, 'second'])).toMatchObject({
      outcome: error,
      endedAt: 60,
      aborted: [false, true],
    });
    expect(await play({}, [1_000, 'first'], [5, error])).toMatchObject({ outcome: 'first' });
  });

  test("when both fail, the first try's error tells of the effect of either", async () => {
    const error = refusedConnection();
    const { outcome, endedAt } = await play({}, [5, error], [5, lostConnection()]);
    expect([outcome === error, endedAt, classify(outcome).mayHaveSucceeded]).toEqual([
      true,
      10,
      true,
    ]);
  });

  test('`when` and `whenResult` choose what is hedged', async () => {
    const whenResult = (result) => result === 'busy';
    expect(await play({ whenResult }, [5, 'busy'], [5, 'ok'])).toMatchObject({ outcome: 'ok' });
    expect(await play({ when: () => false }, [5, lostConnection()])).toMatchObject({ events: [] });
  });

  test('however two tries fall, a success wins at its time, and is no later than without a hedge', async () => {
    const aTry = fc.tuple(fc.integer({ min: 1, max: 200 }), fc.boolean());
    await fc.assert(
      fc.asyncProperty(aTry, aTry, async ([firstMs, firstIsOk], [secondMs, secondIsOk]) => {
        const outcomeOf = (isOk) => (isOk ? 'ok' : lostConnection());
        const { outcome, endedAt } = await play(
          {},
          [firstMs, outcomeOf(firstIsOk)],
          [secondMs, outcomeOf(secondIsOk)],
        );
        const secondEndsAt = Math.min(firstMs, 50) + secondMs;
        const firstSuccessAt = Math.min(
          firstIsOk ? firstMs : Infinity,
          secondIsOk ? secondEndsAt : Infinity,
        );
        expect([outcome === 'ok', endedAt]).toEqual(
          firstIsOk || secondIsOk
            ? [true, firstSuccessAt]
            : [false, Math.max(firstMs, secondEndsAt)],
        );
      }),
      { seed: 7 },
    );
  });

  test("an abort ends the call at once, and reaches both tries with the caller's reason", async () => {
    const clock = manualClock();
    const caller = new AbortController();
    const signals = [];
    const call = ({ signal }) => (signals.push(signal), hang());
    const ending = failureOf(hedge({ clock, delayMs: 50 }).execute(call, caller.signal));
    await clock.advance(50);
    caller.abort('stop');
    expect([await ending, ...signals.map(({ reason }) => reason)]).toEqual([
      'stop',
      'stop',
      'stop',
    ]);
  });

  test('an abort before the delay leaves no hedge to come', async () => {
    const clock = manualClock();
    const caller = new AbortController();
    const ending = failureOf(hedge({ clock, delayMs: 50 }).execute(hang, caller.signal));
    caller.abort('stop');
    expect([await ending, clock.pendingTimers]).toEqual(['stop', 0]);
  });

  test("each hedge runs in its own caller's async context", async () => {
    const clock = manualClock();
    const policy = hedge({ clock, delayMs: 50 });
    const storage = new AsyncLocalStorage();
    const calls = ['a', 'b'].map((name) => {
      const call = jest.fn(() => storage.getStore()).mockImplementationOnce(hang);
      return storage.run(name, () => policy.execute(call));
    });
    await clock.advance(50);
    expect(await Promise.all(calls)).toEqual(['a', 'b']);
  });
});

describe('with other policies', () => {
  test('a hedge that a bulkhead refuses leaves the first try running', async () => {
    const clock = manualClock();
    const policy = compose(hedge({ clock, delayMs: 50 }), bulkhead({ concurrency: 1 }));
    const calling = policy.execute(scripted(clock, [1_000, 'first']).call);
    await clock.advance(1_000);
    expect(await calling).toBe('first');
  });

  test('a loser is no failure to a breaker, and a timeout around the hedge is', async () => {
    const clock = manualClock();
    const breaker = circuitBreaker({ clock, failureThreshold: 1 });
    const policy = compose(timeout({ clock, ms: 500 }), hedge({ clock, delayMs: 50 }), breaker);
    const won = policy.execute(jest.fn(() => 'ok').mockImplementationOnce(untilAborted));
    await clock.advance(50);
    expect([await won, breaker.state]).toEqual(['ok', 'closed']);

    const timedOut = failureOf(policy.execute(untilAborted));
    await clock.advance(500);
    expect([(await timedOut).name, breaker.state]).toEqual(['TimeoutError', 'open']);
  });

  test("it hedges inside cockatiel's wrap", async () => {
    const policy = cockatiel.wrap(cockatiel.bulkhead(1), hedge({ delayMs: 1 }));
    expect(await policy.execute(jest.fn(() => 'ok').mockImplementationOnce(hang))).toBe('ok');
  });
});

describe('a call that must not run twice', () => {
  const REFUSAL = /hedge: it may run a call twice/;
  const once = () => retry({ idempotent: false });
  const eager = () => hedge({ delayMs: 0 });

  test.each([
    () => compose(eager(), once()),
    () => compose(once(), eager()),
    () => compose(compose(timeout({ ms: 1 }), eager()), compose(circuitBreaker(), once())),
  ])('is refused by compose: %s', (build) => expect(build).toThrow(REFUSAL));

  test.each([
    (call) => eager().execute(() => once().execute(call)),
    (call) => eager().execute(() => retry().execute(() => once().execute(call))),
    (call) => cockatiel.wrap(eager(), once()).execute(call),
  ])('is refused within a hedge before it is made: %s', async (run) => {
    const call = jest.fn();
    const error = await failureOf(run(call));
    expect([error.name, error.message]).toEqual(['OptionError', expect.stringMatching(REFUSAL)]);
    expect(classify(error)).toMatchObject({ kind: 'misconfigured', mayHaveSucceeded: false });
    expect(call).not.toHaveBeenCalled();
  });

  test.each([
    (call) => once().execute(() => eager().execute(call)),
    (call) => cockatiel.wrap(once(), eager()).execute(call),
    (call) => memoryInbox().once('charge', () => eager().execute(call)),
  ])('refuses a hedge within it, and is not repeated for that: %s', async (run) => {
    const call = jest.fn();
    expect(await failureOf(run(call))).toMatchObject({
      name: 'OutcomeUnknownError',
      cause: { name: 'OptionError', message: expect.stringMatching(REFUSAL) },
    });
    expect(call).not.toHaveBeenCalled();
  });

  test('does not stop an idempotent step, or a call made beside it, from being hedged', async () => {
    const slowFirst = () => eager().execute(jest.fn(() => 'ok').mockImplementationOnce(hang));
    expect(await memoryInbox().once('read', slowFirst, { idempotent: true })).toBe('ok');
    expect(await Promise.all([once().execute(() => 'paid'), slowFirst()])).toEqual(['paid', 'ok']);
  });
});

describe('responses', () => {
  test("the winner's body can be read to its end, and a loser's connection is freed", async () => {
    const responses = [];
    const [bothArrived, loserClosed] = [deferred(), jest.fn()];
    const server = await startHttpServer((_, response) => {
      response.writeHead(200).write('begun, ');
      if (responses.push(response) === 2) bothArrived.resolve();
    });
    try {
      const policy = hedge({ delayMs: 0 });
      const firstFetched = deferred();
      const late = deferred();
      let tries = 0;
      const winner = await policy.execute(async ({ signal }) => {
        if (++tries === 2) return firstFetched.promise.then(() => fetch(server.url, { signal }));
        // It ignores its signal, so only cancelling its body can free the connection.
        const response = await fetch(server.url);
        firstFetched.resolve();
        return late.promise.then(() => response);
      });
      await bothArrived.promise;
      responses[0].on('close', loserClosed);
      late.resolve();
      await eventually(() => expect(loserClosed).toHaveBeenCalled());
      responses[1].end('ended');
      expect(await winner.text()).toBe('begun, ended');
    } finally {
      await server.close();
    }
  });

  test('an error response is hedged and released, unless it is the one thrown', async () => {
    const down = () => new Response('down', { status: 503 });
    const [replaced, thrown, other] = [down(), down(), down()];
    expect(await play({}, [5, replaced], [5, 'ok'])).toMatchObject({ outcome: 'ok' });
    const { outcome } = await play({}, [5, thrown], [5, other]);
    expect([replaced.bodyUsed, other.bodyUsed, await outcome.response.text()]).toEqual([
      true,
      true,
      'down',
    ]);
  });

  test('a response that a cache gave to both tries stays readable', async () => {
    const response = new Response('ok');
    const { outcome } = await play({}, [60, response], [20, response]);
    expect(await outcome.text()).toBe('ok');
  });
});
