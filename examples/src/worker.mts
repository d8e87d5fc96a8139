// Runs a worker on the local broker. An order that fails comes back as a scheduled copy.
import { ServiceBusClient } from '@azure/service-bus';
import { constant, TransientError } from 'holdfast';
import { startWorker } from 'holdfast/service-bus';
import { startLocalBroker } from 'holdfast/testing';

const broker = await startLocalBroker({ queues: { orders: {} } });
const client = new ServiceBusClient(broker.connectionString);
await client.createSender('orders').sendMessages({ messageId: 'order-1', body: { cents: 1_250 } });
await client.close();

const worker = await startWorker<{ cents: number }>({
  connection: broker.connectionString,
  queueName: 'orders',
  retry: { backoff: constant({ delayMs: 100 }) },
  handler(order, { attempt, message }) {
    if (attempt < 3) throw new TransientError('The payment API is busy.');
    console.log(`${message.messageId}: charged ${order.cents} on attempt ${attempt}`);
    void worker.stop().then(() => broker.close());
  },
});
