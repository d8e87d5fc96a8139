// Archives a dead letter that came from plain SDK code, finds it, and replays it.
import { ServiceBusClient } from '@azure/service-bus';
import { drainDeadLetters, memoryArchive, replay } from 'holdfast/dlq';
import { deadLetter } from 'holdfast/service-bus';
import { startLocalBroker } from 'holdfast/testing';

const broker = await startLocalBroker({ queues: { orders: {} } });
const connection = broker.connectionString;
const client = new ServiceBusClient(connection);
await client
  .createSender('orders')
  .sendMessages({ messageId: 'order-1', body: { currency: 'NOK' } });
const receiver = client.createReceiver('orders');
for (const message of await receiver.receiveMessages(1)) {
  await deadLetter({ receiver, message, reason: 'UnknownCurrency' });
}
await client.close();

// In production this is tableArchive({ connection: 'AzureWebJobsStorage' }).
const archive = memoryArchive();
await drainDeadLetters({ connection, queueName: 'orders', archive });
for await (const { messageId, reason } of archive.list({ source: 'orders' })) {
  console.log(`${messageId}: ${reason}`);
}

// No worker is running here, so a canary would wait in vain.
const { sent } = await replay({ connection, archive, filter: { source: 'orders' }, canary: 0 });
console.log(`replayed ${sent}, and the queue holds ${broker.counts('orders').active}`);
await broker.close();
