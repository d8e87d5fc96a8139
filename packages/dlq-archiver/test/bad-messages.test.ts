import { memoryArchive } from '@holdfast/dlq-archiver';
import { circuitBreaker, PermanentError } from '@holdfast/policies';
import { answerError, eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';
import { skippingClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const consumed = () =>
  eventually(() => expect(fixture.broker.counts('orders')).toMatchObject({ active: 0, locked: 0 }));

async function inMemory(messages) {
  fixture.archive = memoryArchive();
  await fixture.archived(messages);
}

/** A worker for which some messages are bad. Gives the numbers that it has been handed. */
async function workWith(isBad, error = () => new PermanentError('bad order'), options = {}) {
  const seen = [];
  await fixture.work(({ n }) => {
    seen.push(n);
    if (isBad(n)) throw error();
  }, options);
  return seen;
}

const pacedReplay = (options = {}) =>
  fixture.replay({ ratePerSecond: 200, clock: skippingClock(consumed), ...options });

const notFound = () => Object.assign(new Error('Not found'), { status: 404 });

describe('2% of truly bad messages take one run', () => {
  test.each([
    ['spread evenly, one of them in the canary', 1_500, (n) => n % 50 === 3, undefined],
    ['first', 600, (n) => n < 12, undefined],
    ['first, and parked for looking like an outage', 600, (n) => n < 12, notFound],
    ['together in the middle', 600, (n) => n >= 200 && n < 212, () => new Error('odd')],
  ])('%s', async (_where, count, isBad, error) => {
    await inMemory(numbered(count));
    const seen = await workWith(isBad, error);

    const { stopped, ...totals } = await pacedReplay();

    expect(stopped).toBeUndefined();
    expect(totals).toMatchObject({ matched: count, sent: count, pending: 0, claimed: 0 });
    await consumed();
    const good = seen.filter((n) => !isBad(n));
    expect([good.length, new Set(good).size]).toEqual(Array(2).fill(count - count / 50));
  });
});

test('a broken consumer costs two canaries, however many records there are', async () => {
  await inMemory(numbered(600));
  await workWith(() => true);

  expect(await pacedReplay()).toMatchObject({
    matched: 600,
    sent: 20,
    pending: 580,
    stopped: { reason: 'canary-failed' },
  });
});

test('a share of bad messages stops it only if that is more than is allowed', async () => {
  await inMemory(numbered(600));
  await workWith((n) => n > 20 && n % 4 === 0);

  // Slowly, so that the looks for failures keep up with the clock's skips.
  const first = await pacedReplay({ ratePerSecond: 40 });
  expect(first).toMatchObject({ matched: 600, stopped: { reason: 'failures' } });
  expect(first.sent).toBeLessThan(450);

  const second = await pacedReplay({ maxFailureShare: 0.5 });
  expect(second).toMatchObject({ sent: first.pending, pending: 0 });
});

test('maxFailures is a limit whatever the share', async () => {
  await inMemory(numbered(600));
  await workWith((n) => n % 50 === 20);

  expect(await pacedReplay({ maxFailures: 3, ratePerSecond: 40 })).toMatchObject({
    stopped: { reason: 'failures' },
  });
});

test.each([
  ['goes on past a few bad messages', (n) => n < 3, 100],
  ['stops for a broken consumer', () => true, 20],
])("a second canary keeps a session's order, and %s", async (_what, isBad, sent) => {
  await inMemory(numbered(100, () => ({ sessionId: 's' })));
  const seen = await workWith(isBad, undefined, { concurrency: 1 });

  expect(await pacedReplay()).toMatchObject({ sent });

  await consumed();
  expect(seen).toEqual([...Array(sent).keys()]);
});

test.each([
  [1, () => true, 'canary-failed'],
  [10, () => true, 'canary-failed'],
  [10, (n) => n === 9, 'canary-failed'],
  [10, () => false, undefined],
])('a replay of %i records waits for its verdict', async (count, isBad, reason) => {
  await inMemory(numbered(count));
  await workWith(isBad, () => new Error('down'));

  const { sent, stopped } = await fixture.replay();

  expect([sent, stopped?.reason]).toEqual([count, reason]);
});

describe('when a probe is due and the API is well', () => {
  /** The first call is the probe, and the circuit turns the others away while it is out. */
  async function workBehindOpenCircuit(parkMs) {
    const breaker = circuitBreaker({ name: 'payments', failureThreshold: 1, openMs: 1 });
    await breaker.execute(() => Promise.reject(new Error('down'))).catch(() => {});
    const done = [];
    const probeIsOver = () =>
      eventually(() => expect(fixture.broker.counts('orders').scheduled).toBeGreaterThan(3));
    await fixture.work(
      ({ n }) =>
        breaker.execute(async () => {
          if (done.length === 0) await probeIsOver();
          done.push(n);
        }),
      { retry: { minParkMs: parkMs, maxParkMs: parkMs } },
    );
    return done;
  }

  test.each([8, 40])('the parked canaries of %i records are waited for', async (count) => {
    await inMemory(numbered(count));
    const done = await workBehindOpenCircuit(1_500);
    let mostParked = 0;

    const result = await fixture.replay({
      onProgress: ({ parked }) => (mostParked = Math.max(mostParked, parked)),
    });

    expect([result.sent, result.stopped]).toEqual([count, undefined]);
    expect(mostParked).toBeGreaterThan(3);
    await eventually(() => expect(done).toHaveLength(count));
  });

  test('those parked for longer than the canary may take are replaced', async () => {
    await inMemory(numbered(40));
    await workBehindOpenCircuit(360_000);

    const result = await fixture.replay();

    expect([result.sent, result.stopped]).toEqual([40, undefined]);
  });
});

test('in a partitioned queue, a canary that fails behind a backlog of retries is found', async () => {
  fixture.archive = memoryArchive();
  fixture.broker.createQueue('split', { partitioned: true });
  await fixture.archived(numbered(40));
  const scheduledEnqueueTimeUtc = new Date(Date.now() + 3_600_000);
  const backlog = numbered(32, (n) => ({ scheduledEnqueueTimeUtc, partitionKey: `p${n}` }));
  for (const message of backlog) await fixture.send([message], 'split');
  await workWith(() => true, undefined, { queueName: 'split' });

  expect(await fixture.replay({ target: 'split' })).toMatchObject({
    sent: 10,
    stopped: { reason: 'canary-failed' },
  });
});

test.each([
  ['15% of its requests', false],
  ['to answer each transaction that it has made', true],
])(
  'a table that fails %s is waited for',
  async (_when, passes) => {
    await fixture.archived(numbered(250));
    const seen = await workWith(() => false);
    // Each fault lasts for three tries of one request, which is all that the SDK makes.
    const faults = new Map();
    let requests = 0;
    fixture.proxy.intercept = async ({ url, entities, pass }, response) => {
      const key = `${url} ${JSON.stringify(entities[0])}`;
      if (!faults.has(key)) faults.set(key, (passes ? entities[1] : requests++ % 7 === 0) ? 3 : 0);
      if (faults.get(key) === 0) return false;
      faults.set(key, faults.get(key) - 1);
      if (passes) (await pass()).resume();
      response.setHeader('retry-after-ms', '1');
      return answerError(response, 503, 'ServerBusy');
    };

    const { stopped, ...totals } = await fixture.replay({ clock: skippingClock() });

    fixture.proxy.comeBack();
    expect(stopped).toBeUndefined();
    expect(totals).toMatchObject({ matched: 250, sent: 250 });
    expect(await fixture.entries({ status: 'replayed' })).toHaveLength(250);
    await eventually(() => expect(seen).toHaveLength(250));
    // A transaction that went through is not repeated, row by row, for another's failure.
    if (!passes) expect(requests).toBeLessThan(250);
  },
  60_000,
);
