import { exponential } from '@holdfast/backoff';
import { UnrepeatableCalls } from '@holdfast/core';
import { memoryInbox } from '@holdfast/inbox';
import { compose, retry } from '@holdfast/policies';
import { failureOf } from '@holdfast/test-support';

import { asRedeliveredStep, asRedelivery, setUp } from './set-up';

const MINUTE = 60_000;
const throttled = (seconds?: number) => () => ({
  status: 429,
  headers: seconds ? { 'retry-after': String(seconds) } : {},
});

describe('throttling', () => {
  test('opens the circuit only after a minute without a success', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    for (let minute = 0; minute < 3; minute++) {
      await fail(50, throttled());
      await clock.advance(MINUTE - 1);
      await fail(50, throttled(1));
      await succeed();
    }
    await fail(1, throttled());
    await clock.advance(MINUTE);
    expect(breaker.state).toBe('closed');
    await fail(5, throttled());
    expect(breaker.state).toBe('open');
  });

  test.each([
    [600, 10 * MINUTE],
    [10, MINUTE / 2],
    [86_400, 60 * MINUTE],
  ])('that asks for %d s keeps it open for %d ms', async (seconds, openMs) => {
    const { breaker, clock, fail } = setUp();
    await fail(5, throttled(seconds));
    expect(breaker.retryAfterMs).toBe(openMs);
    await clock.advance(openMs);
    await asRedelivery(() => fail(1, throttled(seconds)));
    expect(breaker.retryAfterMs).toBe(openMs);
  });
});

test.each([
  [19_000, 0, 'open'],
  [100_000, 0, 'open'],
  [0, 19_000, 'closed'],
  [19_000, 60 * MINUTE, 'closed'],
])('failures that take %d ms each, %d ms apart, leave it %s', async (takesMs, apartMs, state) => {
  const { breaker, clock, start } = setUp();
  for (let calls = 0; calls < 5; calls++) {
    await clock.advance(apartMs);
    const call = start();
    await clock.advance(takesMs);
    await call.fail();
  }
  expect(breaker.state).toBe(state);
});

describe('a message that has failed before', () => {
  test('opens the circuit only after five minutes without a success', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    await succeed();
    await asRedelivery(() => fail(100));
    expect(breaker.state).toBe('closed');
    await clock.advance(5 * MINUTE);
    await asRedelivery(() => fail(5));
    expect(breaker.state).toBe('open');
  });

  const step = (work) => memoryInbox().once('charge', work);
  const single = retry({ idempotent: false });
  test.each([
    ['in a step', (breaker, call) => step(() => breaker.execute(call))],
    ['around a step', (breaker, call) => breaker.execute(() => step(call))],
    ['in such a retry', (breaker, call) => compose(single, breaker).execute(call)],
    ['around such a retry', (breaker, call) => compose(breaker, single).execute(call)],
  ])(
    'counts at once if an unrepeatable call is left in doubt, with a breaker %s',
    async (_, run) => {
      const { breaker, succeed } = setUp();
      await succeed();
      const handler = () => run(breaker, () => Promise.reject({ status: 503 }));
      for (let message = 0; message < 5; message++) {
        const error = await failureOf(asRedelivery(() => new UnrepeatableCalls().run(handler)));
        expect(error.name).toBe('OutcomeUnknownError');
      }
      expect(breaker.state).toBe('open');
    },
  );

  test('probes only when no fresh one has come, and its failure does not reopen the circuit', async () => {
    const { breaker, clock, fail, succeed } = setUp();
    const failAgain = async () => (await asRedelivery(() => fail())).name;
    await fail(5);
    await clock.advance(30_000);
    expect(await failAgain()).toBe('CircuitOpenError');
    await clock.advance(30_000);
    expect(await failAgain()).not.toBe('CircuitOpenError');
    expect(await failAgain()).toBe('CircuitOpenError');

    await succeed();
    await asRedelivery(() => succeed());
    expect(breaker.state).toBe('closed');
  });

  test('does not count at once if its unrepeatable call had no effect', async () => {
    const { breaker, fail, succeed } = setUp();
    await succeed();
    await asRedeliveredStep(() => fail(100));
    expect(breaker.state).toBe('closed');
  });

  test('holds back the next probe for 30 seconds at most if its own left nothing in doubt', async () => {
    const { clock, fail } = setUp({ openMs: 60 * MINUTE });
    await fail(5);
    await clock.advance(61 * MINUTE);
    expect(await asRedeliveredStep(() => fail())).toMatchObject({ code: 'ECONNREFUSED' });
    expect(await asRedeliveredStep(() => fail())).toMatchObject({ retryAfterMs: 30_000 });
  });

  test.each([
    ['a long', 15 * MINUTE, [15, 15, 15]],
    ['a growing', exponential({ initialMs: MINUTE, jitter: 0 }), [2, 4, 8]],
  ])('waits for %s open period after a probe that is left in doubt', async (_, openMs, minutes) => {
    const { breaker, clock, fail, succeed } = setUp({ openMs });
    const probe = () => asRedeliveredStep(() => fail(1, () => ({ status: 503 })));
    await fail(5);
    await clock.advance(breaker.retryAfterMs + 30_000);
    for (const waitMs of minutes.map((count) => count * MINUTE)) {
      expect(await probe()).toEqual({ status: 503 });
      expect(await probe()).toMatchObject({ retryAfterMs: waitMs });
      await clock.advance(waitMs);
      expect(breaker.isIdle).toBe(false);
    }

    await probe();
    await succeed();
    await asRedelivery(() => succeed());
    expect(breaker.state).toBe('closed');
  });
});
