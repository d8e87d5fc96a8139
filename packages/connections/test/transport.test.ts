import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { inspect, promisify } from 'node:util';

import { ServiceBusClient } from '@azure/service-bus';
import { constant } from '@holdfast/backoff';
import { resolveConnection } from '@holdfast/connections';
import { drainDeadLetters, memoryArchive, replay } from '@holdfast/dlq-archiver';
import { archiveDeadLetters, monitorHealth, serviceBusQueue } from '@holdfast/functions';
import { leaseServiceBus, serviceBusAdmin, startWorker } from '@holdfast/service-bus';
import { eventually, failureOf, memoryLogger } from '@holdfast/test-support';
import { startLocalBroker, startTestHost } from '@holdfast/testing';

const PASSWORD = 'p@ss/w0rd-of-proxy';
const AUTHORIZATION = Buffer.from(`ops:${PASSWORD}`).toString('base64');
const queueName = 'orders';
const retry = { backoff: constant({ delayMs: 20, jitter: 0 }), maxAttempts: 2 };
const fail = () => Promise.reject(Object.assign(new Error('Unavailable'), { statusCode: 503 }));

const cleanUps = [];
let broker;
let proxy;
let logs;

/** A CONNECT proxy that leads only to the broker, and notes the first line sent through each tunnel. */
async function startProxy() {
  const sockets = new Set();
  const tunnels = [];
  const server = createServer().on('connect', (request, socket) => {
    sockets.add(socket.on('error', () => {}));
    if (request.headers['proxy-authorization'] !== `Basic ${AUTHORIZATION}`)
      return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    if (request.url !== `127.0.0.1:${broker.port}`)
      return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', (first) => tunnels.push(/^\w+ [^ ?]+/.exec(first)[0]));
    pipeline(socket, connect(broker.port, '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  const cut = () => sockets.forEach((socket) => socket.destroy());
  cleanUps.push(() => server.close(), cut);
  return { address, url: `http://ops:${encodeURIComponent(PASSWORD)}@${address}`, tunnels, cut };
}

const WEB_SOCKET = 'GET /$servicebus/websocket';
const viaProxy = (webProxy = proxy.url) => ({ to: broker.connectionString, webProxy });
const holds = (counts) => eventually(() => expect(broker.counts(queueName)).toMatchObject(counts));

async function send(body) {
  const client = new ServiceBusClient(broker.connectionString);
  await client.createSender(queueName).sendMessages({ body });
  await client.close();
}

async function work(connection, handler) {
  const worker = await startWorker({ connection, queueName, retry, handler, logger: logs.logger });
  cleanUps.push(() => worker.stop());
  return worker;
}

beforeEach(async () => {
  broker = await startLocalBroker({ queues: { [queueName]: {} } });
  cleanUps.push(() => broker.close());
  proxy = await startProxy();
  logs = memoryLogger();
});

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

test('a worker, a drain and a replay use nothing but the proxy', async () => {
  await send('x'.repeat(200_000));
  const openedBefore = broker.stats().connectionsOpened;
  const worker = await work(viaProxy(), fail);
  await holds({ deadLettered: 1 });
  await worker.stop();

  const options = { connection: viaProxy(), archive: memoryArchive(), logger: logs.logger };
  await drainDeadLetters({ ...options, queueName });
  await replay({ ...options, canary: 0 });
  await holds({ active: 1, deadLettered: 0 });
  const webSockets = proxy.tunnels.filter((line) => line === WEB_SOCKET);
  expect(webSockets).toHaveLength(broker.stats().connectionsOpened - openedBefore);
});

test('WebSockets need no proxy, and share no client with plain AMQP', async () => {
  const connection = { to: broker.connectionString, transportType: 'amqpWebSockets' };
  const leases = [connection, { ...connection }, broker.connectionString].map((one) =>
    leaseServiceBus(one),
  );
  cleanUps.push(...leases.map((lease) => lease.release));
  expect(leases.map(({ client }) => client === leases[0].client)).toEqual([true, true, false]);

  await leases[0].client.createSender(queueName).sendMessages({ body: 1 });
  expect(leases[0].client._connectionContext.connection._connection.socket.get_id_string()).toMatch(
    /websocket$/,
  );
  await holds({ active: 1 });
});

test('a worker connects again when the proxy cuts its tunnel', async () => {
  const seen = [];
  await work(viaProxy(), (body) => void seen.push(body));
  proxy.cut();
  await send('after');
  await eventually(() => expect(seen).toEqual(['after']));
  expect(proxy.tunnels).toEqual([WEB_SOCKET, WEB_SOCKET]);
});

test("an entity's settings are read through the proxy", async () => {
  const { totalMessageCount } =
    await serviceBusAdmin(viaProxy()).getQueueRuntimeProperties(queueName);
  expect([totalMessageCount, proxy.tunnels]).toEqual([0, ['GET /orders']]);
});

describe('under host.json', () => {
  async function hostWith(
    load,
    serviceBus = { transportType: 'AmqpWebSockets', webProxy: proxy.url },
  ) {
    const settings = { Bus: broker.connectionString };
    const host = await startTestHost({ settings, hostJson: { extensions: { serviceBus } }, load });
    cleanUps.push(() => host.stop());
    return host;
  }
  const orders = { connection: 'Bus', queueName };
  const trigger = () => serviceBusQueue('process', { ...orders, retry, handler: fail });

  test("a trigger's copies take the host's proxy", async () => {
    await hostWith(trigger);
    await send(1);
    await holds({ deadLettered: 1 });
    expect(proxy.tunnels).toEqual([WEB_SOCKET]);
  });

  test.each([
    [
      'archiveDeadLetters',
      () => archiveDeadLetters('timer', { ...orders, archive: memoryArchive() }),
    ],
    ['monitorHealth', () => monitorHealth('timer', orders)],
  ])('so does %s', async (_name, load) => {
    const host = await hostWith(load);
    await host.fireTimer('timer');
    expect(proxy.tunnels).not.toEqual([]);
    expect(broker.stats().connectionsOpened).toBe(
      proxy.tunnels.filter((line) => line === WEB_SOCKET).length,
    );
  });

  test('an unknown transport is refused at start', async () => {
    await expect(hostWith(trigger, { transportType: 'http' })).rejects.toThrow(
      /transportType must be amqpTcp or amqpWebSockets/,
    );
  });
});

test.each([
  ['flag', () => [['--web-proxy', proxy.url], {}]],
  [
    'setting',
    () => [[], { HOLDFAST_WEB_PROXY: proxy.url, HOLDFAST_TRANSPORT_TYPE: 'amqpWebSockets' }],
  ],
])('a command takes the proxy from its %s, and prints no password', async (_name, given) => {
  const [flags, env] = given();
  const args = [
    path.join(__dirname, '../../../dist/cli.js'),
    'doctor',
    '--queue',
    queueName,
    ...flags,
  ];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, {
    env: {
      HOLDFAST_SERVICE_BUS: broker.connectionString,
      DEBUG: '*',
      AZURE_LOG_LEVEL: 'verbose',
      ...env,
    },
    maxBuffer: 2 ** 26,
  }).catch((failed) => failed);
  expect(proxy.tunnels).toEqual(expect.arrayContaining([WEB_SOCKET, 'GET /orders']));
  expect(stdout + stderr).not.toMatch(/w0rd/);
  expect(stdout + stderr).not.toContain(AUTHORIZATION);
});

describe("a proxy's password is in no error or log", () => {
  function expectNoPassword(...values) {
    const text = inspect(values, {
      depth: 30,
      showHidden: true,
      maxStringLength: null,
      maxArrayLength: null,
    });
    expect(text).not.toContain('w0rd');
    expect(text).not.toContain(Buffer.from('ops:wrong-w0rd').toString('base64'));
  }

  test('when the proxy refuses it', async () => {
    const connection = viaProxy(`http://ops:wrong-w0rd@${proxy.address}`);
    const errors = [
      await failureOf(work(connection, fail)),
      await failureOf(serviceBusAdmin(connection).getQueue(queueName)),
    ];
    expect(errors.map((error) => `${error.message} ${error.statusCode}`)).toEqual([
      expect.stringContaining('407'),
      expect.stringContaining('407'),
    ]);
    expectNoPassword(errors, logs.lines);
  });

  test.each([
    [{ webProxy: 'http://ops:w0rd@' }, 'webProxy must be a URL'],
    [{ webProxy: 'http://ops:12/w0rd@proxy:8080' }, 'webProxy must be a URL'],
    [{ webProxy: 'socks5://ops:w0rd@proxy' }, 'webProxy must be a URL'],
    [{ webProxy: new URL('http://ops:w0rd@proxy') }, 'webProxy must be a string'],
    [{ webProxy: 'ops:w0rd@proxy', transportType: 'amqpTcp' }, 'carries only WebSockets'],
    [{ proxy: 'http://ops:w0rd@proxy' }, 'proxy'],
  ])('when the options are wrong: %#', async (options, message) => {
    const error = await failureOf(
      (async () => resolveConnection({ to: broker.connectionString, ...options }, 'serviceBus'))(),
    );
    expect(error.message).toContain(message);
    expectNoPassword(error);
  });
});
