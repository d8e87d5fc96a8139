import { eventually } from '@holdfast/test-support';

import { startLocalBroker } from '../../src/broker';
import { bodies, clientFor, localBroker, NOTHING, receive, withBodies } from './setup';

describe('refuse', () => {
  test.each([
    ['ServiceBusy', 'ServiceBusy'],
    ['QuotaExceeded', 'QuotaExceeded'],
    ['UnauthorizedAccess', 'UnauthorizedAccess'],
    ['MessagingEntityDisabled', 'MessagingEntityDisabled'],
    ['MessagingEntityNotFound', 'MessagingEntityNotFound'],
    ['MessageSizeExceeded', 'MessageSizeExceeded'],
    ['ServiceTimeout', 'ServiceTimeout'],
    ['InternalError', 'GeneralError'],
  ])('%s reaches the caller as %s, as often as asked', async (error, code) => {
    const { broker, client } = await localBroker();
    const sender = client.createSender('orders');
    broker.refuse({ operation: 'send', error, times: 2 });
    await expect(sender.sendMessages({ body: 1 })).rejects.toMatchObject({ code });
    await expect(sender.scheduleMessages({ body: 2 }, new Date())).rejects.toMatchObject({ code });
    await sender.sendMessages({ body: 3 });
    expect(broker.counts('orders')).toEqual({ ...NOTHING, active: 1 });
  });

  test('it keeps to its entity, and lasts until disposed', async () => {
    const { broker, client } = await localBroker({ queues: { orders: {}, orders2: {} } });
    const refusal = broker.refuse({ operation: 'peek', entity: 'orders', error: 'ServiceBusy' });
    const peek = (name: string) => client.createReceiver(name).peekMessages(1);
    await expect(peek('orders')).rejects.toMatchObject({ code: 'ServiceBusy' });
    await expect(peek('orders/$DeadLetterQueue')).rejects.toMatchObject({ code: 'ServiceBusy' });
    expect(await peek('orders2')).toEqual([]);
    refusal.dispose();
    expect(await peek('orders')).toEqual([]);
  });

  test('a refused renewal or settlement leaves the message locked', async () => {
    const { broker, client } = await localBroker();
    await client.createSender('orders').sendMessages({ body: 1 });
    const receiver = client.createReceiver('orders');
    const [message] = await receive(receiver);
    broker.refuse({ operation: 'renew', error: 'ServiceBusy' });
    broker.refuse({ operation: 'settle', error: 'ServiceTimeout' });
    await expect(receiver.renewMessageLock(message)).rejects.toMatchObject({ code: 'ServiceBusy' });
    await expect(receiver.completeMessage(message)).rejects.toMatchObject({
      code: 'ServiceTimeout',
    });
    expect(broker.counts('orders')).toEqual({ ...NOTHING, locked: 1 });
  });

  test('a receiver is refused whether it is open or new', async () => {
    const { broker, client } = await localBroker();
    await client.createSender('orders').sendMessages(withBodies(1, 2));
    const receiver = client.createReceiver('orders');
    await receive(receiver);
    const code = 'MessagingEntityDisabled';
    broker.refuse({ operation: 'receive', error: code, times: 2 });
    await expect(receiver.receiveMessages(1)).rejects.toMatchObject({ code });
    await expect(client.createReceiver('orders').receiveMessages(1)).rejects.toMatchObject({
      code,
    });
    expect(await receive(receiver)).toMatchObject([{ body: 2, deliveryCount: 0 }]);
  });
});

test('latency delays each answer, and lowering it reorders nothing', async () => {
  const { broker, client } = await localBroker();
  const sender = client.createSender('orders');
  await sender.sendMessages({ body: 0 });
  const answered = [];
  const send = (body: number) => sender.sendMessages({ body }).then(() => answered.push(body));

  broker.setLatency(300);
  const start = performance.now();
  const slow = send(1);
  await eventually(() => expect(broker.stats().messagesSent).toBe(2));
  broker.setLatency(0);
  await Promise.all([slow, send(2)]);
  expect(performance.now() - start).toBeGreaterThan(290);
  expect(answered).toEqual([1, 2]);
});

