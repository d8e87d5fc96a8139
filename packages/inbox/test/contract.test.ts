// What every inbox must do, whatever its store.
import {
  classify,
  createClassifier,
  OutcomeUnknownError,
  PermanentError,
  TransientError,
} from '@holdfast/classification';
import { systemClock } from '@holdfast/core';
import { createInbox, StepResultError, type InboxStore } from '@holdfast/inbox';
import { stepsIdOf } from '@holdfast/recovery';
import { manualClock } from '@holdfast/rehearsal';
import {
  deferred,
  eventually,
  failureOf,
  fc,
  hang,
  lostConnection,
  memoryLogger,
  refusedConnection,
  startAzurite,
  untilAborted,
  type Azurite,
} from '@holdfast/test-support';

import { memoryStore } from '../src/memory';
import { tableStore } from '../src/table/table-inbox';

const LEASE_MS = 60_000;
const DAY_MS = 86_400_000;

let azurite: Azurite;
let tables = 0;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite.close());

const verdictOn = async (call: Promise<unknown>) => classify(await failureOf(call));
const BLOCKED = { kind: 'blocked', mayHaveSucceeded: false };
const IN_DOUBT = { kind: 'permanent', reason: 'OutcomeUnknown' };
const failWith = (error: unknown) => () => Promise.reject(error);

