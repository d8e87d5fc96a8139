import { randomUUID } from 'node:crypto';

import { queueClient } from '@holdfast/connections';
import { encodeText, type MessageEncoding } from '@holdfast/storage-queue';

import { connectionOf, nameIn, type BusClients } from './connections';
import { fromTypedData, type Binding, type FunctionMetadata, type InvocationResponse } from './rpc';

function bytesOf(value: unknown): Buffer {
  if (Buffer.isBuffer(value)) return value;
  return Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));
}

/** Writes Service Bus and Storage Queue outputs. Other kinds are only recorded. */
export class Outputs {
  constructor(
    private readonly clients: BusClients,
    private readonly encoding: MessageEncoding,
  ) {}

  async write({ bindings }: FunctionMetadata, response: InvocationResponse): Promise<void> {
    const written = [...response.outputData, { name: '$return', data: response.returnValue }];
    for (const { name, data } of written) {
      const binding = bindings[name];
      if (!binding || !data) continue;
      const bodies = [fromTypedData(data)].flat().map(bytesOf);
      if (binding.type === 'serviceBus') await this.toServiceBus(binding, bodies);
      if (binding.type === 'queue') await this.toStorageQueue(binding, bodies);
    }
  }

  private async toServiceBus(binding: Binding, bodies: Buffer[]): Promise<void> {
    const entity = nameIn(binding, 'queueName') || nameIn(binding, 'topicName');
    const sender = this.clients.for(binding).createSender(entity);
    try {
      for (const body of bodies) await sender.sendMessages({ body, messageId: randomUUID() });
    } finally {
      await sender.close();
    }
  }

  private async toStorageQueue(binding: Binding, bodies: Buffer[]): Promise<void> {
    const name = nameIn(binding, 'queueName').toLowerCase();
    const queue = queueClient(connectionOf(binding, 'queue'), name);
    await queue.createIfNotExists();
    for (const body of bodies) await queue.sendMessage(encodeText(body, this.encoding));
  }
}
