import { AsyncLocalStorage } from 'node:async_hooks';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

import { ServiceBusClient } from '@azure/service-bus';
import { circuitBreaker, TransientError } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { memoryLogger } from '@holdfast/test-support';

import { startLocalBroker, startVirtualTime } from '../../src';

const HOUR = 3_600_000;
const sleep = (ms: number) => promisify(setTimeout)(ms);
const breaker = circuitBreaker();

let time;
beforeEach(() => void (time = startVirtualTime()));
afterEach(() => time.stop());

/** The virtual time that `work` takes, while a timer is always due. */
async function virtualMsOf(work: () => Promise<unknown>): Promise<number> {
  const ticker = setInterval(() => {}, 1_000);
  const startedAt = performance.now();
  const [endedAt] = await Promise.all([work().then(() => performance.now()), time.advance(60_000)]);
  clearInterval(ticker);
  return endedAt - startedAt;
}

test('an advance ends at its last moment, with the timers of that moment fired', async () => {
  const startedAt = Date.now();
  const fired = [];
  for (const ms of [HOUR, 2 * HOUR]) setTimeout(() => fired.push(ms), ms);
  await time.advance(HOUR);
  expect([Date.now() - startedAt, fired]).toEqual([HOUR, [HOUR]]);
});

test('between advances, time keeps its usual pace', async () => {
  const late = jest.fn();
  setTimeout(late, HOUR);
  await time.advance(1_000);
  const realStart = process.uptime();
  await sleep(50);
  expect(process.uptime() - realStart).toBeGreaterThan(0.04);
  expect(late).not.toHaveBeenCalled();
});

test('a timer keeps the async context in which it was set', async () => {
  const storage = new AsyncLocalStorage();
  const seen = new Promise((end) => storage.run('mine', setTimeout, () => end(storage.getStore())));
  expect(await seen).toBe('mine');
  storage.disable();
});

test('a breaker from module level follows, and never sees time run backwards', async () => {
  await time.advance(5 * HOUR);
  while (breaker.state === 'closed')
    await breaker.execute(() => Promise.reject(new TransientError('Down'))).catch(() => {});
  time.stop();
  time = startVirtualTime();
  expect(breaker.state).toBe('open');
  await time.advance(HOUR);
  expect(await breaker.execute(() => 'paid')).toBe('paid');
});

test('no time passes during a fetch, even on a connection from an earlier test', async () => {
  const body = gzipSync('x'.repeat(5_000_000));
  const server = createServer((_request, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(body),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const call = async () => (await fetch(`http://127.0.0.1:${server.address().port}`)).text();
  try {
    expect(await virtualMsOf(call)).toBe(0);
    time.stop();
    await call();
    time = startVirtualTime();
    expect(await virtualMsOf(call)).toBe(0);
  } finally {
    server.close().closeAllConnections();
  }
});

test('no time passes while a file is read', async () => {
  expect(await virtualMsOf(() => readFile(require.resolve('typescript')))).toBe(0);
});

test('time waits for the answer of another process, but not for ever', async () => {
  const program = `require('net').createServer((socket) => socket.once('data', () => setTimeout(() => socket.write('!'), 30)))
    .listen(0, '127.0.0.1', function () { console.log(String(this.address().port)); })`;
  const child = spawn(process.execPath, ['-e', program]);
  const [port] = await once(child.stdout, 'data');
  const socket = connect(Number(port), '127.0.0.1');
  try {
    expect(await virtualMsOf(() => (socket.write('?'), once(socket, 'data')))).toBe(0);
    // This one is never answered.
    socket.write('?');
    expect(await virtualMsOf(() => sleep(30_000))).toBe(30_000);
  } finally {
    socket.destroy();
    child.kill();
  }
});

test.each([false, true])(
  'a slow handler runs once for each message (sessions: %s)',
  async (sessions) => {
    const broker = await startLocalBroker({ queues: { orders: { requiresSession: sessions } } });
    const handled = [];
    const worker = await startWorker({
      connection: broker.connectionString,
      queueName: 'orders',
      sessions,
      logger: memoryLogger().logger,
      async handler(body, { attempt }) {
        if (attempt === 1) throw new TransientError('Busy');
        // Longer than the lock, which has to be renewed.
        await sleep(90_000);
        handled.push(body);
      },
    });
    try {
      broker.send('orders', { body: 1, sessionId: 'customer' });
      await broker.idle();
      expect(handled).toEqual([1]);
      broker.send('orders', { body: 2, sessionId: 'customer' });
      await time.advance(2 * HOUR);
      expect([handled, broker.deadLetters()]).toEqual([[1, 2], []]);
    } finally {
      await worker.stop();
      await broker.close();
    }
  },
);

test('one loop of an idle session worker asks for sessions, and a burst wakes the rest', async () => {
  const broker = await startLocalBroker({ queues: { orders: { requiresSession: true } } });
  const asks = jest.spyOn(ServiceBusClient.prototype, 'acceptNextSession');
  const handler = jest.fn(() => sleep(30_000));
  const connection = broker.connectionString;
  const options = { connection, queueName: 'orders', sessions: true, concurrency: 8, handler };
  const worker = await startWorker(options);
  try {
    await time.advance(60_000);
    asks.mockClear();
    await time.advance(60_000);
    // A wait lasts 10 seconds.
    expect(asks).toHaveBeenCalledTimes(6);

    for (let id = 0; id < 8; id++) broker.send('orders', { body: id, sessionId: `customer-${id}` });
    await time.advance(1_000);
    expect(handler).toHaveBeenCalledTimes(8);
    await broker.idle();
  } finally {
    asks.mockRestore();
    await worker.stop();
    await broker.close();
  }
});

test('idle gives up on a queue that nobody reads', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  broker.send('orders', { body: 1 });
  await expect(broker.idle().finally(broker.close)).rejects.toThrow(/21600000 ms.*1 active/);
});

test('misuse is named', async () => {
  expect(() => startVirtualTime()).toThrow('already running');
  await expect(time.advance('2h')).rejects.toThrow(/ms must be/);
  const advancing = time.advance(Infinity);
  time.stop();
  await expect(advancing).rejects.toThrow('has been stopped');
  jest.useFakeTimers();
  try {
    expect(() => startVirtualTime()).toThrow('fake timers');
  } finally {
    jest.useRealTimers();
  }
});

test('idle names the error that keeps a message waiting', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const worker = await startWorker({
    connection: broker.connectionString,
    queueName: 'orders',
    logger: memoryLogger().logger,
    handler: (_body, context) => context.once('charge', () => 1),
  });
  try {
    broker.send('orders', { body: 1 });
    await expect(broker.idle()).rejects.toThrow(/1 scheduled.*once needs the inbox option/);
  } finally {
    await worker.stop();
    await broker.close();
  }
});
