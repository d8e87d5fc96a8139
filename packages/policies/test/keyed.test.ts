import {
  bulkhead,
  circuitBreaker,
  compose,
  keyed,
  rateLimit,
  retry,
  timeout,
} from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { deferred, failureOf, fc, hang, refusedConnection } from '@holdfast/test-support';
import * as cockatiel from 'cockatiel';

let warnings;
beforeEach(() => (warnings = jest.spyOn(process, 'emitWarning').mockImplementation(() => {})));
afterEach(() => warnings.mockRestore());

const fail = (policy) => failureOf(policy.execute(() => Promise.reject(refusedConnection())));
const touchy = (options?) => circuitBreaker({ failureThreshold: 1, ...options });
const keysOf = (registry) => registry.entries().map(([key]) => key);

let strangers = 0;
function churn(registry, keys = 50) {
  for (let key = 0; key < keys; key++) registry.get(`stranger ${strangers++}`);
}

test('each key has one policy of its own', async () => {
  const make = jest.fn(() => touchy());
  const tenants = keyed(make, { name: 'payments' });
  await fail(tenants.get('a'));
  expect(await failureOf(tenants.get('a').execute(() => 1))).toMatchObject({
    circuit: 'payments/a',
  });
  expect([tenants.get('b').state, tenants.get(7).state]).toEqual(['closed', 'closed']);
  expect(make.mock.calls).toEqual([['a'], ['b'], [7]]);
});

test('it holds 10,000 keys by default, and keeps those that are in use', () => {
  const tenants = keyed(() => bulkhead({ concurrency: 1 }));
  const evicted = [];
  tenants.onEvict(({ key }) => evicted.push(key));
  const busy = tenants.get('busy');
  for (let key = 0; key < 30_000; key++) {
    tenants.get(key);
    if (key % 1_000 === 0) tenants.get('busy');
  }
  expect([tenants.size, evicted.length, evicted[0]]).toEqual([10_000, 20_001, 0]);
  expect(tenants.get('busy')).toBe(busy);
});

describe('what is kept', () => {
  const foreignBreaker = () =>
    cockatiel.circuitBreaker(cockatiel.handleAll, {
      halfOpenAfter: 1_000,
      breaker: new cockatiel.ConsecutiveBreaker(1),
    });

  test.each([
    ['alone', () => touchy()],
    ['in nested pipelines', () => compose(timeout({ ms: 1_000 }), compose(touchy()))],
    ["in cockatiel's wrap", () => compose(cockatiel.wrap(cockatiel.noop, touchy()))],
    ["of cockatiel's", () => compose(foreignBreaker())],
    [
      "of cockatiel's, in its wrap",
      () => compose(cockatiel.wrap(cockatiel.noop, foreignBreaker())),
    ],
  ])('an open circuit %s', async (_, make) => {
    const tenants = keyed(make, { maxKeys: 3 });
    await fail(tenants.get('down'));
    await tenants.get('up').execute(() => 1);
    churn(tenants);
    expect([tenants.size, ...['down', 'up'].map((key) => keysOf(tenants).includes(key))]).toEqual([
      3,
      true,
      false,
    ]);
  });

  test.each([
    ['made directly', (policy, call) => policy.execute(call)],
    ['made through compose', (policy, call) => compose(retry(), policy).execute(call)],
    [
      "made through cockatiel's wrap",
      (policy, call) => cockatiel.wrap(cockatiel.noop, policy).execute(call),
    ],
  ])('a call in flight, %s, until it ends', async (_, run) => {
    const tenants = keyed(() => circuitBreaker(), { maxKeys: 3 });
    const gate = deferred();
    const calling = run(tenants.get('a'), () => gate.promise);
    churn(tenants);
    expect(keysOf(tenants)).toContain('a');
    gate.resolve();
    await calling;
    churn(tenants);
    expect(keysOf(tenants)).not.toContain('a');
  });

  test('a call that waits for its retry, and a slot that a timed-out call still holds', async () => {
    const clock = manualClock();
    const make = (key) =>
      key === 'waits'
        ? retry({ clock })
        : compose(timeout({ clock, ms: 10 }), bulkhead({ concurrency: 1 }));
    const tenants = keyed(make, { maxKeys: 4 });
    void fail(tenants.get('waits'));
    await Promise.all([failureOf(tenants.get('hangs').execute(hang)), clock.advance(10)]);
    churn(tenants);
    expect(keysOf(tenants)).toEqual(expect.arrayContaining(['waits', 'hangs']));
  });

  test('an isolated circuit for good, and an open one until no call has come to probe it for ten minutes', async () => {
    const clock = manualClock();
    const tenants = keyed(() => touchy({ clock }), { maxKeys: 4 });
    tenants.get('isolated').isolate();
    await fail(tenants.get('gone'));
    await clock.advance(30_000 + 599_999);
    churn(tenants);
    expect(keysOf(tenants)).toContain('gone');
    await clock.advance(1);
    churn(tenants);
    expect(keysOf(tenants).filter((key) => !key.startsWith('stranger'))).toEqual(['isolated']);
  });

  test('a rate limit, until its starts have left its window', async () => {
    const clock = manualClock();
    const tenants = keyed(() => compose(rateLimit({ limit: 1, perMs: 1_000, clock })), {
      maxKeys: 3,
    });
    await tenants.get('a').execute(() => 1);
    churn(tenants);
    expect(keysOf(tenants)).toContain('a');
    await clock.advance(2_000);
    churn(tenants);
    expect(keysOf(tenants)).not.toContain('a');
  });

  test('a policy that all keys share neither holds them back nor is touched when they go', async () => {
    const [gateway, slots] = [touchy(), bulkhead({ concurrency: 1 })];
    const tenants = keyed(() => compose(gateway, slots, touchy()), { maxKeys: 3 });
    void slots.execute(hang);
    await fail(gateway);
    churn(tenants);
    expect([tenants.size, gateway.state]).toEqual([3, 'open']);
  });

  test('a policy that was kept past its eviction comes back when it is used', async () => {
    const tenants = keyed(() => touchy(), { maxKeys: 3 });
    const kept = tenants.get('a');
    churn(tenants);
    await fail(kept);
    expect([tenants.get('a').state, tenants.size]).toEqual(['open', 3]);
  });

  test('whatever the order, no busy key goes, and the cap holds unless an overflow is announced', async () => {
    const step = fc.tuple(fc.nat(12), fc.constantFrom('look', 'start', 'end', 'open', 'reset'));
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 60 }), async (steps) => {
        const tenants = keyed(() => circuitBreaker(), { maxKeys: 4 });
        const [calls, open, wronglyEvicted] = [new Map(), new Set(), []];
        let allowed = 4;
        tenants.onEvict(({ key }) => (calls.has(key) || open.has(key)) && wronglyEvicted.push(key));
        tenants.onOverflow(({ size }) => (allowed = size));
        for (const [key, action] of steps) {
          const breaker = tenants.get(key);
          if (action === 'open') {
            open.add(key);
            breaker.isolate();
          }
          if (action === 'reset') {
            open.delete(key);
            breaker.reset();
          }
          if (action === 'start' && !calls.has(key) && !open.has(key)) {
            const gate = deferred();
            calls.set(key, { gate, ended: breaker.execute(() => gate.promise) });
          }
          if (action === 'end' && calls.has(key)) {
            calls.get(key).gate.resolve();
            await calls.get(key).ended;
            calls.delete(key);
          }
          expect(tenants.size).toBeLessThanOrEqual(allowed);
        }
        expect(wronglyEvicted).toEqual([]);
      }),
      { seed: 7, numRuns: 50 },
    );
  });
});

