import { createHmac } from 'node:crypto';

import { clientFor, localBroker, receive } from './setup';

const unauthorized = (text: string) => ({
  code: 'UnauthorizedAccess',
  message: expect.stringContaining(text),
});

test('a wrong key is refused', async () => {
  const { broker } = await localBroker();
  const client = clientFor(
    broker.connectionString.replace('SharedAccessKey=', 'SharedAccessKey=x'),
  );
  await expect(client.createSender('orders').sendMessages({ body: 1 })).rejects.toMatchObject(
    unauthorized('InvalidSignature'),
  );
  await expect(client.createReceiver('orders').peekMessages(1)).rejects.toMatchObject(
    unauthorized('InvalidSignature'),
  );
});

test('a Send key only sends, and a Listen key only listens', async () => {
  const { broker } = await localBroker();
  const sends = clientFor(broker.connectionStringWith({ rights: ['Send'] }));
  const listens = clientFor(broker.connectionStringWith({ rights: ['Listen'] }));

  await sends.createSender('orders').sendMessages({ body: 1 });
  await expect(sends.createReceiver('orders').receiveMessages(1)).rejects.toMatchObject(
    unauthorized("'Listen'"),
  );
  await expect(sends.createReceiver('orders').peekMessages(1)).rejects.toMatchObject(
    unauthorized("'Listen'"),
  );

  expect(await receive(listens.createReceiver('orders'))).toHaveLength(1);
  const sender = listens.createSender('orders');
  await expect(sender.sendMessages({ body: 1 })).rejects.toMatchObject(unauthorized("'Send'"));
  await expect(sender.sendMessages([{ body: 1 }])).rejects.toMatchObject(unauthorized("'Send'"));
  await expect(sender.scheduleMessages({ body: 1 }, new Date())).rejects.toMatchObject(
    unauthorized("'Send'"),
  );
});

test('a signature holds only for its resource, and until its time', async () => {
  const { broker } = await localBroker({ queues: { orders: {}, orders2: {} } });
  const [, endpoint, name, key] = /^Endpoint=(.*?);.*?=(.*?);.*?=(.*?);/.exec(
    broker.connectionString,
  );
  const send = (queue: string, validForSeconds: number) => {
    const resource = encodeURIComponent(`${endpoint}/orders`);
    const expiry = Math.floor(Date.now() / 1000) + validForSeconds;
    const signature = createHmac('sha256', key).update(`${resource}\n${expiry}`).digest('base64');
    const token = `SharedAccessSignature sr=${resource}&sig=${encodeURIComponent(signature)}&se=${expiry}&skn=${name}`;
    const client = clientFor(
      `Endpoint=${endpoint};SharedAccessSignature=${token};UseDevelopmentEmulator=true`,
    );
    return client.createSender(queue).sendMessages({ body: 1 });
  };
  await send('orders', 600);
  await expect(send('orders2', 600)).rejects.toMatchObject(unauthorized('InvalidAudience'));
  await expect(send('orders', -1)).rejects.toMatchObject(unauthorized('ExpiredToken'));
});
