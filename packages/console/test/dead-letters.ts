import { eventually } from '@holdfast/test-support';
import { PermanentError } from '@holdfast/policies';
import { startWorker } from '@holdfast/service-bus';
import type { LocalBroker, LocalMessage } from '@holdfast/testing';

const ignore = (): void => {};
export const logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

export const orders = (count: number, from = 0): LocalMessage[] =>
  Array.from({ length: count }, (_none, index) => ({
    messageId: `order-${from + index}`,
    body: { customer: `c${(from + index) % 2}` },
  }));

export async function deadLetter(
  broker: LocalBroker,
  messages: LocalMessage[],
  queueName = 'orders',
): Promise<void> {
  const expected = broker.counts(queueName).deadLettered + messages.length;
  const worker = await startWorker({
    connection: broker.connectionString,
    queueName,
    body: 'bytes',
    logger,
    handler: () => Promise.reject(new PermanentError('Declined')),
  });
  broker.send(queueName, messages);
  await eventually(() => expect(broker.counts(queueName).deadLettered).toBe(expected));
  await worker.stop();
}