test('dropped connections come back, and find their locks still held', async () => {
  const { broker, client } = await localBroker();
  const sender = client.createSender('orders');
  await sender.sendMessages({ body: 1 });
  const receiver = client.createReceiver('orders');
  const [message] = await receive(receiver);

  broker.dropConnections();
  await eventually(() => expect(message.delivery.link.is_open()).toBe(false));
  expect(broker.counts('orders')).toEqual({ ...NOTHING, locked: 1 });
  await eventually(() => receiver.completeMessage(message));
  expect(broker.counts('orders')).toEqual(NOTHING);
  expect(broker.stats()).toMatchObject({ connectionsOpened: 2, connectionsOpen: 1 });
});

test('stats count what clients did', async () => {
  const { broker, client } = await localBroker();
  await client.createSender('orders').sendMessages(withBodies(1, 2, 3, 4));
  const receiver = client.createReceiver('orders');
  const [a, b, c, d] = await receive(receiver, 4);
  await receiver.renewMessageLock(a);
  await receiver.completeMessage(a);
  await receiver.abandonMessage(b);
  await receiver.deferMessage(c);
  await receiver.deadLetterMessage(d);
  await receiver.peekMessages(1);
  expect(broker.stats()).toEqual({
    sendTransfers: 1,
    messagesSent: 4,
    deliveries: 4,
    completed: 1,
    abandoned: 1,
    deferred: 1,
    deadLettered: 1,
    released: 0,
    renewals: 1,
    peeks: 1,
    connectionsOpened: 1,
    connectionsOpen: 1,
  });
});

test('a broker restarted on its port takes the same connection string', async () => {
  const { broker } = await localBroker();
  await expect(startLocalBroker({ port: broker.port })).rejects.toThrow(
    `cannot listen on port ${broker.port}`,
  );
  await broker.close();
  await localBroker({ port: broker.port, queues: { orders: {} } });
  const client = clientFor(broker.connectionString);
  await client.createSender('orders').sendMessages({ body: 1 });
  expect(bodies(await receive(client.createReceiver('orders')))).toEqual([1]);
});

test.each([
  [{ queue: {} }, 'unknown option "queue"'],
  [{ queues: { orders: { lockDurationMs: 300_001 } } }, 'queue "orders": lockDurationMs must be'],
  [{ queues: { orders: null } }, 'options must be an object'],
  [{ queues: { 'two words': {} } }, '"two words" cannot be created'],
  [{ queues: { orders: { forwardTo: 'nowhere' } } }, "'nowhere' could not be found"],
  [{ queues: { orders: {} }, topics: { Orders: {} } }, 'already exists'],
  [{ topics: { events: { subscriptions: { billing: { maxSizeBytes: 1 } } } } }, 'unknown option'],
  [{ tier: 'Basic', topics: { events: {} } }, 'the Basic tier has no topics'],
])('%j is refused at the start', async (options, message) => {
  await expect(startLocalBroker(options)).rejects.toThrow(message);
});

test('a mistake in a control is named, and changes nothing', async () => {
  const { broker } = await localBroker();
  expect(() => broker.counts('order')).toThrow("'order' could not be found");
  expect(() => broker.refuse({ operation: 'send', entity: 'order', error: 'ServiceBusy' })).toThrow(
    "'order'",
  );
  expect(() => broker.refuse({ operation: 'send', error: 'Busy' })).toThrow('error must be one of');
  expect(() => broker.setLatency(NaN)).toThrow('latencyMs must be');
  expect(() => broker.connectionStringWith({ rights: [] })).toThrow('rights must be');
  expect(() => broker.createTopic('events', { subscriptions: { $: {} } })).toThrow(
    'cannot be created',
  );
  expect(() => broker.counts('events')).toThrow('could not be found');
});
