import { AsyncLocalStorage } from 'node:async_hooks';

import { memoryInbox } from '@holdfast/inbox';
import { chaos, ChaosError, classify, compose, constant, retry, timeout } from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { failureOf, refusedConnection } from '@holdfast/test-support';

const backoff = constant({ delayMs: 0 });

/** Which of so many calls fail. */
async function failuresUnder(policy, calls = 200) {
  const failed = [];
  for (let call = 0; call < calls; call++)
    await policy.execute(() => 'ok').catch(() => failed.push(call));
  return failed;
}

test.each([undefined, false, () => false, () => 'false', async () => true])(
  'with enabled: %p it does nothing',
  async (enabled) => expect(await failuresUnder(chaos({ enabled, rate: 1 }))).toEqual([]),
);

test('a function switches it on and off between calls', async () => {
  const enabled = jest.fn().mockReturnValueOnce(false).mockReturnValueOnce(true);
  expect(await failuresUnder(chaos({ enabled }))).toEqual([1]);
});

test('a seed picks the same calls again, also one that was chosen at random', async () => {
  const under = (seed?) => chaos({ enabled: true, rate: 0.3, seed });
  const unseeded = under();
  expect(await failuresUnder(unseeded)).toEqual(await failuresUnder(under(unseeded.seed)));
  expect(await failuresUnder(under(1))).not.toEqual(await failuresUnder(under(2)));
});

test.each([0, 0.01, 0.25, 1])('a rate of %d is kept', async (rate) => {
  const failed = await failuresUnder(
    chaos({ enabled: true, rate, seed: 7, error: refusedConnection() }),
    10_000,
  );
  const fourDeviations = 4 * Math.sqrt(10_000 * rate * (1 - rate));
  expect(Math.abs(failed.length - 10_000 * rate)).toBeLessThanOrEqual(fourDeviations);
});

test.each([
  ['before', 0, false],
  ['after', 1, true],
])('a fault %s the call makes %d calls, and says so', async (when, calls, mayHaveSucceeded) => {
  const policy = chaos({ enabled: true, when });
  const [call, listener] = [jest.fn(), jest.fn()];
  policy.onInject(listener);
  const error = await failureOf(policy.execute(call));
  expect(error).toBeInstanceOf(ChaosError);
  expect(classify(error)).toMatchObject({ kind: 'transient', mayHaveSucceeded });
  expect(call).toHaveBeenCalledTimes(calls);
  expect(listener.mock.calls).toEqual([[{ when, latencyMs: 0, error }]]);
});

test('it throws the error that it is given, or a new one from a function', async () => {
  const error = refusedConnection();
  expect(await failureOf(chaos({ enabled: true, error }).execute(() => 1))).toBe(error);
  const made = await failureOf(chaos({ enabled: true, error: refusedConnection }).execute(() => 1));
  expect(made.code).toBe('ECONNREFUSED');
});

test("a lost answer's body is released, and a real failure is not hidden", async () => {
  const policy = chaos({ enabled: true, when: 'after' });
  const [response, error] = [new Response('paid'), new Error('real')];
  await failureOf(policy.execute(() => response));
  expect(response.bodyUsed).toBe(true);
  expect(await failureOf(policy.execute(() => Promise.reject(error)))).toBe(error);
});

test.each([undefined, refusedConnection])(
  'a lost answer shows which calls are repeated, with the error %p',
  async (error) => {
    const losing = chaos({ enabled: true, when: 'after', error });
    const [read, charge, step] = [jest.fn(), jest.fn(), jest.fn()];
    await failureOf(compose(retry({ backoff }), losing).execute(read));
    const errors = [
      await failureOf(compose(retry({ backoff, idempotent: false }), losing).execute(charge)),
      await failureOf(memoryInbox().once('charge', () => losing.execute(step))),
    ];
    expect(errors.map(({ name }) => name)).toEqual(['OutcomeUnknownError', 'OutcomeUnknownError']);
    expect([read, charge, step].map(({ mock }) => mock.calls.length)).toEqual([3, 1, 1]);
  },
);

describe.each([
  ['before', 0],
  ['after', 1],
])('latency %s the call', (when, callsMeanwhile) => {
  test("delays it, in the caller's async context", async () => {
    const clock = manualClock();
    const storage = new AsyncLocalStorage();
    const [call, ended] = [jest.fn(() => storage.getStore()), jest.fn()];
    const policy = chaos({ enabled: true, latencyMs: 300, when, clock });
    void storage.run('mine', () => policy.execute(call)).then(ended);
    await clock.advance(299);
    expect([call.mock.calls.length, ended.mock.calls]).toEqual([callsMeanwhile, []]);
    await clock.advance(1);
    expect(ended).toHaveBeenCalledWith('mine');
  });

  test('ends on an abort or a timeout', async () => {
    const clock = manualClock();
    const policy = chaos({ enabled: true, latencyMs: 300, when, clock });
    const [call, caller] = [jest.fn(), new AbortController()];
    const aborted = failureOf(policy.execute(call, caller.signal));
    const timedOut = failureOf(compose(timeout({ ms: 100, clock }), policy).execute(call));
    await clock.advance(100);
    caller.abort('stop');
    expect([await aborted, (await timedOut).name, clock.pendingTimers]).toEqual([
      'stop',
      'TimeoutError',
      0,
    ]);
    expect(call).toHaveBeenCalledTimes(2 * callsMeanwhile);
  });
});
