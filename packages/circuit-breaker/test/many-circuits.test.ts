// Many breakers on a store that can list its circuits.
import { sleep } from '@holdfast/core';
import { circuitBreaker, keyed, type CircuitStore } from '@holdfast/policies';
import { manualClock } from '@holdfast/rehearsal';
import { failureOf, hang, memoryLogger, refusedConnection } from '@holdfast/test-support';

function fleet() {
  const clock = manualClock();
  const rows = new Map();
  let writes = 0;

  /** A request sees the rows as they are when it starts, and answers later. */
  function instance({ maxKeys = 10_000, canList = true, listMs = 20 } = {}) {
    const { logger, lines } = memoryLogger();
    const requests = { read: 0, readAll: 0, write: 0 };
    const trouble: { instead?: () => Promise<never> } = {};
    async function request(kind, takesMs, act) {
      requests[kind]++;
      const answer = await (trouble.instead ?? act)();
      return sleep(takesMs, undefined, clock).then(() => answer);
    }
    const store: CircuitStore = {
      logger,
      read: (name) => request('read', 5, () => rows.get(name)),
      readAll: canList ? () => request('readAll', listMs, () => new Map(rows)) : undefined,
      write: (name, record, expected) =>
        request('write', 5, () => {
          if (rows.get(name)?.version !== expected) return undefined;
          return rows.set(name, { record, version: String(++writes) }).get(name).version;
        }),
    };
    const make = (key) =>
      circuitBreaker({ name: `tenant-${key}`, store, clock, failureThreshold: 1 });
    const tenants = keyed(make, { maxKeys });
    async function callAll(keys: number, from = 0) {
      const calls = Array.from({ length: keys }, (_, key) =>
        tenants
          .get(from + key)
          .execute(() => 'ok')
          .catch(({ name }) => name),
      );
      await clock.advance(100);
      return Promise.all(calls);
    }
    const trip = (key) =>
      Promise.all([
        failureOf(tenants.get(key).execute(() => Promise.reject(refusedConnection()))),
        clock.advance(100),
      ]);
    return { tenants, requests, trouble, lines, callAll, trip };
  }
  return { clock, instance };
}

test('1,000 keys cost one query for each refresh, however their calls are spread, and none once unused', async () => {
  const { clock, instance } = fleet();
  const { callAll, requests } = instance();
  for (let tenth = 0; tenth < 200; tenth++) await callAll(50, (tenth * 50) % 1_000);
  expect(requests).toEqual({ read: 0, readAll: 11, write: 0 });
  await clock.advance(3_600_000);
  expect(requests.readAll).toBeLessThanOrEqual(11 + 30);
  expect(clock.pendingTimers).toBe(0);
});

test('each follows the fleet within a refresh, without being used', async () => {
  const { clock, instance } = fleet();
  const [ours, theirs] = [instance(), instance()];
  await ours.callAll(100);
  const heard = [];
  for (const [key, breaker] of ours.tenants.entries())
    breaker.onStateChange((state) => heard.push([key, state]));
  await theirs.trip(7);
  await clock.advance(2_000);
  expect(heard).toEqual([[7, 'open']]);
  theirs.tenants.get(7).reset();
  await clock.advance(2_100);
  expect(heard).toEqual([
    [7, 'open'],
    [7, 'closed'],
  ]);
});

test("a new instance learns every circuit before that key's first call", async () => {
  const { instance } = fleet();
  await instance().trip(3);
  expect(await instance().callAll(5)).toEqual(['ok', 'ok', 'ok', 'CircuitOpenError', 'ok']);
});

test('a listing that began before its own write does not undo it', async () => {
  const { clock, instance } = fleet();
  const { tenants, callAll, trip } = instance({ listMs: 50 });
  await callAll(10);
  const heard = [];
  tenants.get(0).onStateChange((state) => heard.push(state));
  await trip(0);
  await clock.advance(10_000);
  expect(heard).toEqual(['open']);
});

test('instances that share queries still send one probe between them', async () => {
  const { clock, instance } = fleet();
  const instances = [instance(), instance(), instance()];
  for (const one of instances) await one.callAll(10);
  await instances[0].trip(0);
  await clock.advance(35_000);
  const probe = jest.fn(hang);
  for (const { tenants } of instances)
    tenants
      .get(0)
      .execute(probe)
      .catch(() => {});
  await clock.advance(5_000);
  expect(probe).toHaveBeenCalledTimes(1);
});

test.each([
  ['down', () => Promise.reject(refusedConnection())],
  ['silent', hang],
])(
  'a store that is %s is asked once a refresh and logged once, and new keys do not wait',
  async (_, instead) => {
    const { clock, instance } = fleet();
    const { tenants, callAll, trouble, requests, lines } = instance();
    await callAll(200);
    trouble.instead = instead;
    for (let tenth = 0; tenth < 100; tenth++) await callAll(200);
    expect(requests.read + requests.readAll).toBeLessThanOrEqual(6);
    await expect(tenants.get('new').execute(() => 'ok')).resolves.toBe('ok');

    trouble.instead = undefined;
    await clock.advance(4_000);
    await callAll(200);
    expect(lines.map(({ level }) => level)).toEqual(['warn', 'info']);
  },
);

test('an evicted breaker stops reading, and a store that cannot list is read by name', async () => {
  const { clock, instance } = fleet();
  const { callAll, requests } = instance({ maxKeys: 5, canList: false });
  for (let key = 0; key < 15; key++) await callAll(1, key);
  expect([requests.read, clock.pendingTimers]).toEqual([15, 5]);
  await clock.advance(2_000);
  expect(requests).toEqual({ read: 15 + 5, readAll: 0, write: 0 });
});

test('a breaker that is evicted while it reads sets no timer afterwards', async () => {
  const { clock, instance } = fleet();
  const { tenants } = instance({ maxKeys: 1 });
  void tenants.get('a').state;
  tenants.get('b');
  await clock.advance(100);
  expect(clock.pendingTimers).toBe(0);
});
