import { ServiceBusClient } from '@azure/service-bus';

import { healthChecks, instrument, slackAlerts, startHealthChecks } from '@holdfast/monitoring';
import {
  circuitBreaker,
  compose,
  constant,
  hedge,
  PermanentError,
  retry,
  RetryLater,
  timeout,
  TransientError,
} from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { captureStandardOutput, eventually, startHttpServer } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { FAILING_CALLS, logEveryWayAndThrow } from './support/http-errors';
import { PRODUCER, startSdk, TRACEPARENT } from './support/open-telemetry';
import { recordingChannel } from './support/recording';

const output = captureStandardOutput();
const soon = constant({ delayMs: 5, jitter: 0 });

let broker, client, worker, sdk, instrumentation, api;
beforeEach(async () => {
  broker = await startLocalBroker({ queues: { orders: {} } });
  client = new ServiceBusClient(broker.connectionString);
  api = await startHttpServer((_, response) => response.writeHead(503).end());
  sdk = startSdk();
  instrumentation = instrument();
});
afterEach(async () => {
  await worker.stop();
  instrumentation.dispose();
  await Promise.all([sdk.stop(), client.close(), api.close()]);
  await broker.close();
});

async function work(handler, options) {
  worker = await startWorker({
    connection: broker.connectionString,
    queueName: 'orders',
    retry: { maxAttempts: 2, backoff: soon, minParkMs: 5, maxParkMs: 5 },
    handler,
    ...options,
  });
}

const order = {
  messageId: 'm-1',
  correlationId: 'c-1',
  body: {},
  applicationProperties: { 'Diagnostic-Id': TRACEPARENT },
};
const send = (messages = order) => client.createSender('orders').sendMessages(messages);
const linesOnce = (count) =>
  eventually(() => {
    expect(output.lines()).toHaveLength(count);
    return output.lines();
  });
const ids = { entity: 'orders', messageId: 'm-1', correlationId: 'c-1' };

it('is quiet on success, and traces it', async () => {
  await work(() => {});
  await send();
  await eventually(async () => expect(await sdk.points('holdfast.outcomes')).toHaveLength(1));
  await worker.stop();
  expect(sdk.spans()).toMatchObject([{ name: 'process orders', links: [{ context: PRODUCER }] }]);
  expect(output.text()).toBe('');
});

it('writes a line and a linked span for each attempt, to the dead letter', async () => {
  await work(() => Promise.reject(new Error('No charge', { cause: new TransientError('Busy') })));
  await send();
  const error = { message: 'No charge', cause: { type: 'TransientError', message: 'Busy' } };
  expect(await linesOnce(2)).toMatchObject([
    { ...ids, level: 40, action: 'reschedule', attempt: 1, delayMs: 5, error },
    { ...ids, level: 50, action: 'dead-letter', attempt: 2, reason: 'RetriesExhausted', error },
  ]);
  expect(sdk.spans()).toMatchObject(
    [1, 2].map((attempt) => ({
      attributes: { 'messaging.message.id': 'm-1', 'holdfast.attempt': attempt },
      links: [{ context: PRODUCER }],
    })),
  );
});

it.each([
  ['alone', []],
  ['inside a timeout and a hedge', [timeout({ ms: 60_000 }), hedge({ delayMs: 60_000 })]],
])("logs a retry under the message's ids when it is given the signal: %s", async (_name, outer) => {
  const policy = compose(...outer, retry({ name: 'payments', backoff: soon }));
  const call = ({ attempt }) => attempt > 1 || Promise.reject(new Error('Busy'));
  await work(async (_, { signal }) => {
    await policy.execute(call, signal);
    await policy.execute(call);
  });
  await send();
  const [withSignal, without] = await linesOnce(2);
  const retried = { policy: 'payments', callAttempt: 1, delayMs: 5, error: { message: 'Busy' } };
  expect(withSignal).toMatchObject({ ...ids, attempt: 1, ...retried });
  expect(without).toMatchObject(retried);
  expect(without).not.toHaveProperty('messageId');
});

it('logs a parked message and every change of the circuit', async () => {
  const breaker = circuitBreaker({ name: 'payments' });
  await work(() => breaker.execute(() => {}));
  breaker.isolate();
  await send();
  const parked = expect.objectContaining({
    ...ids,
    action: 'park',
    attempt: 1,
    circuit: 'payments',
  });
  await eventually(() => expect(output.lines()).toContainEqual(parked));
  breaker.reset();
  await worker.stop();
  expect(output.lines().filter((line) => line.state)).toMatchObject([
    { circuit: 'payments', state: 'isolated', level: 40 },
    { circuit: 'payments', state: 'closed', level: 30 },
  ]);
});

it.each(FAILING_CALLS)("never writes an %s error's headers, whoever logs it", async (_, call) => {
  const error = await call(api.url);
  await work((_order, { log }) => logEveryWayAndThrow(log, error), { retry: { maxAttempts: 1 } });
  await send();
  expect((await linesOnce(5)).at(-1)).toMatchObject({ error: { status: 503 } });
  expect(output.text()).not.toMatch(/s3cr3t|x-partner/);
  const [{ attributes, events, status }] = sdk.spans();
  expect(JSON.stringify({ attributes, events, status })).not.toMatch(/s3cr3t|x-partner/);
});

