import { ServiceBusClient, type ServiceBusMessage } from '@azure/service-bus';

import type { BrokerProcess } from '../harness/broker';

// A few seconds of work. Behind much more, a short-lived order would expire before it was ever tried.
const BACKLOG = 3_000;
const BATCH = 500;

/** Sends the orders a part at a time, to keep the queue's backlog steady. */
export class Producer {
  private sent = 0;

  constructor(
    private readonly broker: BrokerProcess,
    private readonly messages: number,
    private readonly messageAt: (index: number) => ServiceBusMessage,
  ) {}

  get isDone(): boolean {
    return this.sent === this.messages;
  }

  /** Call it between faults, so that every order is sent exactly once. */
  async topUp(): Promise<void> {
    const { broker, messages, messageAt } = this;
    const { active } = await broker.counts('orders');
    const upTo = Math.min(this.sent + BACKLOG - active, messages);
    const client = new ServiceBusClient(broker.connectionString);
    const sender = client.createSender('orders');
    while (this.sent < upTo) {
      const length = Math.min(BATCH, upTo - this.sent);
      await sender.sendMessages(Array.from({ length }, (_, index) => messageAt(this.sent + index)));
      this.sent += length;
    }
    await client.close();
  }
}
