import { ServiceBusAdministrationClient } from '@azure/service-bus';
import Long from 'long';

import { bodies, localBroker, noRenewal, NOTHING, receive, withBodies } from './setup';

const partitionOf = ({ sequenceNumber }) => sequenceNumber.shiftRight(48).toNumber();
const positionOf = ({ sequenceNumber }) => sequenceNumber.low;
const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const partitioned = (options = {}) =>
  localBroker({ queues: { orders: { partitioned: true, ...options } } });

test('messages go round 16 partitions that count apart, and a key keeps its partition', async () => {
  const { client } = await partitioned();
  const sender = client.createSender('orders');
  const receiver = client.createReceiver('orders', { receiveMode: 'receiveAndDelete' });

  await sender.sendMessages(withBodies(...numbers(32)));
  const spread = await receive(receiver, 32);
  await sender.sendMessages(numbers(3).map((body) => ({ body, partitionKey: 'a' })));
  const keyed = await receive(receiver, 3);

  expect(new Set(spread.map(partitionOf)).size).toBe(16);
  expect(spread.map(positionOf)).toEqual([...Array(16).fill(1), ...Array(16).fill(2)]);
  expect(new Set(keyed.map(partitionOf)).size).toBe(1);
  expect(bodies(keyed)).toEqual([0, 1, 2]);
});

test('one partition answers a peek, and from the start it is not always the first', async () => {
  const { client } = await partitioned();
  await client.createSender('orders').sendMessages(withBodies(...numbers(32)));
  const receiver = client.createReceiver('orders');
  const peek = (fromSequenceNumber) => receiver.peekMessages(250, { fromSequenceNumber });

  const [one, other] = [await peek(Long.ZERO), await peek(Long.ZERO)];

  expect(bodies(one)).toEqual([15, 31]);
  expect(bodies(other)).toEqual([14, 30]);
  expect(bodies(await peek(other[1].sequenceNumber))).toEqual([30]);
  expect(bodies(await peek(other[1].sequenceNumber.add(1)))).toEqual([15, 31]);
  expect(await peek(one[1].sequenceNumber.add(1))).toEqual([]);
});

test('a batch must have one key, which with duplicate detection is each id', async () => {
  const { broker, client } = await partitioned({ duplicateDetectionWindowMs: 60_000 });
  const sender = client.createSender('orders');
  const pair = (fields) => ['a', 'b'].map((id) => ({ body: id, messageId: id, ...fields(id) }));

  await expect(sender.sendMessages(pair(() => ({})))).rejects.toThrow('is partitioned');
  await expect(sender.sendMessages(pair((id) => ({ partitionKey: id })))).rejects.toThrow(
    'is partitioned',
  );
  for (const partitionKey of ['x', 'x', 'y'])
    await sender.sendMessages(pair(() => ({ partitionKey })));

  expect(broker.counts('orders').active).toBe(4);
});

test('long sequence numbers cancel, defer and schedule the right message', async () => {
  const { broker, client } = await partitioned();
  const sender = client.createSender('orders');
  const receiver = client.createReceiver('orders', noRenewal);
  const later = new Date(Date.now() + 3_600_000);
  const [cancelled, kept] = await sender.scheduleMessages(withBodies('cancelled', 'kept'), later);

  await sender.cancelScheduledMessages(cancelled);
  broker.releaseScheduled('orders');
  const [message] = await receive(receiver);
  await receiver.deferMessage(message);
  const [deferred] = await receiver.receiveDeferredMessages(message.sequenceNumber);
  await receiver.completeMessage(deferred);

  expect(deferred.body).toBe('kept');
  expect(partitionOf(message)).toBe(partitionOf({ sequenceNumber: kept }));
  expect(broker.counts('orders')).toEqual(NOTHING);
});

test('the administration client makes a partitioned topic, whose subscriptions follow it', async () => {
  const { broker, client } = await localBroker({});
  const admin = new ServiceBusAdministrationClient(broker.connectionString);
  await admin.createTopic('events', { enablePartitioning: true });
  await admin.createSubscription('events', 'billing');

  await client.createSender('events').sendMessages(withBodies(1, 2));
  const received = await receive(client.createReceiver('events', 'billing', noRenewal), 2);

  expect((await admin.getTopic('events')).enablePartitioning).toBe(true);
  expect(received.map(partitionOf)).toEqual([51, 52]);
});
