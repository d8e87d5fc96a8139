// Runs an app's file on the test host in plain Node, and prints what each function did.
import { pathToFileURL } from 'node:url';

import { ServiceBusClient } from '@azure/service-bus';
import { QueueClient } from '@azure/storage-queue';
import { startLocalBroker, startTestHost } from 'holdfast/testing';

const { APP, AzureWebJobsStorage, Jobs } = process.env;
const broker = await startLocalBroker({
  queues: { one: {}, many: {}, migrated: {}, retries: {}, sessions: { requiresSession: true } },
  topics: { events: { subscriptions: { all: {} } } },
});
const host = await startTestHost({
  load: () => import(pathToFileURL(APP)),
  settings: { Bus: broker.connectionString },
});

const client = new ServiceBusClient(broker.connectionString);
for (const entity of ['one', 'many', 'migrated', 'sessions', 'events'])
  await client.createSender(entity).sendMessages({ body: { entity }, sessionId: 'A' });
const jobs = new QueueClient(AzureWebJobsStorage, Jobs);
await jobs.create();
await jobs.sendMessage(btoa('{}'));

const expected = { one: 2, many: 2, migrated: 2, sessions: 1, topic: 1, topicRetry: 1, storage: 2 };
const report = {};
for (const [name, count] of Object.entries(expected)) {
  const logs = (await host.invoked(name, count)).flatMap((invocation) => invocation.logs);
  report[name] = logs.map(({ message }) => JSON.parse(message).action);
}
report.archived = (await host.fireTimer('archive')).returnValue?.archived;
report.healthy = (await host.fireTimer('health')).returnValue?.healthy;
console.log(JSON.stringify(report));

await host.stop();
await client.close();
await broker.close();
