import { TableClient } from '@azure/data-tables';
import { ServiceBusClient } from '@azure/service-bus';

export interface Job {
  connection: string;
  storage: string;
  queueName: string;
  count: number;
}

/** A typical hand-written archiver: a subscription, and one insert per message, five at once. */
export async function baselineArchiver({
  connection,
  storage,
  queueName,
  count,
}: Job): Promise<void> {
  const table = TableClient.fromConnectionString(storage, queueName, {
    allowInsecureConnection: true,
  });
  await table.createTable();
  const client = new ServiceBusClient(connection);
  const receiver = client.createReceiver(queueName, { subQueueType: 'deadLetter' });
  let done = 0;
  await new Promise<void>((resolve, reject) => {
    receiver.subscribe(
      {
        async processMessage(message) {
          await table.createEntity({
            partitionKey: queueName,
            rowKey: String(message.sequenceNumber),
            messageId: String(message.messageId),
            reason: message.deadLetterReason,
            description: message.deadLetterErrorDescription,
            enqueuedAt: message.enqueuedTimeUtc,
            body: JSON.stringify(message.body),
          });
          await receiver.completeMessage(message);
          if (++done === count) resolve();
        },
        processError: async ({ error }) => reject(error),
      },
      { maxConcurrentCalls: 5, autoCompleteMessages: false },
    );
  });
  await client.close();
}
