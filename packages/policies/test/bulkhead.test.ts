import { AsyncLocalStorage } from 'node:async_hooks';
import { setImmediate } from 'node:timers/promises';

import { bulkhead, BulkheadFullError, classify } from '@holdfast/policies';
import { deferred, failureOf, fc, hang } from '@holdfast/test-support';

test('runs some, queues some and refuses the rest without calling them', async () => {
  const policy = bulkhead({ concurrency: 2, maxQueue: 1 });
  const call = jest.fn(hang);
  for (let index = 0; index < 3; index++) void policy.execute(call);
  const error = await failureOf(policy.execute(call));
  expect([policy.running, policy.queued, call.mock.calls.length]).toEqual([2, 1, 2]);
  expect(error).toBeInstanceOf(BulkheadFullError);
  expect(classify(error)).toMatchObject({ kind: 'blocked', mayHaveSucceeded: false });
});

test('a queued call runs in its own async context', async () => {
  const storage = new AsyncLocalStorage();
  const policy = bulkhead({ concurrency: 1, maxQueue: 2 });
  const calls = ['a', 'b', 'c'].map((id) =>
    storage.run(id, () => policy.execute(() => storage.getStore())),
  );
  expect(await Promise.all(calls)).toEqual(['a', 'b', 'c']);
});

test('an aborted waiter leaves at once, and strands nobody', async () => {
  const policy = bulkhead({ concurrency: 1, maxQueue: 2 });
  const first = deferred();
  const controller = new AbortController();
  const neverRun = jest.fn();
  void policy.execute(() => first.promise);
  const aborted = failureOf(policy.execute(neverRun, controller.signal));
  const behind = policy.execute(() => 'behind');
  controller.abort('stop');
  expect([await aborted, policy.queued]).toEqual(['stop', 1]);
  first.resolve();
  expect(await behind).toBe('behind');
  expect(neverRun).not.toHaveBeenCalled();
});

test('a waiter aborted just as its turn comes is not run, and frees the slot', async () => {
  const policy = bulkhead({ concurrency: 1, maxQueue: 1 });
  const first = deferred();
  const controller = new AbortController();
  void policy.execute(() => first.promise);
  const late = failureOf(policy.execute(hang, controller.signal));
  void first.promise.then(() => controller.abort('stop'));
  first.resolve();
  expect([await late, policy.running]).toEqual(['stop', 0]);
});

test('under any mix of results and aborts, it keeps order and its limit, and loses no slot', async () => {
  const plans = fc.array(fc.constantFrom('return', 'throw', 'reject', 'abort'), { size: 'medium' });
  const property = fc.asyncProperty(
    plans,
    fc.integer({ min: 1, max: 4 }),
    async (ends, concurrency) => {
      const policy = bulkhead({ concurrency, maxQueue: Infinity });
      const started = [];
      let running = 0;
      let mostRunning = 0;
      const calls = ends.map((end, index) => {
        const controller = new AbortController();
        if (end === 'abort') void setImmediate().then(() => controller.abort());
        const call = () => {
          started.push(index);
          if (end === 'throw') throw new Error('failed');
          mostRunning = Math.max(mostRunning, ++running);
          return setImmediate().then(() => (running--, end === 'reject' && Promise.reject(end)));
        };
        return policy.execute(call, controller.signal);
      });
      await Promise.allSettled(calls);
      expect(started).toEqual(started.toSorted((a, b) => a - b));
      expect(ends.every((end, index) => end === 'abort' || started.includes(index))).toBe(true);
      expect(mostRunning).toBeLessThanOrEqual(concurrency);
      expect([policy.running, policy.queued]).toEqual([0, 0]);
    },
  );
  await fc.assert(property, { seed: 5 });
});

test('works through a queue of 100,000', async () => {
  const policy = bulkhead({ concurrency: 10, maxQueue: 100_000 });
  let ran = 0;
  await Promise.all(Array.from({ length: 100_000 }, () => policy.execute(() => ran++)));
  expect(ran).toBe(100_000);
});
