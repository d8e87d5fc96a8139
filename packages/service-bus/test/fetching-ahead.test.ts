import { ServiceBusClient } from '@azure/service-bus';
import { startWorker } from '@holdfast/service-bus';
import { memoryLogger } from '@holdfast/test-support';
import { startLocalBroker, startVirtualTime } from '@holdfast/testing';

const queueName = 'orders';
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let time, broker, logs, workers;

beforeEach(async () => {
  time = startVirtualTime();
  broker = await startLocalBroker();
  logs = memoryLogger();
  workers = [];
});

afterEach(async () => {
  await Promise.all(workers.map((worker) => worker.stop()));
  await broker.close();
  time.stop();
});

async function start(options) {
  const connection = broker.connectionString;
  const worker = await startWorker({
    connection,
    queueName,
    logger: logs.logger,
    stopGraceMs: 0,
    ...options,
  });
  workers.push(worker);
  return worker;
}

function send(count, fields = (_number) => ({})) {
  const messages = Array.from({ length: count }, (_, body) => ({ body, ...fields(body) }));
  broker.send(queueName, messages);
}

const locked = () => broker.counts(queueName).locked;

test('when handlers slow down, what one worker fetched ahead goes to the others', async () => {
  broker.createQueue(queueName);
  send(1_600);
  const attempts = new Map();
  let lastEndAt;
  async function handler(number, { attempt }) {
    if (number >= 1_000) await sleep(10_000);
    attempts.set(number, [...(attempts.get(number) ?? []), attempt]);
    lastEndAt = Date.now();
  }
  await start({ handler });
  await time.advance(500);
  expect(locked()).toBeGreaterThan(300);

  const startedAt = Date.now();
  for (let count = 0; count < 8; count++) await start({ handler });
  await time.advance(400_000);
  // 144 handlers need five rounds for 600 messages.
  expect(lastEndAt - startedAt).toBeLessThan(55_000);
  expect([...attempts.values()]).toEqual(Array(1_600).fill([1]));
  expect(logs.lines).toEqual([]);
});

test('a worker that has emptied the queue takes its credit back, so the next burst is shared', async () => {
  broker.createQueue(queueName);
  send(2_000);
  let isQuick = true;
  const handler = () => (isQuick ? undefined : sleep(10_000));
  await start({ handler });
  await time.advance(5_000);
  expect(broker.stats().completed).toBe(2_000);

  isQuick = false;
  send(200);
  await time.advance(1_000);
  expect(broker.counts(queueName)).toMatchObject({ locked: 16, active: 184 });
});

test('messages are handled as they arrive, without a wait for a batch to fill', async () => {
  broker.createQueue(queueName);
  send(1_001);
  const times = [];
  await start({ handler: () => void times.push(Date.now()) });
  await time.advance(1_000);
  expect(times).toHaveLength(1_001);
  expect(times.at(-1) - times[0]).toBeLessThan(20);
});

test('any number of workers may fetch a message and stop, at no cost to it', async () => {
  broker.createQueue(queueName, { maxDeliveryCount: 4 });
  send(2_000, (number) => ({ messageId: `m-${number}` }));
  const handled = [];
  for (let count = 0; count < 6; count++) {
    let left = count === 0 ? 500 : 100;
    let stopped;
    const worker = await start({
      stopGraceMs: 5_000,
      async handler(_number, { attempt, message }) {
        if (left-- <= 0) await sleep(1_000);
        handled.push(`${message.messageId} ${attempt}`);
      },
    });
    await time.advance(500);
    expect(locked()).toBeGreaterThan(50);
    void worker.stop().then(() => (stopped = true));
    await time.advance(2_000);
    expect(stopped).toBe(true);
  }
  await start({
    handler: (_number, { attempt, message }) => handled.push(`${message.messageId} ${attempt}`),
  });
  await time.advance(1_000);

  expect(handled.toSorted()).toEqual(
    Array.from({ length: 2_000 }, (_, number) => `m-${number} 1`).toSorted(),
  );
  expect(logs.lines).toEqual([]);
  expect(broker.counts(queueName)).toMatchObject({ active: 0, scheduled: 0, deadLettered: 0 });
  expect(broker.stats().messagesSent).toBeGreaterThan(50);
});