it('handles every message while the webhook hangs, and logs the alert without its URL', async () => {
  const hanging = [];
  const webhook = await startHttpServer((_, response) => hanging.push(response));
  const alerts = slackAlerts({ url: `${webhook.url}/s3cr3t`, maxAttempts: 1, timeoutMs: 60_000 });
  const checks = startHealthChecks({ alerts, intervalMs: 20 });
  const batch = Array(30).fill({ body: {} });
  await work(() => Promise.reject(new PermanentError('No such product')));

  await send(batch);
  await eventually(() => expect(hanging).toHaveLength(1));
  await send(batch);
  await linesOnce(60);
  expect(hanging).toHaveLength(1);

  await Promise.all([checks.stop(), webhook.close()]);
  expect(output.lines()[60]).toMatchObject({
    msg: expect.stringContaining('Alert could not be sent: orders: 100% of'),
    alert: { causes: [{ cause: 'PermanentError: No such product' }] },
  });
  expect(output.text()).not.toMatch(/s3cr3t|127\.0\.0\.1/);
});

it('says in the log, a metric and an alert when failures are taken for an outage, and when it ends', async () => {
  const alerts = recordingChannel();
  const checks = healthChecks({ alerts, errorRate: false, quietMs: 0 });
  let isDown = true;
  await work(
    (_, { message }) => isDown && Promise.reject(new Error(`${message.messageId} failed`)),
    {
      retry: { backoff: soon, minParkMs: 50, maxParkMs: 50 },
    },
  );
  await send([1, 2, 3, 4, 5, 6].map((id) => ({ messageId: `m-${id}`, body: {} })));
  const gauge = (value) => [{ attributes: { 'messaging.destination.name': 'orders' }, value }];

  await eventually(async () => expect(await sdk.points('holdfast.outage')).toEqual(gauge(1)));
  expect((await checks.run()).healthy).toBe(false);
  isDown = false;
  await eventually(async () => expect(await sdk.points('holdfast.outage')).toEqual(gauge(0)));
  expect((await checks.run()).healthy).toBe(true);
  await checks.stop();

  expect(output.lines().filter((line) => line.outage)).toMatchObject([
    { entity: 'orders', outage: 'began', level: 40, error: { type: 'Error' } },
    { entity: 'orders', outage: 'ended', level: 30, durationMs: expect.any(Number) },
  ]);
  expect(alerts.sent).toMatchObject([
    { key: 'outage:orders', status: 'firing', causes: [{ cause: 'Error: m-<n> failed' }] },
    { key: 'outage:orders', status: 'resolved' },
  ]);
});

it('takes RetryLater for no failure', async () => {
  const checks = healthChecks({ errorRate: { minAttempts: 1 } });
  await work(() => Promise.reject(new RetryLater('No stock', { afterMs: 60_000 })));
  await send([1, 2, 3, 4, 5, 6].map((id) => ({ messageId: `m-${id}`, body: {} })));
  expect(await linesOnce(6)).toMatchObject(Array(6).fill({ action: 'park', level: 30 }));
  expect((await checks.run()).healthy).toBe(true);
  await checks.stop();
  expect(sdk.spans().map(({ status }) => status.code)).toEqual(Array(6).fill(0));
});

it.each([
  ['receive', 'MessagingEntityDisabled'],
  ['settle', 'ServiceBusy'],
])(
  'shows a worker as failing for as long as the broker refuses to %s',
  async (operation, error) => {
    const alerts = recordingChannel();
    const checks = healthChecks({ alerts, errorRate: false, quietMs: 0 });
    await work(() => {});
    expect(worker.status).toEqual({ state: 'running', running: 0, lastReceivedAt: undefined });
    const refusal = broker.refuse({ operation, error });
    if (operation === 'receive') broker.dropConnections();
    await send();

    await eventually(() => expect(worker.status.state).toBe('failing'), 30_000);
    expect(worker.status.error.code).toBe(error);
    expect((await checks.run()).healthy).toBe(false);
    refusal.dispose();
    await eventually(() => expect(worker.status.state).toBe('running'), 30_000);
    expect(worker.status.lastReceivedAt.getTime()).toBeLessThanOrEqual(Date.now());
    expect((await checks.run()).healthy).toBe(true);
    await checks.stop();

    expect(alerts.sent).toMatchObject([
      { key: 'worker:orders', status: 'firing' },
      { key: 'worker:orders', status: 'resolved' },
    ]);
    const said = output.lines().filter(({ msg }) => msg.startsWith('Worker'));
    expect(said).toMatchObject([{ level: 50 }, { level: 30 }]);
    const stopping = worker.stop();
    expect(worker.status.state).toBe('stopping');
    await stopping;
    expect(worker.status.state).toBe('stopped');
  },
);

it('shows a worker as paused while its breaker is open', async () => {
  const breaker = circuitBreaker();
  await work(() => {}, { pauseWhileOpen: [breaker] });
  breaker.isolate();
  expect(worker.status.state).toBe('paused');
  breaker.reset();
  expect(worker.status.state).toBe('running');
});
