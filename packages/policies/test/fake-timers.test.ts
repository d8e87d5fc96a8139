import {
  circuitBreaker,
  compose,
  constant,
  retry,
  timeout,
  TimeoutError,
} from '@holdfast/policies';
import { failureOf, hang, lostConnection } from '@holdfast/test-support';

afterEach(() => jest.useRealTimers());

test("a whole outage plays out under jest's fake timers", async () => {
  jest.useFakeTimers();
  const breaker = circuitBreaker({ failureThreshold: 3, successThreshold: 1 });
  const policy = compose(retry(), breaker, timeout({ ms: 5_000 }));
  const ended = failureOf(policy.execute(hang));
  await jest.advanceTimersByTimeAsync(20_000);
  expect([(await ended).name, breaker.state, jest.getTimerCount()]).toEqual([
    'TimeoutError',
    'open',
    0,
  ]);
  await jest.advanceTimersByTimeAsync(30_000);
  await policy.execute(() => 'ok');
  expect([breaker.state, jest.getTimerCount()]).toEqual(['closed', 0]);
});

test.each([[{}], [{ legacyFakeTimers: true }]])(
  'one policy follows switches to fake timers %j and back',
  async (config) => {
    const policy = timeout({ ms: 20 });
    for (let round = 0; round < 2; round++) {
      const begunInRealTime = failureOf(policy.execute(hang));
      jest.useFakeTimers(config);
      const ended = failureOf(policy.execute(hang));
      expect(jest.getTimerCount()).toBe(1);
      jest.advanceTimersByTime(20);
      expect(await ended).toBeInstanceOf(TimeoutError);
      expect(await begunInRealTime).toBeInstanceOf(TimeoutError);
      jest.useRealTimers();
    }
  },
);

test('a timeout works when fake timers were on before the library was loaded', async () => {
  jest.useFakeTimers();
  jest.resetModules();
  const policy = (await import('@holdfast/policies')).timeout({ ms: 60_000 });
  await policy.execute(() => 'ok');
  jest.clearAllTimers();
  const ended = failureOf(policy.execute(hang));
  jest.advanceTimersByTime(60_000);
  expect((await ended).name).toBe('TimeoutError');
});

test('a timeout fires in real time when everything but setTimeout is fake', async () => {
  jest.useFakeTimers({ doNotFake: ['setTimeout', 'clearTimeout'] });
  expect(await failureOf(timeout({ ms: 5 }).execute(hang))).toBeInstanceOf(TimeoutError);
});

test('a wait too long for one timer is kept in full', async () => {
  jest.useFakeTimers();
  const call = jest.fn().mockRejectedValueOnce(lostConnection());
  const result = retry({ backoff: constant({ delayMs: 2 ** 31 + 5, jitter: 0 }) }).execute(call);
  await jest.advanceTimersByTimeAsync(2 ** 31 + 4);
  expect(call).toHaveBeenCalledTimes(1);
  await jest.advanceTimersByTimeAsync(1);
  await result;
  expect(call).toHaveBeenCalledTimes(2);
});
