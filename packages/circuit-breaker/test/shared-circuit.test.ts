import {
  circuitBreaker,
  type CircuitBreaker,
  type CircuitBreakerOptions,
  type CircuitStore,
} from '@holdfast/circuit-breaker';
import { sleep, type Clock } from '@holdfast/core';
import { manualClock, memoryCircuitStore } from '@holdfast/rehearsal';
import { fc, memoryLogger } from '@holdfast/test-support';

import { asRedeliveredStep } from './set-up';

const failWith = (status: number) => () =>
  Promise.reject(Object.assign(new Error('no'), { status }));
const down = failWith(503);
const up = () => 'ok';
const hang = () => new Promise<never>(() => {});

function fleet() {
  const clock = manualClock();
  const table = memoryCircuitStore(clock);
  const { logger, lines } = memoryLogger();
  const requests = { read: 0, write: 0 };
  const trouble: { read?: () => Promise<never>; write?: () => Promise<never> } = {};
  const store: CircuitStore = {
    logger,
    read: (...args) => (requests.read++, trouble.read?.() ?? table.read(...args)),
    write: (...args) => (requests.write++, trouble.write?.() ?? table.write(...args)),
  };
  const instance = (options: CircuitBreakerOptions = {}, skewMs = 0) => {
    const skewed: Clock = { ...clock, now: () => clock.now() + skewMs };
    return circuitBreaker({ name: 'payments', store, clock: skewed, ...options });
  };

  /** How the call stands a tenth of a second on. */
  async function call(breaker: CircuitBreaker, work: () => unknown) {
    let result = 'pending';
    breaker.execute(work).then(
      () => (result = 'ok'),
      (error) => (result = error.name === 'CircuitOpenError' ? 'refused' : 'failed'),
    );
    await clock.advance(100);
    return result;
  }
  async function trip(breaker: CircuitBreaker, work = down) {
    for (let failure = 0; failure < 5; failure++) await call(breaker, work);
  }
  /** The state once a look has had time to bring news. */
  async function learned(breaker: CircuitBreaker) {
    await clock.advance(2_000);
    void breaker.state;
    await clock.advance(100);
    return breaker.state;
  }
  const stored = async () => {
    const reading = table.read('payments', new AbortController().signal);
    await clock.advance(10);
    return (await reading)?.record;
  };
  return { clock, table, store, instance, call, trip, learned, stored, requests, trouble, lines };
}

describe('following the fleet', () => {
  test('an instance in use follows an opening, with the same outage start', async () => {
    const { instance, call, trip, learned } = fleet();
    const [a, b] = [instance(), instance()];
    await call(b, up);
    await trip(a);

    expect(await learned(b)).toBe('open');
    const [theirs, ours] = await Promise.all([a, b].map((one) => one.execute(up).catch((e) => e)));
    expect(ours.openedAt).toBe(theirs.openedAt);
  });

  test('a new instance learns it before its first call', async () => {
    const { instance, call, trip } = fleet();
    await trip(instance());
    const work = jest.fn();
    expect(await call(instance(), work)).toBe('refused');
    expect(work).not.toHaveBeenCalled();
    expect(await call(instance({ name: 'email' }), up)).toBe('ok');
  });

  test('a closed circuit costs throttled reads, no writes and no waiting', async () => {
    const { clock, instance, call, requests } = fleet();
    const breaker = instance();
    await call(breaker, up);
    for (let calls = 0; calls < 99; calls++) {
      await expect(breaker.execute(up)).resolves.toBe('ok');
      await clock.advance(100);
    }
    expect(requests).toEqual({ read: 5, write: 0 });
  });

  test('the reads end a minute after the last use', async () => {
    const { clock, instance, call, requests } = fleet();
    await call(instance(), up);
    await clock.advance(3_600_000);
    expect([requests.read, clock.pendingTimers]).toEqual([1 + 30, 0]);
  });

  test.each([5_000, 59_000, 3_600_000])(
    'an instance that is idle for %d ms obeys an isolation, and then a reset',
    async (idleMs) => {
      const { clock, instance, call } = fleet();
      const [idle, operator] = [instance(), instance()];
      await call(idle, up);
      await clock.advance(idleMs - 2_500);
      operator.isolate();
      await clock.advance(2_500);
      expect(await call(idle, up)).toBe('refused');

      await clock.advance(idleMs - 2_500);
      operator.reset();
      await clock.advance(2_500);
      expect(await call(idle, up)).toBe('ok');
    },
  );

  test('calls that are most of a minute apart do not wait for the store', async () => {
    const { clock, instance, call } = fleet();
    const breaker = instance();
    await call(breaker, up);
    for (let calls = 0; calls < 3; calls++) {
      await clock.advance(55_000);
      await expect(breaker.execute(up)).resolves.toBe('ok');
    }
  });

  test('isolate and reset reach every instance, even from one that has not read yet', async () => {
    const { instance, call, trip, learned } = fleet();
    const follower = instance();
    await trip(follower);
    instance().isolate();
    expect(await learned(follower)).toBe('isolated');
    instance().reset();
    expect(await learned(follower)).toBe('closed');
    expect(await call(follower, up)).toBe('ok');
  });

  test('an opening does not undo an isolation that the instance has not seen', async () => {
    const { instance, call, trip, stored } = fleet();
    const late = instance();
    await call(late, up);
    instance().isolate();
    await trip(late);
    expect(late.state).toBe('isolated');
    expect(await stored()).toMatchObject({ state: 'isolated' });
  });

  test('an opening is not lost to a closed record that the instance has not seen', async () => {
    const { instance, call, trip, stored } = fleet();
    const late = instance();
    await call(late, up);
    instance().reset();
    await trip(late);
    expect(await stored()).toMatchObject({ state: 'open', cause: 'Error: no' });
  });

  test.each([-5_000, 5_000, 86_400_000])(
    'a writer whose clock is off by %d ms moves the probe by no more than a refresh',
    async (skewMs) => {
      const { instance, call, trip, learned } = fleet();
      const [a, b] = [instance({}, skewMs), instance()];
      await call(b, up);
      await trip(a);
      expect(await learned(b)).toBe('open');
      expect(Math.abs(b.retryAfterMs - a.retryAfterMs)).toBeLessThan(2_500);
    },
  );

  test('a store needs a name', () => {
    expect(() => circuitBreaker({ store: fleet().store })).toThrow(
      'name must be given when store is',
    );
  });
});

