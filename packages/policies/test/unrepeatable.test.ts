import { getEventListeners } from 'node:events';
import { unknownOutcomeUnder } from '@holdfast/core';
import {
  bulkhead,
  circuitBreaker,
  compose,
  constant,
  createClassifier,
  fallback,
  OutcomeUnknownError,
  retry,
  timeout,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, failureOf, fc, hang, lostConnection } from '@holdfast/test-support';
import * as cockatiel from 'cockatiel';

const backoff = constant({ delayMs: 0 });
const once = (options = {}) => retry({ backoff, idempotent: false, ...options });

const nestedByHand = (policies) => ({
  execute: (call, signal) =>
    policies.reduceRight(
      (inner, policy) => (context) => policy.execute(inner, context.signal),
      call,
    )({ signal }),
});

test('whatever ends the call, in any order of policies, it is made once and left in doubt', async () => {
  const names = ['once', 'timeout', 'longTimeout', 'breaker', 'bulkhead', 'fallback'];
  const property = fc.asyncProperty(
    fc.shuffledSubarray(names, { minLength: 1 }).filter((order) => order.includes('once')),
    fc.constantFrom('shutdown', 'deadline', 'timeout'),
    fc.record({ byHand: fc.boolean(), heedsSignal: fc.boolean(), retried: fc.boolean() }),
    async (order, end, { byHand, heedsSignal, retried }) => {
      fc.pre(end !== 'timeout' || order.includes('timeout'));
      const clock = manualClock();
      const payAgain = jest.fn();
      const parts = {
        once: once({ clock }),
        timeout: timeout({ ms: 100, clock }),
        longTimeout: timeout({ ms: 1_000, clock }),
        breaker: circuitBreaker({ clock }),
        bulkhead: bulkhead({ concurrency: 1 }),
        fallback: fallback({ use: payAgain }),
      };
      const policies = order.map((name) => parts[name]);
      if (retried) policies.unshift(retry({ backoff, clock, when: () => true }));
      const pay = jest.fn(
        ({ signal }) =>
          new Promise((_, reject) => {
            if (heedsSignal) signal.addEventListener('abort', () => reject(signal.reason));
          }),
      );
      const controller = new AbortController();
      const policy = byHand ? nestedByHand(policies) : compose(...policies);
      const ended = failureOf(policy.execute(pay, controller.signal));

      if (end === 'timeout') await clock.advance(100);
      else controller.abort(end === 'deadline' ? new DOMException('', 'TimeoutError') : undefined);

      expect(await ended).toBeInstanceOf(OutcomeUnknownError);
      expect(unknownOutcomeUnder(controller.signal)).toBeInstanceOf(OutcomeUnknownError);
      expect([pay.mock.calls.length, payAgain.mock.calls.length]).toEqual([1, 0]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['timeout', cockatiel.timeout(1, cockatiel.TimeoutStrategy.Aggressive), hang],
  [
    'retry',
    cockatiel.retry(cockatiel.handleAll, { maxAttempts: 2 }),
    () => Promise.reject(lostConnection()),
  ],
])("cockatiel's %s neither hides the doubt nor repeats the call", async (_, outer, call) => {
  const pay = jest.fn(call);
  expect(await failureOf(compose(outer, once()).execute(pay))).toBeInstanceOf(OutcomeUnknownError);
  expect(pay).toHaveBeenCalledTimes(1);
});

test.each([new Error('Stopping'), new DOMException('', 'TimeoutError')])(
  'an abort before the call has started leaves no doubt: %s',
  async (reason) => {
    const slots = bulkhead({ concurrency: 1, maxQueue: 1 });
    void slots.execute(hang);
    const controller = new AbortController();
    const ended = failureOf(compose(once(), slots).execute(hang, controller.signal));
    controller.abort(reason);
    expect(await ended).toBe(reason);
    expect(unknownOutcomeUnder(controller.signal)).toBeUndefined();
  },
);

test('a call that has ended leaves nothing on the signal', async () => {
  const { signal } = new AbortController();
  expect(await once().execute(() => 'paid', signal)).toBe('paid');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  expect(unknownOutcomeUnder(signal)).toBeUndefined();
});

test('a response that comes after the abort is freed', async () => {
  const answer = deferred();
  const controller = new AbortController();
  const ended = failureOf(once().execute(() => answer.promise, controller.signal));
  controller.abort();
  await ended;
  const response = new Response('paid');
  answer.resolve(response);
  await new Promise(setImmediate);
  expect(response.bodyUsed).toBe(true);
});

test('an answer that fails validation leaves doubt, and what the user calls permanent does not', async () => {
  const classify = createClassifier({ rules: [(error) => error.isDeclined && 'permanent'] });
  const endOf = (error) => failureOf(once({ classify }).execute(() => Promise.reject(error)));
  const declined = { isDeclined: true };
  expect(await endOf({ name: 'ZodError' })).toBeInstanceOf(OutcomeUnknownError);
  expect(await endOf(declined)).toBe(declined);
});

describe('with a plain retry, and no signal passed on', () => {
  const plain = (options = {}) => retry({ backoff, ...options });
  const foreign = cockatiel.retry(cockatiel.handleAll, { maxAttempts: 2 });
  const losing = () => jest.fn(() => Promise.reject(lostConnection()));

  test.each([
    ['composed inside', (pay) => compose(once(), plain({ idempotent: true })).execute(pay)],
    ["cockatiel's, composed inside", (pay) => compose(once(), foreign).execute(pay)],
    ['called inside', (pay) => once().execute(() => plain().execute(pay))],
    ['two inside', (pay) => once().execute(() => plain().execute(() => plain().execute(pay)))],
    [
      'around, given another error',
      (pay) => {
        const policy = once();
        return plain().execute(() =>
          policy.execute(pay).catch(() => Promise.reject(lostConnection())),
        );
      },
    ],
  ])('a call in doubt is not repeated: %s', async (_, run) => {
    const pay = losing();
    expect(await failureOf(run(pay))).toBeInstanceOf(OutcomeUnknownError);
    expect(pay).toHaveBeenCalledTimes(1);
  });

  test('one inside that says it is idempotent still retries', async () => {
    const getToken = losing()
      .mockRejectedValueOnce(lostConnection())
      .mockResolvedValueOnce('token');
    const reads = plain({ idempotent: true });
    expect(await once().execute(() => reads.execute(getToken))).toBe('token');
  });

  test('so does one in a timer that the call has left behind', async () => {
    const [over, poll] = [deferred(), losing()];
    let polling;
    await once().execute(() => void (polling = over.promise.then(() => plain().execute(poll))));
    over.resolve();
    await failureOf(polling);
    expect(poll).toHaveBeenCalledTimes(3);
  });

  test('a try that has timed out cannot start the call beside the next', async () => {
    const [clock, slow, payments, pay] = [manualClock(), deferred(), once(), jest.fn()];
    const paid = compose(plain(), timeout({ ms: 100, clock })).execute(async ({ attempt }) => {
      if (attempt === 1) await slow.promise;
      return payments.execute(pay);
    });
    await clock.advance(100);
    await paid;
    slow.resolve();
    await new Promise(setImmediate);
    expect(pay).toHaveBeenCalledTimes(1);
  });
});
