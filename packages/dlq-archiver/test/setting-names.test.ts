import { queueClient } from '@holdfast/connections';
import { startQueueWorker } from '@holdfast/storage-queue';
import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();
const settings = { TEST_QUEUE: 'orders', TEST_TOPIC: 'events', TEST_TEAM: 'billing' };
beforeEach(() => void Object.assign(process.env, settings));
afterEach(() => Object.keys(settings).forEach((name) => delete process.env[name]));

test('a drain, a filter, a replay and a worker take %SETTING% for a queue', async () => {
  const name = '%TEST_QUEUE%';
  await fixture.deadLetter(numbered(2));
  expect(await fixture.drain({ queueName: name })).toMatchObject({ archived: 2 });
  expect(await fixture.entries({ source: name })).toMatchObject(
    Array(2).fill({ source: 'orders' }),
  );

  const handler = jest.fn();
  await fixture.work(handler, { queueName: name });
  await fixture.replay({ filter: { source: name }, target: name, canary: 0 });
  await eventually(() => expect(handler).toHaveBeenCalledTimes(2));
});

test('a worker takes it for a subscription and its retry queue', async () => {
  await fixture.restartBroker({
    queues: { 'billing-retry': {} },
    topics: { events: { subscriptions: { billing: {} } } },
  });
  const handler = jest.fn();
  await fixture.work(handler, {
    topicName: '%TEST_TOPIC%',
    subscriptionName: '%TEST_TEAM%',
    retryQueue: '%TEST_TEAM%-retry',
  });
  await fixture.send(numbered(1), 'events');
  await eventually(() => expect(handler).toHaveBeenCalledTimes(1));
});

test('a Storage Queue worker takes it too', async () => {
  const connection = fixture.azurite.connectionString;
  const queue = queueClient(connection, 'orders');
  await queue.create();
  await queue.sendMessage('{}');
  const handler = jest.fn();
  const { logger } = fixture;
  const worker = await startQueueWorker({ connection, queueName: '%TEST_QUEUE%', handler, logger });
  await eventually(() => expect(handler).toHaveBeenCalledTimes(1)).finally(() => worker.stop());
});

test('a setting that is not set is named', async () => {
  await expect(fixture.work(() => {}, { queueName: '%NO_SUCH%' })).rejects.toThrow('"NO_SUCH"');
});
