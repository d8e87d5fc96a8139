import type { ServiceBusReceiver } from '@azure/service-bus';
import { leaseServiceBus, type ServiceBusConnection } from '@holdfast/connections';
import { LockKeeper } from '@holdfast/recovery';
import { Outbox, receiverOptions } from '@holdfast/service-bus';

import { BusDeadLetters } from './bus-dead-letters';
import { busLookout } from './bus-lookout';
import type { Transport } from './transport';

const deadLetterPaths = (entity: string): string[] => [
  `${entity}/$DeadLetterQueue`,
  `${entity}/$Transfer/$DeadLetterQueue`,
];

export function serviceBusTransport(connection: ServiceBusConnection): Transport {
  const lease = leaseServiceBus(connection);
  const links: { close(): Promise<void> }[] = [];
  const outboxes = new Map<string, Outbox>();
  const locks = new LockKeeper();

  function receiverFor(path: string): ServiceBusReceiver {
    const receiver = lease.client.createReceiver(path, receiverOptions);
    links.push(receiver);
    return receiver;
  }

  function openOutbox(queue: string): Outbox {
    const sender = lease.client.createSender(queue);
    const outbox = new Outbox(sender);
    links.push(sender);
    outboxes.set(queue, outbox);
    return outbox;
  }

  return {
    hostOf: () => lease.client.fullyQualifiedNamespace,
    deadLetterQueues: ({ name: source, entities, copyQueue: target }) =>
      entities.flatMap(deadLetterPaths).map((foundIn) => {
        const place = { system: 'servicebus', source, foundIn, target } as const;
        return new BusDeadLetters(place, receiverFor(foundIn), locks);
      }),
    send: (queue, copy, dueAt) => (outboxes.get(queue) ?? openOutbox(queue)).send(copy, dueAt),
    lookout: (queue) => busLookout(receiverFor(queue), ...deadLetterPaths(queue).map(receiverFor)),
    async close() {
      await Promise.allSettled(links.map((link) => link.close()));
      await lease.release();
    },
  };
}
