import { localBroker, receive } from './setup';

const topology = {
  queues: { orders: { maxDeliveryCount: 1 } },
  topics: { events: { subscriptions: { billing: {}, email: {} } } },
};

test('the SDK reads what `send` sent as it reads its own messages', async () => {
  const { broker, client } = await localBroker();
  const fields = { sessionId: 's', correlationId: 'c', subject: 'new', contentType: 'a/b' };
  const applicationProperties = { tenant: 'é', count: 3, isTest: true, at: new Date(5_000) };
  const messages = [{ id: 1 }, 'text', 0, [1], Buffer.from([255, 0])].map((body, index) => ({
    body,
    messageId: `order-${index}`,
    applicationProperties,
    ...fields,
  }));
  broker.send('orders', messages);
  await client.createSender('orders').sendMessages(messages);

  const options = { skipParsingBodyAsJson: true };
  const seen = (await receive(client.createReceiver('orders', options), 10)).map((message) =>
    Object.keys(messages[0]).map((key) => message[key]),
  );
  expect(seen.slice(0, 5)).toEqual(seen.slice(5));
});

test('dead letters are read without being taken, by entity or all together', async () => {
  const { broker, client } = await localBroker(topology);
  broker.send('orders', { body: Buffer.from('not JSON') });
  broker.send('events', { body: { id: 1 }, messageId: 'e1', applicationProperties: { n: 2 } });
  const orders = client.createReceiver('orders');
  await orders.abandonMessage((await receive(orders))[0]);
  const billing = client.createReceiver('events', 'billing');
  const why = { deadLetterReason: 'NoCard', deadLetterErrorDescription: 'It has expired.' };
  await billing.deadLetterMessage((await receive(billing))[0], why);

  expect(broker.deadLetters('events')).toEqual([
    {
      entity: 'events/Subscriptions/billing',
      messageId: 'e1',
      body: { id: 1 },
      reason: 'NoCard',
      description: 'It has expired.',
      applicationProperties: { n: 2 },
    },
  ]);
  expect(broker.deadLetters('events/subscriptions/email')).toEqual([]);
  expect(broker.deadLetters()).toMatchObject([
    { body: Buffer.from('not JSON'), reason: 'MaxDeliveryCountExceeded' },
    { reason: 'NoCard' },
  ]);
});

test('idle waits for scheduled, active and locked messages, and says which are left', async () => {
  const { broker, client } = await localBroker(topology);
  const soon = { entity: 'orders', timeoutMs: 20 };
  broker.send('events', { body: 1 });
  await client.createSender('orders').scheduleMessages({ body: 1 }, new Date(Date.now() + 1e6));
  await expect(broker.idle(soon)).rejects.toThrow(
    "'orders' has 0 active, 1 scheduled and 0 locked",
  );
  broker.releaseScheduled('orders');
  await expect(broker.idle(soon)).rejects.toThrow('1 active');
  const receiver = client.createReceiver('orders');
  const [message] = await receive(receiver);
  await expect(broker.idle(soon)).rejects.toThrow('1 locked');

  await Promise.all([broker.idle({ entity: 'orders' }), receiver.deadLetterMessage(message)]);
  await expect(broker.idle({ timeoutMs: 0 })).rejects.toThrow(/billing' has 1 active.*email/);
});

test('a mistake is an error, never an empty result', async () => {
  const { broker } = await localBroker();
  expect(() => broker.deadLetters('order')).toThrow("'order' could not be found");
  expect(() => broker.send('orders', { id: 1 })).toThrow(/broker.send.*id/);
  expect(() => broker.send('orders', {})).toThrow(/broker.send.*body/);
  await expect(broker.idle({ entity: 'order' })).rejects.toThrow('could not be found');
  await expect(broker.idle('orders')).rejects.toThrow(/broker.idle/);
});
