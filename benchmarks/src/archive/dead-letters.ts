import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';

import type { BrokerProcess } from '../harness/broker';

const PER_SEND = 200;
let queues = 0;

const order = (index: number): { messageId: string; body: Buffer } => ({
  messageId: `order-${index}`,
  body: Buffer.from(JSON.stringify({ id: index, note: 'x'.repeat(480) })),
});

/** A new queue with this many dead letters of 500 bytes. Expiry is the quickest way to make them. */
export async function queueOfDeadLetters(broker: BrokerProcess, count: number): Promise<string> {
  const queueName = `orders${++queues}`;
  await broker.createQueue(queueName, { defaultTimeToLiveMs: 1, deadLetterOnExpiry: true });
  const client = new ServiceBusClient(broker.connectionString);
  const sender = client.createSender(queueName);
  for (let sent = 0; sent < count; sent += PER_SEND) {
    const length = Math.min(PER_SEND, count - sent);
    await sender.sendMessages(Array.from({ length }, (_none, index) => order(sent + index)));
  }
  await client.close();
  while ((await broker.counts(queueName)).deadLettered < count) await sleep(10);
  return queueName;
}
