import { randomUUID } from 'node:crypto';

import { QueueClient } from '@azure/storage-queue';
import { startQueueWorker } from 'holdfast/storage-queue';

import type { Row } from '../harness/report';
import { startDelayProxy } from '../harness/delay-proxy';
import { latencyText, perSecond, compare, type Contender } from './compare';

type Consumer = (queue: QueueClient, connection: string) => Promise<() => Promise<unknown>>;

const holdfast: Consumer = async (queue, connection) =>
  (await startQueueWorker({ connection, queueName: queue.name, concurrency: 32, handler() {} }))
    .stop;

const sdkLoop: Consumer = async (queue) => {
  const emptied = (async () => {
    for (;;) {
      const { receivedMessageItems: items } = await queue.receiveMessages({ numberOfMessages: 32 });
      if (items.length === 0) return;
      await Promise.all(
        items.map(({ messageId, popReceipt }) => queue.deleteMessage(messageId, popReceipt)),
      );
    }
  })();
  return () => emptied;
};

export function storageQueueRow(connection: string, count: number): Promise<Row> {
  const contender =
    (consumer: Consumer): Contender =>
    async () => {
      const queue = new QueueClient(connection, `q${randomUUID()}`);
      await queue.create();
      for (let sent = 0; sent < count; sent += 20)
        await Promise.all(Array.from({ length: 20 }, () => queue.sendMessage(btoa('{}'))));
      const left = async (): Promise<number> =>
        (await queue.getProperties()).approximateMessagesCount ?? 0;
      return perSecond(count, () => consumer(queue, connection), left);
    };
  return compare(
    'Storage Queue worker, 32 at once',
    contender(holdfast),
    'an SDK loop',
    contender(sdkLoop),
  );
}
