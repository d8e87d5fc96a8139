import { circuitBreaker } from '@holdfast/circuit-breaker';
import { runAs, runUnrepeatable } from '@holdfast/core';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, failureOf, refusedConnection } from '@holdfast/test-support';

/** Runs `work` as the handler of a message that has failed before. No signal is passed on. */
export const asRedelivery = (work) =>
  runAs({ hasFailedBefore: true, noteThrottled() {} }, async () => {
    await Promise.resolve();
    return work();
  });

/** The same, inside a call that must not be repeated. */
export const asRedeliveredStep = (work) => asRedelivery(() => runUnrepeatable(work));

/** A breaker on a manual clock, with ways to make calls through it. */
export function setUp(options = {}) {
  const clock = manualClock();
  const breaker = circuitBreaker({ name: 'payments', clock, ...options });
  const changes = [];
  breaker.onStateChange((state) => changes.push(state));
  return {
    clock,
    breaker,
    changes,
    async succeed(times = 1) {
      for (let call = 0; call < times; call++) await breaker.execute(() => 'ok');
    },
    async fail(times = 1, makeError = refusedConnection) {
      let error;
      for (let call = 0; call < times; call++)
        error = await failureOf(breaker.execute(() => Promise.reject(makeError())));
      return error;
    },
    /** Starts a call that the test ends later. */
    start(signal?) {
      const call = deferred();
      let ran = false;
      const guarded = () => {
        ran = true;
        return call.promise;
      };
      const ended = breaker.execute(guarded, signal).catch((error) => error);
      return {
        ran,
        ended,
        succeed: () => (call.resolve('ok'), ended),
        fail: (error = refusedConnection()) => (call.reject(error), ended),
      };
    },
  };
}