describe('probing', () => {
  test('however calls and clocks fall, one probe runs at a time and the circuit then closes', async () => {
    const calls = fc.array(fc.tuple(fc.nat(3), fc.nat(300), fc.nat(400)), { minLength: 30 });
    await fc.assert(
      fc.asyncProperty(calls, async (schedule) => {
        const { clock, instance, call, trip, learned } = fleet();
        const breakers = [0, -3_000, 3_000, 0].map((skewMs) =>
          instance({ successThreshold: 3 }, skewMs),
        );
        await trip(breakers[0]!);
        await Promise.all(breakers.map((breaker) => call(breaker, up)));
        await clock.advance(35_000);

        let [running, finished, mostProbes] = [0, 0, 0];
        for (const [index, gapMs, takesMs] of schedule) {
          const work = async () => {
            if (finished < 3) mostProbes = Math.max(mostProbes, ++running);
            await sleep(takesMs, undefined, clock);
            running--;
            finished++;
          };
          breakers[index]!.execute(work).catch(() => {});
          await clock.advance(gapMs);
        }
        expect(mostProbes).toBe(1);
        await learned(breakers[0]!);
        for (let probe = 0; probe < 3; probe++) await call(breakers[0]!, up);
        for (const breaker of breakers) expect(await learned(breaker)).toBe('closed');
      }),
      { seed: 7, numRuns: 30 },
    );
  });

  test('after a probe is left in doubt, redeliveries on every instance wait out the open period', async () => {
    const { clock, instance, call, trip, learned } = fleet();
    const start = () => instance({ openMs: 300_000 });
    const redeliver = (breaker, work) => asRedeliveredStep(() => call(breaker, work));
    const [first, other] = [start(), start()];
    await trip(first);
    await clock.advance(335_000);
    expect(await redeliver(first, down)).toBe('failed');

    await clock.advance(290_000);
    for (const breaker of [first, other, start()])
      expect(await redeliver(breaker, up)).toBe('refused');
    await clock.advance(10_000);
    expect(await redeliver(other, down)).toBe('failed');

    await learned(first);
    expect(await call(first, up)).toBe('ok');
    expect(await redeliver(first, up)).toBe('ok');
    expect(await learned(other)).toBe('closed');
  });

  test("a crashed holder's lease lapses", async () => {
    const { clock, instance, call, trip } = fleet();
    const [crashed, other] = [instance(), instance()];
    await trip(crashed);
    await clock.advance(30_000);
    expect(await call(crashed, hang)).toBe('pending');
    await clock.advance(55_000);
    expect(await call(other, up)).toBe('refused');
    await clock.advance(5_000);
    expect(await call(other, up)).toBe('ok');
  });

  test('an abort ends the wait for a lease, and the lease is given back', async () => {
    const { clock, instance, call, trip } = fleet();
    const breaker = instance();
    await trip(breaker);
    await clock.advance(30_000);
    const [caller, work] = [new AbortController(), jest.fn()];
    const waiting = breaker.execute(work, caller.signal);
    caller.abort(new Error('Never mind'));

    await expect(waiting).rejects.toThrow('Never mind');
    await clock.advance(100);
    expect(work).not.toHaveBeenCalled();
    expect(await call(instance(), up)).toBe('ok');
  });

  test('a write whose answer was lost is not taken for a rival', async () => {
    const { clock, table, store, instance, call, trip, learned, stored } = fleet();
    const breaker = instance({ successThreshold: 1 });
    await trip(breaker);
    await clock.advance(30_000);
    jest.spyOn(store, 'write').mockImplementationOnce((...args) => table.write(...args).then(down));

    expect(await call(breaker, up)).toBe('ok');
    expect(await learned(breaker)).toBe('closed');
    expect(await stored()).toMatchObject({ state: 'closed' });
  });
});