describe.each<[string, () => InboxStore]>([
  ['memory', memoryStore],
  ['Table Storage', () => tableStore(azurite.connectionString, `inbox${++tables}`, systemClock)],
])('%s', (_, newStore) => {
  /** One process. Each has a clock of its own, so one that is not advanced is as good as frozen. */
  function instanceOn(store: InboxStore, options = {}) {
    const clock = manualClock();
    const { logger, lines } = memoryLogger();
    const link = { write: store.write, writes: 0, unanswered: 0 };
    const counted = <Result>(request: Promise<Result>) => {
      link.unanswered++;
      return request.finally(() => link.unanswered--);
    };
    const inbox = createInbox({
      store: {
        ...store,
        read: (id) => counted(store.read(id)),
        write: (record, version) => (link.writes++, counted(link.write(record, version))),
      },
      clock,
      logger,
      ...options,
    });
    /** Lets time pass, but none while the store is answering. */
    async function pass(ms: number) {
      for (let passed = 0; passed < ms; passed += 1_000) {
        await clock.advance(1_000);
        if (link.unanswered > 0) await eventually(() => expect(link.unanswered).toBe(0));
      }
    }
    /** Starts a step, and resolves once its work is running. */
    async function start(key: string, onceOptions = {}) {
      const [started, work] = [deferred<{ signal: AbortSignal }>(), deferred()];
      const result = inbox.once(key, (step) => (started.resolve(step), work.promise), onceOptions);
      return { result, work, signal: (await started.promise).signal };
    }
    const stateOf = async (key: string) => (await inbox.steps({ idempotencyKey: key }))[0]?.state;
    return { inbox, clock, link, lines, pass, start, stateOf };
  }

  function pair(options = {}) {
    const store = newStore();
    return { store, a: instanceOn(store, options), b: instanceOn(store, options) };
  }

  test('a finished step gives its result to every instance, and is not run again', async () => {
    const { a, b } = pair();
    const work = jest.fn(() => ({ id: 'ch_1', at: new Date(0) }));
    const stored = { id: 'ch_1', at: '1970-01-01T00:00:00.000Z' };
    expect(await a.inbox.once('charge', work)).toEqual(stored);
    expect(await b.inbox.once('charge', work)).toEqual(stored);
    expect(work).toHaveBeenCalledTimes(1);
    expect(await b.inbox.once('another', () => undefined)).toBeUndefined();
    expect(await a.inbox.once('another', () => 1)).toBeUndefined();
    expect(a.clock.pendingTimers).toBe(0);
  });

  test('any key and any JSON come back as they were', async () => {
    const { a, b } = pair();
    const keys = fc.string({ unit: 'binary', minLength: 1 }).filter((key) => key.trim() !== '');
    const cases = fc.sample(fc.tuple(keys, fc.jsonValue({ stringUnit: 'binary' })), {
      numRuns: 80,
      seed: 1,
    });
    cases.push(["it's/#?\0$&", '\ud800 \r\n--batch $& $`'], ['long', '€'.repeat(31_998)]);
    const runAll = ({ inbox }, work) =>
      Promise.all(cases.map(([key, value], index) => inbox.once(key + index, () => work(value))));
    const expected = cases.map(([, value]) => JSON.parse(JSON.stringify(value)));
    expect(await runAll(a, (value) => value)).toEqual(expected);
    expect(await runAll(b, () => 'ran again')).toEqual(expected);
  });

  test('of many that race for a step, one runs it', async () => {
    const { a, b } = pair();
    const runs: number[] = [];
    const race = Array.from({ length: 240 }, (_, index) =>
      (index % 2 ? a : b).inbox
        .once(`order ${index >> 2}`, () => runs.push(index >> 2))
        .catch((error) => expect(error).toMatchObject({ reason: 'running' })),
    );
    await Promise.all(race);
    expect(runs.toSorted((x, y) => x - y)).toEqual(Array.from({ length: 60 }, (_, index) => index));
  });

  test('a step that is running elsewhere blocks, for as long as its lease is renewed', async () => {
    const { a, b } = pair();
    const step = await a.start('charge');
    await Promise.all([a.pass(2 * LEASE_MS), b.pass(2 * LEASE_MS)]);
    expect(await verdictOn(b.inbox.once('charge', hang, { idempotent: true }))).toMatchObject(
      BLOCKED,
    );
    expect(step.signal.aborted).toBe(false);
    step.work.resolve('paid');
    await step.result;
    expect(await b.inbox.once('charge', hang)).toBe('paid');
  });

  const response = (status: number) => new Response('', { status });

  test.each([
    ['no connection', failWith(refusedConnection())],
    ['a declined card', failWith(new PermanentError('Declined.'))],
    ['a resolved 429', async () => response(429)],
    ['its own word', failWith(new TransientError('Busy.', { mayHaveSucceeded: false }))],
  ])('a step that had no effect is released: %s', async (_, work) => {
    const { a, b } = pair();
    expect(await failureOf(a.inbox.once('charge', work))).not.toBeInstanceOf(OutcomeUnknownError);
    expect(await b.inbox.once('charge', () => 'paid')).toBe('paid');
  });

  test("a user's rule can vouch that a step had no effect", async () => {
    const { a } = pair();
    const error = Object.assign(new Error('Declined.'), { code: 'card_declined' });
    const rules = [({ code }) => code === 'card_declined' && ('permanent' as const)];
    const options = { classify: createClassifier({ rules }) };
    await expect(a.inbox.once('charge', failWith(error), options)).rejects.toBe(error);
    expect(await a.stateOf('charge')).toBeUndefined();
  });

  test.each([
    ['a lost connection', failWith(lostConnection())],
    ['a resolved 503', async () => response(503)],
    ['a TypeError over the answer', failWith(new TypeError('answer.id is undefined'))],
    ['an error that nobody knows', failWith(new Error('What?'))],
    [
      'a PermanentError around a lost connection',
      failWith(new PermanentError('Failed.', { cause: lostConnection() })),
    ],
    ["a policy's unknown outcome", failWith(new OutcomeUnknownError())],
  ])('a step that may have taken effect is in doubt, now and later: %s', async (_, work) => {
    const { a, b } = pair();
    expect(await verdictOn(a.inbox.once('charge', work))).toMatchObject(IN_DOUBT);
    expect(await verdictOn(b.inbox.once('charge', hang))).toMatchObject(IN_DOUBT);
    expect(await b.stateOf('charge')).toBe('in-doubt');
    expect(await b.inbox.once('charge', () => 'again', { idempotent: true })).toBe('again');
  });

  test('an idempotent step rethrows its own failure, and runs again', async () => {
    const { a } = pair();
    const error = lostConnection();
    await expect(a.inbox.once('mail', failWith(error), { idempotent: true })).rejects.toBe(error);
    expect(await a.inbox.once('mail', () => 'sent', { idempotent: true })).toBe('sent');
  });

  test('a step that is cut short is in doubt, whatever it then throws', async () => {
    const { a } = pair();
    const controller = new AbortController();
    const step = await a.start('charge', { signal: controller.signal });
    controller.abort();
    expect(step.signal.aborted).toBe(true);
    step.work.reject(refusedConnection());
    expect(await verdictOn(step.result)).toMatchObject(IN_DOUBT);
  });

  test('an abort during the claim leaves the step free', async () => {
    const { a } = pair();
    const controller = new AbortController();
    const result = a.inbox.once('charge', hang, { signal: controller.signal });
    controller.abort();
    await expect(result).rejects.toBe(controller.signal.reason);
    expect(await a.inbox.once('charge', () => 'paid')).toBe('paid');
  });

  test("a silent holder's step is in doubt, until it does report", async () => {
    const { a, b } = pair();
    const step = await a.start('charge');
    await b.clock.advance(LEASE_MS + 1);
    expect(await verdictOn(b.inbox.once('charge', hang))).toMatchObject(IN_DOUBT);
    step.work.resolve('paid');
    await step.result;
    expect(await b.inbox.once('charge', hang)).toBe('paid');
  });

  test.each(['resolve', 'reject'] as const)(
    'a stale holder is aborted, and changes nothing if it should %s',
    async (end) => {
      const { a, b } = pair();
      const stale = await a.start('mail');
      await b.clock.advance(LEASE_MS + 1);
      const current = await b.start('mail', { idempotent: true });
      await a.pass(LEASE_MS / 3);
      expect(stale.signal.aborted).toBe(true);
      stale.work[end](refusedConnection());
      await stale.result.catch(() => {});
      expect(await b.stateOf('mail')).toBe('running');
      current.work.resolve('current');
      await current.result;
      expect(await a.inbox.once('mail', hang)).toBe('current');
    },
  );

  test('a stale holder that has not yet noticed cannot release the step', async () => {
    const { a, b } = pair();
    const stale = await a.start('mail');
    await b.clock.advance(LEASE_MS + 1);
    await b.inbox.once('mail', () => 'current', { idempotent: true });
    stale.work.reject(refusedConnection());
    await failureOf(stale.result);
    expect(await a.inbox.once('mail', hang)).toBe('current');
  });

  test('a holder that cannot renew is aborted when its lease ends, and no sooner', async () => {
    const { a } = pair();
    const step = await a.start('charge');
    a.link.write = failWith(refusedConnection());
    await a.pass(LEASE_MS - 1_000);
    expect(step.signal.aborted).toBe(false);
    await a.pass(1_000);
    expect(step.signal.aborted).toBe(true);
  });

  test.each([1, 2])("a lost answer to write %i is not taken for a rival's claim", async (lost) => {
    const { store, a, b } = pair();
    a.link.write = async (record, version) => {
      const written = await store.write(record, version);
      if (lost === 1 ? a.link.writes === 1 : record.state === 'finished' && a.link.writes === 2)
        throw lostConnection();
      return written;
    };
    const work = jest.fn(() => 'paid');
    expect(await a.inbox.once('charge', work)).toBe('paid');
    expect(await b.inbox.once('charge', work)).toBe('paid');
    expect(work).toHaveBeenCalledTimes(1);
  });

  test('a store that cannot be reached blocks the step, and is logged', async () => {
    const { store, a } = pair();
    a.link.write = failWith(refusedConnection());
    const error = await failureOf(a.inbox.once('charge', hang));
    expect(error).toMatchObject({ name: 'StepBlockedError', reason: 'unreachable' });
    expect(classify(error)).toMatchObject(BLOCKED);
    expect(a.lines).toMatchObject([{ level: 'error', msg: 'The inbox cannot be used' }]);
    a.link.write = store.write;
    expect(await a.inbox.once('charge', () => 'paid')).toBe('paid');
  });

  test.each(['before', 'after'])(
    'a claim that was given up, and arrives %s the store is back, leaves no doubt',
    async (when) => {
      const { store, a, b } = pair();
      const delayed: (() => Promise<unknown>)[] = [];
      a.link.write = async (record, version) => {
        if (record.state === 'running') delayed.push(() => store.write(record, version));
        throw lostConnection();
      };
      expect(await verdictOn(a.inbox.once('charge', hang))).toMatchObject(BLOCKED);
      if (when === 'before') await delayed[0]();
      a.link.write = store.write;
      await a.pass(3_000);
      if (when === 'after') await delayed[0]();
      await b.clock.advance(2 * LEASE_MS);
      expect(await b.inbox.once('charge', () => 'paid')).toBe('paid');
    },
  );

  test('a result stands while the store is down, and is recorded when it is back', async () => {
    const { store, a, b } = pair();
    const step = await a.start('charge');
    a.link.write = failWith(refusedConnection());
    step.work.resolve('paid');
    await a.pass(2 * LEASE_MS);
    expect(await step.result).toBe('paid');

    a.link.write = store.write;
    expect(await verdictOn(a.inbox.once('charge', hang))).toMatchObject(BLOCKED);
    await a.pass(6_000);
    await b.clock.advance(2 * LEASE_MS);
    expect(await b.inbox.once('charge', hang)).toBe('paid');
  });

  const circular: Record<string, unknown> = {};
  circular.self = circular;

  test.each([
    ['x'.repeat(32_000), 'its JSON has 32002 characters, and the limit is 32000'],
    [circular, 'refers to itself'],
    [{ cents: 10n }, 'holds a bigint'],
    [{ cents: NaN }, 'holds NaN'],
    [[new Map()], 'holds an instance of Map'],
    [response(200), 'holds an instance of Response'],
  ])(
    'a result that cannot be stored is a clear error, and no second run (%#)',
    async (value, problem) => {
      const { a, b } = pair();
      const work = jest.fn(() => value);
      for (const { inbox } of [a, b]) {
        const error = await failureOf(inbox.once('charge', work, { idempotent: true }));
        expect(error).toBeInstanceOf(StepResultError);
        expect((error as Error).message).toContain(problem);
      }
      expect(work).toHaveBeenCalledTimes(1);
    },
  );

  test("an operator's permission covers the doubt that came before it, and no later one", async () => {
    const { a } = pair();
    const work = jest.fn(failWith(lostConnection()));
    const run = (rerunUpTo?: number) =>
      verdictOn(
        a.inbox.run({ stepsId: stepsIdOf('orders', '1'), name: 'charge', rerunUpTo }, work),
      );
    const failedAt = a.clock.now();
    await run();
    await run(failedAt - 1);
    expect(work).toHaveBeenCalledTimes(1);
    // From a clock that is ahead.
    for (let copies = 0; copies < 3; copies++) await run(failedAt + DAY_MS);
    expect(work).toHaveBeenCalledTimes(2);
    expect(await run(failedAt + DAY_MS + 1)).toMatchObject(IN_DOUBT);
    expect(work).toHaveBeenCalledTimes(3);
  });

  test('markFinished settles a doubt, and nothing else', async () => {
    const { a } = pair();
    await failureOf(a.inbox.once('charge', failWith(lostConnection())));
    const [{ id, problem }] = await a.inbox.steps({ idempotencyKey: 'charge' });
    expect(problem).toContain('ECONNRESET');
    await expect(a.inbox.markFinished(id, 1n)).rejects.toThrow('holds a bigint');
    await a.inbox.markFinished(id, { id: 'ch_1' });
    expect(await a.inbox.once('charge', hang)).toEqual({ id: 'ch_1' });
    await expect(a.inbox.markFinished(id, 2)).rejects.toThrow('it is finished');
    await expect(a.inbox.markFinished('charge')).rejects.toThrow("id must be a step's id");
  });

  test('a sweep removes what has expired, and never a step that a person must look into', async () => {
    const { store, a, b } = pair({ keepMs: DAY_MS });
    await a.inbox.once('old', () => 1);
    await failureOf(a.inbox.once('released', failWith(refusedConnection())));
    await failureOf(a.inbox.once('doubt', failWith(lostConnection())));
    await failureOf(a.inbox.once('lost', () => 1n));
    await a.start('died');
    await b.clock.advance(DAY_MS + 1);
    await b.inbox.once('new', () => 1);
    await b.inbox.sweep();

    const states = await Promise.all(['old', 'doubt', 'lost', 'died', 'new'].map(b.stateOf));
    expect(states).toEqual([undefined, 'in-doubt', 'result-lost', 'in-doubt', 'finished']);
    expect(await store.list(stepsIdOf('', 'released'))).toEqual([]);
  });

  test('an inbox in use sweeps by itself', async () => {
    const { a } = pair({ keepMs: DAY_MS });
    await a.inbox.once('old', () => 1);
    await a.clock.advance(DAY_MS + 1);
    await a.inbox.once('new', () => 1);
    await eventually(async () => expect(await a.stateOf('old')).toBeUndefined());
  });

  test('work that hangs after an abort does not hold its step for ever', async () => {
    const { a } = pair();
    const controller = new AbortController();
    await a.start('charge', { signal: controller.signal });
    controller.abort();
    await a.pass(LEASE_MS + 1_000);
    expect(await a.stateOf('charge')).toBe('in-doubt');
  });
});

