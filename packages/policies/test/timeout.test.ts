import { AsyncLocalStorage } from 'node:async_hooks';

import { sleep } from '@holdfast/core';
import { classify, timeout, TimeoutError } from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, failureOf, hang, untilAborted } from '@holdfast/test-support';

test('rejects on time, even if the call goes on, and aborts its signal with the same error', async () => {
  const clock = manualClock();
  let signal;
  const ended = failureOf(
    timeout({ ms: 100, clock }).execute((context) => (({ signal } = context), hang())),
  );
  await clock.advance(99);
  expect(signal.aborted).toBe(false);
  await clock.advance(1);
  const error = await ended;
  expect(error).toBeInstanceOf(TimeoutError);
  expect(signal.reason).toBe(error);
  expect(classify(error)).toMatchObject({ kind: 'transient', mayHaveSucceeded: true });
});

test('a signal first read after the timeout is already aborted', async () => {
  let context;
  const error = await failureOf(timeout({ ms: 1 }).execute((given) => ((context = given), hang())));
  expect(context.signal.reason).toBe(error);
});

test('the context has one signal, which spreading keeps', async () => {
  await timeout({ ms: 60_000 }).execute((context) => {
    expect(Object.keys(context)).toEqual(['signal']);
    expect({ ...context }.signal).toBeInstanceOf(AbortSignal);
    expect({ ...context }.signal).toBe(context.signal);
  });
});

test('a success leaves the signal alone, and no timer behind', async () => {
  const clock = manualClock();
  const signal = await timeout({ ms: 100, clock }).execute((context) => context.signal);
  expect(clock.pendingTimers).toBe(0);
  await clock.advance(200);
  expect(signal.aborted).toBe(false);
});

test.each([hang, untilAborted])(
  "a caller's cancel is no timeout, for a call that is %p",
  async (call) => {
    const clock = manualClock();
    const policy = timeout({ ms: 100, clock });
    const onTimeout = jest.fn();
    policy.onTimeout(onTimeout);
    const controller = new AbortController();
    const ended = failureOf(policy.execute(call, controller.signal));
    controller.abort('stop');
    expect(await ended).toBe('stop');
    await clock.advance(100);
    expect(onTimeout).not.toHaveBeenCalled();
  },
);

describe('in real time, where calls share a timer', () => {
  test('each call gets its full time, whatever its neighbours do', async () => {
    const policy = timeout({ ms: 30 });
    const lifetimeOf = async (call) => {
      const start = performance.now();
      await failureOf(policy.execute(call));
      return performance.now() - start;
    };
    const lifetimes = [];
    const healthySignals = [];
    for (let index = 0; index < 8; index++) {
      healthySignals.push(await policy.execute(({ signal }) => signal));
      lifetimes.push(lifetimeOf(untilAborted));
      await sleep(index === 4 ? 50 : 7);
    }
    expect(Math.min(...(await Promise.all(lifetimes)))).toBeGreaterThanOrEqual(30);
    expect(healthySignals.some(({ aborted }) => aborted)).toBe(false);
  });

  test('a call started by a timeout listener times out too', async () => {
    const policy = timeout({ ms: 5 });
    const second = deferred();
    const subscription = policy.onTimeout(() => {
      subscription.dispose();
      second.resolve(failureOf(policy.execute(hang)));
    });
    await failureOf(policy.execute(hang));
    expect(await second.promise).toBeInstanceOf(TimeoutError);
  });

  test("listeners run in their own call's async context", async () => {
    const storage = new AsyncLocalStorage();
    const policy = timeout({ ms: 5 });
    const seen = [];
    policy.onTimeout(() => seen.push(storage.getStore()));
    const call = ({ signal }) => {
      signal.addEventListener('abort', () => seen.push(storage.getStore()));
      return hang();
    };
    await Promise.all(
      ['a', 'b'].map((id) => storage.run(id, () => failureOf(policy.execute(call)))),
    );
    expect(seen).toEqual(['a', 'a', 'b', 'b']);
  });

  test('a time too long for one timer does not end at once', async () => {
    expect(await timeout({ ms: 2 ** 31 }).execute(() => sleep(20).then(() => 'ok'))).toBe('ok');
  });
});
