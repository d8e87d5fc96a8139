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

export async function storageQueueRow(
  direct: string,
  count: number,
  latencyMs: number,
): Promise<Row> {
  const { port } = new URL(new QueueClient(direct, 'any').url);
  const proxy = await startDelayProxy(Number(port), latencyMs);
  const connection = latencyMs ? direct.replace(`:${port}/`, `:${proxy.port}/`) : direct;
  const contender =
    (consumer: Consumer): Contender =>
    async () => {
      const queue = new QueueClient(direct, `q${randomUUID()}`);
      await queue.create();
      for (let sent = 0; sent < count; sent += 20)
        await Promise.all(Array.from({ length: 20 }, () => queue.sendMessage(btoa('{}'))));
      const left = async (): Promise<number> =>
        (await queue.getProperties()).approximateMessagesCount ?? 0;
      return perSecond(
        count,
        () => consumer(new QueueClient(connection, queue.name), connection),
        left,
      );
    };
  const name = `Storage Queue worker, 32 at once, ${latencyText(latencyMs)}`;
  const target = latencyMs ? 2 : 1;
  return compare(name, contender(holdfast), 'an SDK loop', contender(sdkLoop), target).finally(
    proxy.close,
  );
}
