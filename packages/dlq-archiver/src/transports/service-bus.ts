import type { ServiceBusReceiver } from '@azure/service-bus';
import type { ServiceBusConnection } from '@holdfast/connections';
import { neverAborted, systemClock, waitAtMost } from '@holdfast/core';
import { DeadLetterQueues } from '@holdfast/monitoring';
import { LockKeeper } from '@holdfast/recovery';
import {
  deadLetterPaths,
  leaseServiceBus,
  Outbox,
  peekPages,
  receiverOptions,
  type Source,
} from '@holdfast/service-bus';

import { BusDeadLetters } from './bus-dead-letters';
import { busLookout } from './bus-lookout';
import type { Transport } from './transport';

const MAX_PEEKED = 100;
// A broker that has gone silent never answers a goodbye.
const CLOSE_WITHIN_MS = 3_000;

export function serviceBusTransport(connection: ServiceBusConnection): Transport {
  const lease = leaseServiceBus(connection);
  const links: { close(): Promise<void> }[] = [];
  const outboxes = new Map<string, Outbox>();
  const locks = new LockKeeper(systemClock);
  // A user's own client need not say where it leads.
  const namespace: string | undefined = lease.client.fullyQualifiedNamespace;
  const host = namespace?.toLowerCase().replace(/:\d+$/, '');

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

  async function countDeadLetters({ entities }: Source): ReturnType<Transport['countDeadLetters']> {
    let count = 0;
    for (const path of entities.flatMap(deadLetterPaths)) {
      for await (const page of peekPages(receiverFor(path))) {
        count += page.length;
        if (count < MAX_PEEKED) continue;
        // This asks the broker for its count, where the key may.
        const { read } = new DeadLetterQueues(connection, entities);
        const reading = await read(MAX_PEEKED, neverAborted());
        const isPartial = reading.isPartial || reading.count < count;
        return { count: Math.max(reading.count, count), isPartial };
      }
    }
    return { count, isPartial: false };
  }

  return {
    countDeadLetters,
    hostOf: () => host,
    deadLetterQueues: ({ name: source, entities, copyQueue: target }) =>
      entities.flatMap(deadLetterPaths).map((foundIn) => {
        const place = { system: 'servicebus', host, source, foundIn, target } as const;
        return new BusDeadLetters(place, receiverFor(foundIn), locks);
      }),
    send: (queue, copy, dueAt) => (outboxes.get(queue) ?? openOutbox(queue)).send(copy, dueAt),
    lookout: (queue) => busLookout(receiverFor(queue), ...deadLetterPaths(queue).map(receiverFor)),
    async close() {
      locks.close();
      const closing = Promise.allSettled(links.map((link) => link.close()));
      await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([closing.then(lease.release)]));
    },
  };
}
