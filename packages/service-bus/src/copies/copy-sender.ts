import type { ServiceBusConnection } from '@holdfast/connections';
import type { Runtime } from '@holdfast/core';

import { leaseServiceBus } from '../sdk/client';
import { Outbox } from './outbox';
import { Rescheduler } from './rescheduler';

/** A rescheduler that connects on first use, so that a trigger whose messages succeed loads no SDK. */
export class CopySender {
  private opened: { rescheduler: Rescheduler; release(): Promise<void> } | undefined;

  constructor(
    private readonly connection: ServiceBusConnection,
    private readonly copyQueue: string,
    private readonly runtime: Runtime,
  ) {}

  get rescheduler(): Rescheduler {
    if (!this.opened) {
      const { client, release } = leaseServiceBus(this.connection);
      const outbox = new Outbox(client.createSender(this.copyQueue));
      this.opened = { rescheduler: new Rescheduler(outbox, this.runtime), release };
    }
    return this.opened.rescheduler;
  }

  async close(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await opened?.release();
  }
}