test('a store that never answers blocks the step', async () => {
  const clock = manualClock();
  const { logger } = memoryLogger();
  const inbox = createInbox({ store: { read: hang, write: hang, list: hang }, clock, logger });
  const verdict = verdictOn(inbox.once('charge', untilAborted));
  await clock.advance(20_000);
  expect(await verdict).toMatchObject(BLOCKED);
});

test('bad input is refused by name', async () => {
  const inbox = createInbox({ store: memoryStore() });
  await expect(inbox.once('', hang)).rejects.toThrow('key must be a non-empty string');
  await expect(inbox.once('a', 'charge' as never)).rejects.toThrow('work must be a function');
  await expect(inbox.once('a', hang() as never)).rejects.toThrow('may have taken effect');
  await expect(inbox.once('a', hang, { idempotant: true } as never)).rejects.toThrow('idempotant');
  expect(() => createInbox({ store: {} as never })).toThrow('store must be an InboxStore');
  expect(() => createInbox({ store: memoryStore(), leaseMs: 1 })).toThrow('leaseMs must be');
});

test.each(['answers', 'never answers'])(
  'a store that falls behind is sent no more, and is used again if it %s',
  async (fate) => {
    const [clock, store, caughtUp] = [manualClock(), memoryStore(), deferred()];
    let isSlow = true;
    const write = jest.fn((record, version) =>
      isSlow
        ? caughtUp.promise.then(() => store.write(record, version))
        : store.write(record, version),
    );
    const inbox = createInbox({ store: { ...store, write }, clock, logger: memoryLogger().logger });
    const work = jest.fn(() => 'paid');
    const first = Array.from({ length: 150 }, (_, order) =>
      verdictOn(inbox.once(`${order}`, work)),
    );
    await clock.advance(30_000);
    expect(await Promise.all(first)).toMatchObject(first.map(() => BLOCKED));
    expect(await verdictOn(inbox.once('later', work))).toMatchObject(BLOCKED);
    expect(write.mock.calls.length).toBeLessThan(300);
    expect(work).not.toHaveBeenCalled();

    isSlow = false;
    if (fate === 'answers') caughtUp.resolve();
    await clock.advance(fate === 'answers' ? 10_000 : 60_000);
    expect([await inbox.once('0', work), await inbox.once('later', work)]).toEqual([
      'paid',
      'paid',
    ]);
  },
);