describe('when nothing can be evicted', () => {
  test('a new key still works; it says so, and shrinks again', async () => {
    const clock = manualClock();
    const tenants = keyed(() => touchy(), { maxKeys: 10, name: 'payments', clock });
    const sizes = [];
    tenants.onOverflow(({ size }) => sizes.push(size));
    for (let key = 0; key < 12; key++) await fail(tenants.get(key));
    expect(await tenants.get('healthy').execute(() => 'ok')).toBe('ok');
    expect(sizes).toEqual([11, 12, 13]);
    expect(warnings.mock.calls).toEqual([
      [expect.stringContaining('"payments" holds 11 keys'), 'HoldfastWarning'],
    ]);
    await clock.advance(600_000);
    churn(tenants, 1);
    expect(warnings).toHaveBeenCalledTimes(2);

    for (const [, breaker] of tenants.entries()) breaker.reset();
    churn(tenants, 1);
    expect(tenants.size).toBe(10);
  });

  test('a miss does not look at every key', () => {
    let looks = 0;
    const alwaysBusy = () =>
      Object.defineProperty(retry(), 'isIdle', { get: () => (looks++, false) });
    churn(keyed(alwaysBusy, { maxKeys: 1_000 }), 3_000);
    expect(looks).toBeLessThanOrEqual(8 * 3_000);
  });
});

test('a key whose function throws is not kept, and evicts nothing', () => {
  const tenants = keyed((key) => timeout({ ms: key }), { maxKeys: 1 });
  tenants.get(5);
  expect(() => tenants.get(0)).toThrow('timeout: ms must be');
  expect(keysOf(tenants)).toEqual([5]);
});

test.each([
  [
    () => keyed(() => retry()).get(undefined),
    /^keyed: the key must be a string or a number, but is undefined/,
  ],
  [() => keyed(() => retry()).get({ id: 1 }), /the key must be .* but is an object/],
  [() => keyed(async () => retry()).get('a'), /what its function returns must be .* Promise/],
  [() => keyed(() => cockatiel.bulkhead(1)).get('a'), /pass another library's to compose/],
])('bad use %# is named', (use, message) => expect(use).toThrow(message));
