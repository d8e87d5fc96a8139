import { sleep, telemetry } from '@holdfast/core';
import { memoryInbox } from '@holdfast/inbox';
import { rateLimit, retry } from '@holdfast/policies';
import { Processor } from '@holdfast/recovery';
import { VirtualClock } from '@holdfast/rehearsal';
import { memoryLogger } from '@holdfast/test-support';

import { receivedOf } from './fake-transport';

// The virtual clock gives the real event loop no turn.
jest.mock('../src/handler/event-loop', () => ({ isTurnOverlong: () => false }));

/** A worker on a virtual clock. It takes a message whenever a slot is free, and copies join the queue's end. */
function workerFor({ concurrency = 16, ...options }) {
  const clock = new VirtualClock();
  const runtime = { clock, random: () => 0.5 };
  const { logger, lines } = memoryLogger();
  const made = { clock, callApi: () => sleep(50, undefined, clock) };
  const processor = new Processor('test', { logger, ...options.app(made) }, runtime);
  const queue = [];
  const done = [];
  const outcomes = [];
  let running = 0;

  async function handle({ body, history }) {
    running++;
    const received = receivedOf(JSON.stringify(body), { history, messageId: `${body}` }, runtime);
    const outcome = await processor.process(received);
    running--;
    outcomes.push(outcome);
    if (outcome.action === 'complete') done.push({ body, ...history, at: clock.monotonic() });
    if (outcome.next) clock.setTimer(() => send(body, outcome.next), outcome.delayMs);
    fill();
  }
  function fill() {
    while (running < concurrency && queue.length > 0) void handle(queue.shift());
  }
  function send(body, history = { attempt: 1 }) {
    queue.push({ body, history });
    fill();
  }
  const copies = () => outcomes.filter(({ action }) => action !== 'complete').length;
  return { clock, processor, queue, done, outcomes, lines, send, copies };
}

test.each([
  // limit, perMs, maxWaitMs, concurrency, calls a message, most copies a message, most of the ideal time
  [20, 1_000, 5_000, 16, 1, 0, 1],
  [20, 1_000, 0, 16, 1, 0, 1],
  [5, 1_000, 5_000, 100, 1, 0, 1],
  [20, 1_000, 5_000, 200, 2, 0, 1.02],
  [100, 30_000, 5_000, 16, 1, 0, 1],
  [1, 10_000, 5_000, 16, 1, 1, 1],
  [100, 3_600_000, 5_000, 16, 1, 1, 1.02],
  // A second call that cannot wait out the window wastes the first.
  [20, 1_000, 0, 100, 2, 0, 1.3],
  [100, 60_000, 5_000, 16, 2, 0.2, 1.15],
])(
  'a backlog drains at %i in %i ms, waiting %i ms, with %i slots and %i calls each',
  async (limit, perMs, maxWaitMs, concurrency, callsEach, mostCopies, mostTime) => {
    const MESSAGES = 400;
    const outages = [];
    const subscription = telemetry.on((event) => event.type === 'outage' && outages.push(event));
    const worker = workerFor({
      concurrency,
      app({ clock, callApi }) {
        const limiter = rateLimit({ limit, perMs, maxWaitMs, clock });
        async function handler() {
          for (let call = 0; call < callsEach; call++) await limiter.execute(callApi);
        }
        return { handler, retry: { maxAttempts: 1 } };
      },
    });
    for (let body = 0; body < MESSAGES; body++) worker.send(body);
    const idealMs = (MESSAGES * callsEach * perMs) / limit;
    await worker.clock.advance(idealMs * 2);
    subscription.dispose();

    expect(worker.done).toHaveLength(MESSAGES);
    expect(worker.done.at(-1).at).toBeLessThan(idealMs * mostTime);
    expect(worker.copies()).toBeLessThanOrEqual(MESSAGES * mostCopies);
    expect([outages, worker.done.filter(({ attempt }) => attempt > 1)]).toEqual([[], []]);
  },
);

test.each([
  [60_000, 2, 1],
  [60_000, 2, 40],
  [60_000, 3, 40],
  [3_600_000, 2, 1],
  [3_600_000, 2, 20],
])(
  'where ten permits in %i ms come free one by one, %i calls each do not stop %i messages',
  async (perMs, callsEach, messages) => {
    let limiter;
    const worker = workerFor({
      app({ clock, callApi }) {
        limiter = rateLimit({ limit: 10, perMs, clock });
        async function handler() {
          for (let call = 0; call < callsEach; call++) await limiter.execute(callApi);
        }
        return { handler };
      },
    });
    for (let call = 0; call < 10; call++) {
      await limiter.execute(() => {});
      await worker.clock.advance(perMs / 10);
    }
    for (let body = 0; body < messages; body++) worker.send(body);
    await worker.clock.advance(perMs + messages * callsEach * (perMs / 10) * 2);
    expect(worker.done).toHaveLength(messages);
  },
);

