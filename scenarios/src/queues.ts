import type { Subscription } from 'holdfast';

import { startAzuriteQueues } from '@holdfast/test-support/azurite-queues';
import type { Order } from './ledger';
import type { Product } from './product';
import { SECOND } from './scenario';

export const QUEUE_NAME = 'orders';

/** The app's queue, as its senders and its operator see it. */
export interface Queue {
  connection: string;
  /** How often it is worth asking for dead letters. */
  lookEveryMs: number;
  /** Says false if the queue is full, and has taken none of them. */
  send(orders: Order[]): Promise<boolean>;
  /** Messages that are waiting, delayed or locked. */
  size(): Promise<number>;
  /** Messages sent so far, retry copies included. */
  sent(): number;
  /** Removes the dead letters, and gives their orders. */
  takeDeadLetters(): Promise<Order[]>;
  refuseSettling(): Subscription;
}

// With this padding, an order takes about a kibibyte.
const PADDING = 'x'.repeat(900);

export async function serviceBusQueue(
  product: Product,
  { sessions, roomForOrders }: { sessions: boolean; roomForOrders?: number },
): Promise<Queue> {
  const maxSizeBytes = roomForOrders && roomForOrders * 1_024;
  const broker = await product('holdfast/testing').startLocalBroker({
    queues: { [QUEUE_NAME]: { requiresSession: sessions, maxSizeBytes } },
  });
  const { ServiceBusClient } = product('@azure/service-bus');
  const client = new ServiceBusClient(broker.connectionString, { retryOptions: { maxRetries: 0 } });
  const sender = client.createSender(QUEUE_NAME);
  const deadLetters = client.createReceiver(QUEUE_NAME, {
    subQueueType: 'deadLetter',
    receiveMode: 'receiveAndDelete',
  });

  return {
    connection: broker.connectionString,
    lookEveryMs: SECOND,
    async send(orders) {
      const messages = orders.map((order) => ({
        body: roomForOrders ? { ...order, notes: PADDING } : order,
        messageId: `order-${order.id}`,
        sessionId: sessions ? order.customer : undefined,
      }));
      try {
        await sender.sendMessages(messages);
        return true;
      } catch (error) {
        if ((error as { code?: string }).code === 'QuotaExceeded') return false;
        throw error;
      }
    },
    async size() {
      const { active, scheduled, locked } = broker.counts(QUEUE_NAME);
      return active + scheduled + locked;
    },
    sent: () => broker.stats().messagesSent,
    async takeDeadLetters() {
      const count = broker.counts(QUEUE_NAME).deadLettered;
      if (count === 0) return [];
      const letters = await deadLetters.receiveMessages(Math.min(count, 1_000));
      return letters.map(({ body }) => body as Order);
    },
    refuseSettling: () => broker.refuse({ operation: 'settle', error: 'ServiceBusy' }),
  };
}

export async function storageQueue(product: Product): Promise<Queue> {
  const { connectionString } = await startAzuriteQueues();
  const { QueueClient } = product('@azure/storage-queue');
  const queue = new QueueClient(connectionString, QUEUE_NAME);
  const poison = new QueueClient(connectionString, `${QUEUE_NAME}-poison`);
  await Promise.all([queue.create(), poison.create()]);

  return {
    connection: connectionString,
    lookEveryMs: 60 * SECOND,
    async send(orders) {
      for (const order of orders) await queue.sendMessage(btoa(JSON.stringify(order)));
      return true;
    },
    size: async () => Number((await queue.getProperties()).approximateMessagesCount),
    sent: () => 0,
    async takeDeadLetters() {
      const orders: Order[] = [];
      for (;;) {
        // Hidden for the rest of the play, which is as good as deleted.
        const taking = { numberOfMessages: 32, visibilityTimeout: 7 * 86_400 };
        const { receivedMessageItems: items } = await poison.receiveMessages(taking);
        orders.push(...items.map(({ messageText }) => JSON.parse(atob(messageText)) as Order));
        if (items.length < taking.numberOfMessages) return orders;
      }
    },
    refuseSettling() {
      throw new Error('Azurite cannot be told to refuse a settlement.');
    },
  };
}