test('what a stop gives back does not return to the receive that is still open', async () => {
  broker.createQueue(queueName);
  const handler = (_number, { signal }) => {
    setTimeout(() => void worker.stop(), 5);
    return new Promise((_resolve, reject) => signal.addEventListener('abort', reject));
  };
  const worker = await start({ handler });
  setTimeout(() => send(1), 1_000);
  await time.advance(10_000);
  expect(broker.stats()).toMatchObject({ deliveries: 1, abandoned: 1, completed: 0 });
});

test('when its locks are lost, a worker does not go on to run what it fetched ahead', async () => {
  broker.createQueue(queueName);
  send(3_000);
  const runs = [];
  await start({ handler: (number) => sleep(10).then(() => runs.push(number)) });
  await time.advance(1_005);
  expect(locked()).toBeGreaterThan(300);
  broker.expireLocks(queueName);
  await time.advance(5_000);

  expect(new Set(runs).size).toBe(3_000);
  // The 16 that were running, and the 16 that started before the broker answered.
  expect(runs.length - 3_000).toBeLessThanOrEqual(32);
});

test('many sessions are accepted at once, not one per round trip', async () => {
  broker.createQueue(queueName, { requiresSession: true });
  send(100, (number) => ({ sessionId: `s-${number}` }));
  const handler = jest.fn();
  broker.setLatency(100);
  void start({ sessions: true, concurrency: 100, handler });
  await time.advance(4_000);
  broker.setLatency(0);
  expect(handler).toHaveBeenCalledTimes(100);
});

test('a quiet queue is asked for one session at a time, and a burst still fills every slot', async () => {
  broker.createQueue(queueName, { requiresSession: true });
  const { acceptNextSession } = ServiceBusClient.prototype;
  const openAtEachRequest = [];
  let open = 0;
  const accept = jest
    .spyOn(ServiceBusClient.prototype, 'acceptNextSession')
    .mockImplementation(function (...args) {
      openAtEachRequest.push(++open);
      return acceptNextSession.apply(this, args).finally(() => open--);
    });
  const handler = jest.fn(() => sleep(10_000));
  await start({ sessions: true, concurrency: 20, handler });
  await time.advance(95_000);
  accept.mockRestore();
  // A request lasts about ten seconds. The 21st may overlap the last answers to the first 20.
  expect(openAtEachRequest.slice(21)).toEqual(Array(8).fill(1));

  send(30, (number) => ({ sessionId: `s-${number}` }));
  await time.advance(500);
  expect(handler).toHaveBeenCalledTimes(20);
  await time.advance(30_000);
  expect(handler).toHaveBeenCalledTimes(30);
});

test('sessions that were accepted ahead go back, in order, when handlers slow down', async () => {
  broker.createQueue(queueName, { requiresSession: true });
  send(8 * 30, (number) => ({ sessionId: `s-${number % 8}` }));
  const handled = Array.from({ length: 8 }, () => []);
  let running = 0;
  let mostRunning = 0;
  let started = 0;
  async function handler(number, { attempt }) {
    mostRunning = Math.max(mostRunning, ++running);
    await sleep(++started > 100 ? 10_000 : 1);
    running--;
    handled[number % 8].push([number, attempt]);
  }
  await start({ sessions: true, concurrency: 2, handler });
  await time.advance(1_000);
  expect(locked()).toBeGreaterThan(4);
  await time.advance(2_000);
  expect(locked()).toBeLessThanOrEqual(4);

  await time.advance(800_000);
  expect(mostRunning).toBe(2);
  handled.forEach((seen, session) =>
    expect(seen).toEqual(Array.from({ length: 30 }, (_, index) => [index * 8 + session, 1])),
  );
  expect(logs.lines).toEqual([]);
});