test('a backlog that takes most of maxAgeMs is copied once, and none of it is given up', async () => {
  const worker = workerFor({
    app({ clock, callApi }) {
      const limiter = rateLimit({ limit: 10, perMs: 3_600_000, clock });
      return { handler: () => limiter.execute(callApi) };
    },
  });
  for (let body = 0; body < 200; body++) worker.send(body);
  await worker.clock.advance(24 * 3_600_000);
  expect([worker.done.length, worker.copies()]).toEqual([200, 190]);
});

test("a tenant whose quota is used up does not hold back the others' messages", async () => {
  const worker = workerFor({
    app({ clock, callApi }) {
      const limiters = [1, 1_000].map((limit) => rateLimit({ limit, perMs: 10_000, clock }));
      return { handler: (body) => limiters[body % 2].execute(callApi) };
    },
  });
  for (let body = 0; body < 400; body++) worker.send(body);
  await worker.clock.advance(5_000);
  expect(worker.done.filter(({ body }) => body % 2 === 1)).toHaveLength(200);
  await worker.clock.advance(2_200_000);
  expect(worker.done).toHaveLength(400);
  expect(worker.copies()).toBeLessThan(300);
});

test('a refused step of once has had no effect, and runs when there is room', async () => {
  const charge = jest.fn();
  const worker = workerFor({
    app({ clock }) {
      const limiter = rateLimit({ limit: 1, perMs: 1_000, maxWaitMs: 0, clock });
      const handler = (body, { once }) => once('charge', () => limiter.execute(() => charge(body)));
      return { handler, inbox: memoryInbox({ clock }) };
    },
  });
  for (const body of [1, 2, 3]) worker.send(body);
  await worker.clock.advance(3_000);
  expect(charge.mock.calls).toEqual([[1], [2], [3]]);
  expect([worker.done.length, worker.copies()]).toEqual([3, 0]);
  expect(worker.outcomes.map(({ durationMs }) => durationMs)).toEqual([0, 0, 0]);
});

test('a handler that is refused after a call that must not be repeated does not run again', async () => {
  const charge = jest.fn();
  const payments = retry({ idempotent: false });
  const worker = workerFor({
    app({ clock }) {
      const limiter = rateLimit({ limit: 1, perMs: 1_000, maxWaitMs: 0, clock });
      async function handler(body) {
        if (body === 'limited first') await limiter.execute(() => {});
        await payments.execute(() => charge(body));
        if (body !== 'limited first') await limiter.execute(() => {});
      }
      return { handler };
    },
  });
  for (const body of ['admitted', 'refused', 'limited first']) {
    worker.send(body);
    await worker.clock.advance(1);
  }
  await worker.clock.advance(5_000);
  expect(charge.mock.calls.flat()).toEqual(['admitted', 'refused', 'limited first']);
  expect(worker.outcomes).toMatchObject([
    { action: 'complete' },
    { action: 'dead-letter', reason: 'OutcomeUnknown' },
    { action: 'complete' },
  ]);
  expect(worker.outcomes[1].error.message).toContain('a step of once');
});

test('a stop parks the messages that wait for room', async () => {
  const worker = workerFor({
    app({ clock }) {
      const limiter = rateLimit({ limit: 1, perMs: 20_000, clock });
      return { handler: () => limiter.execute(() => {}) };
    },
  });
  for (const body of [1, 2, 3]) worker.send(body);
  await worker.clock.advance(1_000);
  worker.processor.close();
  await worker.clock.advance(0);
  const parked = { action: 'park', failureKind: 'rate-limited', next: { attempt: 1 } };
  expect(worker.outcomes).toMatchObject([{ action: 'complete' }, parked, parked]);
  expect(worker.outcomes[2].delayMs - worker.outcomes[1].delayMs).toBe(20_000);
});

test('a message whose lock is lost while it waits is not copied', async () => {
  const runtime = { clock: new VirtualClock(), random: () => 0.5 };
  const limiter = rateLimit({ limit: 1, perMs: 20_000, clock: runtime.clock });
  const handler = () => limiter.execute(() => {});
  await handler();
  const received = receivedOf('1', {}, runtime);
  const processor = new Processor('test', { handler, logger: memoryLogger().logger }, runtime);
  const outcome = processor.process(received);
  await runtime.clock.advance(1_000);
  received.lease.end('lock-lost');
  expect((await outcome).action).toBe('release');
});
