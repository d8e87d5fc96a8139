import type { ServiceBusReceiver } from '@azure/service-bus';
import type { ServiceBusConnection } from '@holdfast/connections';
import { waitAtMost } from '@holdfast/core';
import { LockKeeper } from '@holdfast/recovery';
import {
  DeadLetterQueues,
  leaseServiceBus,
  Outbox,
  receiverOptions,
  type DeadLetterReceiver,
  type Peeker,
} from '@holdfast/service-bus';

import { BusDeadLetters } from './bus-dead-letters';
import { busFailureWatcher, surveyQueues } from './bus-failure-watcher';
import { checkNoDuplicateDetection } from './duplicate-detection';
import type { Transport, TransportContext } from './transport';

// A broker that has gone silent never confirms a close.
const CLOSE_WITHIN_MS = 3_000;

export function serviceBusTransport(
  connection: ServiceBusConnection,
  context: TransportContext,
): Transport {
  const { clock } = context.runtime;
  const deadLetterQueues = new DeadLetterQueues(clock, context.logger);
  const lease = leaseServiceBus(connection);
  const links: { close(): Promise<void> }[] = [];
  const outboxes = new Map<string, Outbox>();
  const peekers = new Map<string, [Peeker, ...Peeker[]]>();
  const locks = new LockKeeper(clock);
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

  const deadLettersOf = (entity: string): DeadLetterReceiver[] =>
    deadLetterQueues.open(entity, receiverFor);

  function peekersOf(queue: string): [Peeker, ...Peeker[]] {
    const found = peekers.get(queue) ?? [receiverFor(queue), ...deadLettersOf(queue)];
    peekers.set(queue, found);
    return found;
  }

  return {
    hostOf: () => host,
    deadLetterQueues: ({ name: source, entities, copyQueue: target }) =>
      entities.flatMap(deadLettersOf).map((queue) => {
        const place = { system: 'servicebus', host, source, foundIn: queue.path, target } as const;
        return new BusDeadLetters(place, queue, locks);
      }),
    send: (queue, copy, dueAt) => (outboxes.get(queue) ?? openOutbox(queue)).send(copy, dueAt),
    watchFailures: (queue) => busFailureWatcher(...peekersOf(queue)),
    survey: (queue, signal) => surveyQueues(peekersOf(queue), signal),
    checkKeepsIds: (queue) => checkNoDuplicateDetection(connection, queue, clock),
    async close() {
      locks.close();
      const closing = Promise.allSettled(links.map((link) => link.close()));
      await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([closing.then(lease.release)]), clock);
    },
  };
}
