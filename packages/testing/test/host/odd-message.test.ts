import { ServiceBusClient } from '@azure/service-bus';
import { serviceBusQueue } from '@holdfast/functions';
import { startLocalBroker, startTestHost } from '@holdfast/testing';

import { data, NULL, sendAsWritten, string, uuid } from '../../../service-bus/test/amqp-bytes';

// In a file of its own, so that nothing has wrapped rhea's decoder before the host does.
test('a message that rhea cannot decode reaches its trigger, and so do those behind it', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const client = new ServiceBusClient(broker.connectionString);
  const odd = {
    messageId: string('odd'),
    correlationId: NULL,
    properties: [
      ['__proto__', uuid(1)],
      ['length', string('1')],
    ],
    body: [data('1')],
  };
  await sendAsWritten(client.createSender('orders'), [odd]);
  await client.close();
  broker.send('orders', { body: 2 });

  const seen = {};
  const host = await startTestHost({
    settings: { Bus: broker.connectionString },
    load: () =>
      serviceBusQueue('orders', {
        connection: 'Bus',
        queueName: 'orders',
        handler: (body, { message }) => (seen[body] = Object.keys(message.applicationProperties)),
      }),
  });
  try {
    await broker.idle();
  } finally {
    await host.stop();
    await broker.close();
  }
  expect(seen).toEqual({ 1: ['__proto__', 'length'], 2: [] });
});
