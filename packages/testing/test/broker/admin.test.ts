import { ServiceBusAdministrationClient } from '@azure/service-bus';
import { fc, serviceBusUnderTest } from '@holdfast/test-support';

import { durationOf, millisecondsOf } from '../../src/broker/admin/atom';
import { bodies, clientFor, localBroker, receive, withBodies } from './setup';

async function administered(options) {
  const { broker, client } = await localBroker(options);
  return { broker, client, admin: new ServiceBusAdministrationClient(broker.connectionString) };
}

test('a queue is described with its settings', async () => {
  const { admin } = await administered({
    queues: {
      plain: {},
      orders: {
        lockDurationMs: 90_000,
        maxDeliveryCount: 3,
        defaultTimeToLiveMs: 86_400_000,
        deadLetterOnExpiry: true,
        duplicateDetectionWindowMs: 20_000,
        requiresSession: true,
        forwardDeadLettersTo: 'plain',
      },
    },
  });
  expect(await admin.getQueue('orders')).toMatchObject({
    name: 'orders',
    lockDuration: 'PT1M30S',
    maxDeliveryCount: 3,
    defaultMessageTimeToLive: 'P1D',
    deadLetteringOnMessageExpiration: true,
    requiresDuplicateDetection: true,
    duplicateDetectionHistoryTimeWindow: 'PT20S',
    requiresSession: true,
    forwardDeadLetteredMessagesTo: expect.stringMatching(/^sb:.*\/plain$/),
  });
  expect(await admin.getQueue('plain')).toMatchObject({
    lockDuration: 'PT1M',
    maxDeliveryCount: 10,
    defaultMessageTimeToLive: 'P10675199DT2H48M5.4775807S',
    requiresDuplicateDetection: false,
    maxSizeInMegabytes: 1024,
    maxMessageSizeInKilobytes: 256,
    forwardTo: undefined,
  });
});

test('runtime counts take locked messages for active', async () => {
  const { admin, client } = await administered({ queues: { orders: {} } });
  const sender = client.createSender('orders');
  await sender.sendMessages(withBodies(1, 2, 3));
  await sender.scheduleMessages({ body: 4 }, new Date(Date.now() + 600_000));
  const receiver = client.createReceiver('orders');
  await receiver.deadLetterMessage((await receive(receiver, 2))[0]);

  expect(await admin.getQueueRuntimeProperties('orders')).toMatchObject({
    totalMessageCount: 4,
    activeMessageCount: 2,
    scheduledMessageCount: 1,
    deadLetterMessageCount: 1,
    transferDeadLetterMessageCount: 0,
  });
});

test('topics and subscriptions are described and counted', async () => {
  const { admin, client } = await administered({
    topics: { events: { subscriptions: { billing: { maxDeliveryCount: 4 }, email: {} } } },
  });
  await client.createSender('events').sendMessages({ body: 1 });

  expect(await admin.getTopic('events')).toMatchObject({ name: 'events' });
  expect(await admin.getTopicRuntimeProperties('events')).toMatchObject({ subscriptionCount: 2 });
  expect(await admin.getSubscription('events', 'billing')).toMatchObject({
    topicName: 'events',
    subscriptionName: 'billing',
    maxDeliveryCount: 4,
  });
  expect(await admin.getSubscriptionRuntimeProperties('events', 'email')).toMatchObject({
    activeMessageCount: 1,
  });
});

test.each(['Basic', 'Standard', 'Premium'])('the namespace reports the %s tier', async (tier) => {
  const { admin } = await administered({ tier });
  expect(await admin.getNamespaceProperties()).toMatchObject({ messagingSku: tier });
});

test('a missing entity is not found, with the status that Azure gives', async () => {
  const { admin } = await administered({ topics: { events: {} } });
  const code = 'MessageEntityNotFoundError';
  await expect(admin.getQueue('nowhere')).rejects.toMatchObject({ code, statusCode: 200 });
  await expect(admin.getSubscription('events', 'no')).rejects.toMatchObject({
    code,
    statusCode: 404,
  });
  await expect(admin.deleteQueue('nowhere')).rejects.toMatchObject({ code, statusCode: 404 });
  expect(await admin.queueExists('nowhere')).toBe(false);
});

test('administration needs Manage and the right key', async () => {
  const { broker } = await localBroker();
  for (const connectionString of [
    broker.connectionStringWith({ rights: ['Listen', 'Send'] }),
    broker.connectionString.replace('SharedAccessKey=', 'SharedAccessKey=x'),
  ]) {
    await expect(
      new ServiceBusAdministrationClient(connectionString).getQueueRuntimeProperties('orders'),
    ).rejects.toMatchObject({ statusCode: 401, code: 'UnauthorizedRequestError' });
  }
});

test('what cannot be created or done is refused with the reason', async () => {
  const { admin } = await administered({ queues: { orders: {} }, topics: { events: {} } });
  await expect(admin.createQueue('orders')).rejects.toMatchObject({ statusCode: 409 });
  await expect(admin.createQueue('slow', { lockDuration: 'PT6M' })).rejects.toThrow('300000');
  await expect(
    admin.createSubscription('events', 'some', {
      defaultRuleOptions: { name: 'red', filter: { sqlExpression: "colour = 'red'" } },
    }),
  ).rejects.toThrow('no rules or filters');
  await expect(admin.createQueue('off', { status: 'SendDisabled' })).rejects.toThrow('use refuse');
  await expect(admin.listRules('events', 'billing').next()).rejects.toThrow(
    'get, create and delete',
  );
  await expect(admin.updateQueue(await admin.getQueue('orders'))).rejects.toThrow('get, create');
});

test('HOLDFAST_TEST_SERVICE_BUS makes and deletes the entities in that namespace', async () => {
  const { broker, admin } = await administered({});
  const bus = await serviceBusUnderTest({
    HOLDFAST_TEST_SERVICE_BUS: broker.connectionStringWith({ rights: ['Listen', 'Send'] }),
    HOLDFAST_TEST_SERVICE_BUS_ADMIN: broker.connectionString,
  });
  const queue = await bus.createQueue({
    lockDurationMs: 7_500,
    duplicateDetectionWindowMs: 30_000,
  });
  const topic = await bus.createTopic({ subscriptions: { billing: { forwardTo: queue } } });
  expect(await admin.getQueue(queue)).toMatchObject({
    lockDuration: 'PT7.5S',
    duplicateDetectionHistoryTimeWindow: 'PT30S',
  });

  const client = clientFor(bus.connectionString);
  await client.createSender(topic).sendMessages({ body: 'a' });
  expect(broker.counts(queue).active).toBe(1);
  expect(bodies(await receive(client.createReceiver(queue)))).toEqual(['a']);

  await bus.close();
  expect([await admin.queueExists(queue), await admin.topicExists(topic)]).toEqual([false, false]);
});

test('a duration survives being written and read', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e12 }), (ms) => millisecondsOf(durationOf(ms)) === ms),
    { seed: 1 },
  );
  expect(millisecondsOf('a minute')).toBeNaN();
});
