import { ServiceBusClient } from '@azure/service-bus';

import { drainDeadLetters, replay, tableArchive } from '@holdfast/dlq-archiver';
import { healthChecks, instrument } from '@holdfast/monitoring';
import { constant } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import { eventually, memoryLogger, startAzurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { PRODUCER, startSdk, TRACEPARENT } from './support/open-telemetry';
import { recordingChannel } from './support/recording';

let azurite, broker, client, sdk, instrumentation, worker, checks;
beforeAll(async () => {
  azurite = await startAzurite();
  broker = await startLocalBroker({ queues: { orders: {} } });
  client = new ServiceBusClient(broker.connectionString);
  sdk = startSdk();
  instrumentation = instrument();
});
afterAll(async () => {
  await Promise.all([worker?.stop(), checks?.stop(), client.close()]);
  instrumentation.dispose();
  await Promise.all([sdk.stop(), broker.close(), azurite.close()]);
});

it('follows an outage through the dead-letter queue, the archive and a replay', async () => {
  const { logger, lines } = memoryLogger();
  const alerts = recordingChannel();
  const connection = broker.connectionString;
  const archive = tableArchive({ connection: azurite.connectionString, tableName: 'deadletters' });
  const orders = { connection, queueName: 'orders', logger };
  checks = healthChecks({
    ...orders,
    archive,
    alerts,
    quietMs: 0,
    errorRate: false,
    deadLetters: { threshold: 2 },
  });

  let isDown = true;
  worker = await startWorker({
    ...orders,
    retry: { parkInOutage: false, maxAttempts: 2, backoff: constant({ delayMs: 5 }) },
    handler: ({ id }) => isDown && Promise.reject(new Error(`Order ${id} was not charged`)),
  });
  const traces = [
    { traceparent: TRACEPARENT, tracestate: 'vendor=1' },
    { 'Diagnostic-Id': TRACEPARENT },
    { TraceParent: TRACEPARENT },
  ];
  await client.createSender('orders').sendMessages(
    traces.map((applicationProperties, id) => ({
      messageId: `m-${id}`,
      body: { id },
      applicationProperties,
    })),
  );
  await eventually(() => expect(lines.filter(({ reason }) => reason)).toHaveLength(3));

  await drainDeadLetters({ ...orders, archive, alerts });
  await checks.run();
  expect(alerts.sent).toMatchObject([
    {
      key: 'dead-letters:orders',
      count: 3,
      causes: [{ cause: expect.stringContaining('Order <n> was not charged'), count: 3 }],
    },
    { key: 'dead-letter-depth:orders', title: expect.stringContaining('3 of them in the archive') },
  ]);
  expect(await sdk.points('holdfast.dlq.drained')).toMatchObject([
    { attributes: { 'holdfast.action': 'archived' }, value: 3 },
  ]);

  isDown = false;
  await replay({ connection, archive, canary: 0, logger });
  await eventually(() => expect(sdk.spans()).toHaveLength(9));
  for (const id of ['m-0', 'm-1', 'm-2']) {
    const spans = sdk.spans().filter((span) => span.attributes['messaging.message.id'] === id);
    expect(spans).toMatchObject(
      ['reschedule', 'dead-letter', 'complete'].map((action) => ({
        attributes: { 'holdfast.action': action },
        links: [{ context: PRODUCER }],
      })),
    );
  }

  expect((await checks.run()).healthy).toBe(true);
  expect(alerts.sent.slice(2)).toMatchObject([
    { key: 'dead-letter-depth:orders', status: 'resolved' },
  ]);
  expect(await sdk.points('holdfast.dlq.depth')).toMatchObject([{ value: 0 }, { value: 0 }]);
});