describe("trouble that is not the fleet's", () => {
  const askToWait = () => Promise.reject({ status: 429, headers: { 'retry-after': '20' } });

  test('429s that ask for a wait open only the circuit of the instance that got them', async () => {
    const { instance, trip, requests } = fleet();
    const breaker = instance();
    await trip(breaker, askToWait);
    expect(breaker.state).toBe('open');
    expect(requests.write).toBe(0);
  });

  test('a probe that gets a 429 shows that the dependency is back', async () => {
    const { clock, instance, call, trip } = fleet();
    const breaker = instance();
    await trip(breaker);
    await clock.advance(30_000);
    await call(breaker, failWith(429));
    const other = instance();
    expect(await call(other, up)).toBe('ok');
    expect(other.state).toBe('closed');
  });

  test('a real failure after 429s is shared', async () => {
    const { clock, instance, call, trip } = fleet();
    const breaker = instance();
    await trip(breaker, askToWait);
    await clock.advance(30_000);
    await call(breaker, down);
    expect(await call(instance(), up)).toBe('refused');
  });

  test('a busy instance with a broken network holds the fleet up only briefly', async () => {
    const { clock, instance, call } = fleet();
    const [broken, healthy] = [instance(), instance()];
    const start = clock.monotonic();
    let lastRefusedAt = start;
    while (clock.monotonic() - start < 600_000) {
      for (let calls = 0; calls < 9; calls++) await call(broken, down);
      if ((await call(healthy, up)) === 'refused') lastRefusedAt = clock.monotonic();
    }
    expect(lastRefusedAt - start).toBeGreaterThan(30_000);
    expect(lastRefusedAt - start).toBeLessThan(150_000);
    expect(broken.state).not.toBe('closed');
  });
});

describe('with the store in trouble', () => {
  test('a first call waits for a silent store no longer than its timeout', async () => {
    const { clock, instance, trouble } = fleet();
    trouble.read = hang;
    const work = jest.fn();
    void instance().execute(work);
    await clock.advance(1_999);
    expect(work).not.toHaveBeenCalled();
    await clock.advance(1);
    expect(work).toHaveBeenCalled();
  });

  test.each([
    ['down', down, down],
    ['silent', hang, hang],
    ['read-only', undefined, failWith(403)],
  ])(
    '%s: the instance opens, probes and closes by itself, and says so once',
    async (_, read, write) => {
      const { clock, instance, call, trip, trouble, lines } = fleet();
      const breaker = instance();
      await call(breaker, up);
      Object.assign(trouble, { read, write });

      await trip(breaker);
      expect(await call(breaker, up)).toBe('refused');
      await clock.advance(30_000);
      await expect(breaker.execute(up)).resolves.toBe('ok');
      await expect(breaker.execute(up)).resolves.toBe('ok');
      await clock.advance(10_000);
      expect(breaker.state).toBe('closed');
      expect(lines).toMatchObject([{ level: 'warn', circuit: 'payments' }]);
    },
  );

  test('an idle instance stops reading, and says nothing until it is used', async () => {
    const { clock, instance, call, trouble, requests, lines } = fleet();
    const breaker = instance();
    await call(breaker, up);
    trouble.read = hang;
    await clock.advance(600_000);
    expect([requests.read, lines]).toEqual([2, []]);

    await expect(breaker.execute(up)).resolves.toBe('ok');
    await clock.advance(2_000);
    expect(lines).toMatchObject([{ level: 'warn' }]);
  });

  test('what happened meanwhile is shared when the store is back', async () => {
    const { instance, call, trip, learned, trouble, lines } = fleet();
    const breaker = instance();
    Object.assign(trouble, { read: down, write: down });
    await trip(breaker);
    Object.assign(trouble, { read: undefined, write: undefined });

    await learned(breaker);
    expect(await call(instance(), up)).toBe('refused');
    expect(lines.map(({ level }) => level)).toEqual(['warn', 'info']);
  });
});
