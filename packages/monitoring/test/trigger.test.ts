import { inspect } from 'node:util';

import { ServiceBusClient } from '@azure/service-bus';

import { serviceBusQueue } from '@holdfast/functions';
import { instrument } from '@holdfast/monitoring';
import { circuitBreaker, compose, constant, retry } from '@holdfast/policies';
import { startHttpServer } from '@holdfast/test-support';
import { startLocalBroker, startTestHost } from '@holdfast/testing';

import { FAILING_CALLS, logEveryWayAndThrow } from './support/http-errors';
import { PRODUCER, startSdk, TRACEPARENT } from './support/open-telemetry';

const soon = constant({ delayMs: 5, jitter: 0 });

let broker, client, host, sdk, instrumentation;
beforeEach(async () => {
  broker = await startLocalBroker({ queues: { orders: {} } });
  client = new ServiceBusClient(broker.connectionString);
  sdk = startSdk();
  instrumentation = instrument();
});
afterEach(async () => {
  await host.stop();
  instrumentation.dispose();
  await Promise.all([sdk.stop(), client.close()]);
  await broker.close();
});

/** Sends one order through a trigger, and resolves to the log lines of each invocation. */
async function invocationLogs(handler, maxAttempts) {
  const options = { connection: 'Bus', queueName: 'orders', retry: { maxAttempts, backoff: soon } };
  host = await startTestHost({
    settings: { Bus: broker.connectionString },
    load: () => serviceBusQueue('processOrder', { ...options, handler }),
  });
  await client.createSender('orders').sendMessages({
    messageId: 'm-1',
    correlationId: 'c-1',
    body: {},
    applicationProperties: { traceparent: TRACEPARENT },
  });
  const invocations = await host.invoked('processOrder', maxAttempts);
  return invocations.map(({ logs }) =>
    logs.filter(({ message }) => message.startsWith('{')).map(({ message }) => JSON.parse(message)),
  );
}

it("links each attempt's span, and logs to the invocation that it belongs to", async () => {
  const payments = compose(
    retry({ maxAttempts: 2, backoff: soon }),
    circuitBreaker({ name: 'payments', failureThreshold: 4 }),
  );
  const charge = () => Promise.reject(new Error('Busy'));
  const logs = await invocationLogs((_, { signal }) => payments.execute(charge, signal), 2);

  const ids = { entity: 'orders', messageId: 'm-1', correlationId: 'c-1' };
  expect(logs).toMatchObject([
    [
      { ...ids, attempt: 1, callAttempt: 1 },
      { ...ids, attempt: 1, action: 'reschedule', delayMs: 5, error: { message: 'Busy' } },
    ],
    [
      { ...ids, attempt: 2, callAttempt: 1 },
      { circuit: 'payments', state: 'open' },
      { ...ids, attempt: 2, action: 'dead-letter', reason: 'RetriesExhausted' },
    ],
  ]);
  expect(sdk.spans()).toMatchObject(Array(2).fill({ links: [{ context: PRODUCER }] }));
  expect(await sdk.points('holdfast.outcomes')).toMatchObject([
    { attributes: { 'holdfast.action': 'reschedule' }, value: 1 },
    { attributes: { 'holdfast.action': 'dead-letter' }, value: 1 },
  ]);
});

it.each(FAILING_CALLS)("never writes an %s error's headers, whoever logs it", async (_, call) => {
  const api = await startHttpServer((_request, response) => response.writeHead(503).end());
  const error = await call(api.url).finally(() => api.close());
  const [lines] = await invocationLogs((_order, { log }) => logEveryWayAndThrow(log, error), 1);
  expect(lines).toHaveLength(5);
  // The host logs what an invocation throws.
  const thrown = inspect(host.invocations[0].error, { depth: null });
  expect(JSON.stringify(host.logs) + thrown).not.toMatch(/s3cr3t|x-partner/);
});
