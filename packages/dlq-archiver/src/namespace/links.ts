import type { ServiceBusReceiver, ServiceBusSender } from '@azure/service-bus';
import { addressOf, type ServiceBusConnection } from '@holdfast/connections';
import { systemClock, waitAtMost, type LoggerOption } from '@holdfast/core';
import {
  DeadLetterQueues,
  leaseServiceBus,
  receiverOptions,
  type Peeker,
  type ServiceBusLease,
} from '@holdfast/service-bus';

import type { Place } from '../dead-letter';
import type { FoundSource } from './sources';

/** A queue or a dead-letter queue, to be peeked at. */
export interface PeekedQueue {
  place: Place;
  peeker: Peeker;
  /** The broker's count of its messages. Absent without Manage rights. */
  count?: number;
}

// A broker that has gone silent never confirms a close.
const CLOSE_WITHIN_MS = 3_000;

/** The links that one call opens to a namespace. It connects on first use. */
export class Links {
  private lease: ServiceBusLease | undefined;
  private readonly opened: { close(): Promise<void> }[] = [];
  private readonly deadLetterQueues: DeadLetterQueues;

  constructor(
    private readonly connection: ServiceBusConnection,
    logger?: LoggerOption,
  ) {
    this.deadLetterQueues = new DeadLetterQueues(systemClock, logger);
  }

  queue(source: FoundSource, path: string): PeekedQueue {
    return { place: this.placeOf(source, path), peeker: this.receiver(path) };
  }

  /** Leaves out a dead-letter queue that is known to forward, since it cannot be read. */
  deadLetters(source: FoundSource): PeekedQueue[] {
    return source.entities.flatMap((entity, index) => {
      const info = source.info?.[index];
      const counts = [info?.deadLettered, info?.transferDeadLettered];
      const queues = this.deadLetterQueues
        .open(entity, (path) => this.receiver(path))
        .map((peeker, which) => ({
          place: this.placeOf(source, peeker.path),
          peeker,
          count: counts[which],
        }));
      return info?.forwardDeadLettersTo ? queues.slice(1) : queues;
    });
  }

  sender(queue: string): ServiceBusSender {
    return this.keep(this.client.createSender(queue));
  }

  async close(): Promise<void> {
    const closing = Promise.allSettled(this.opened.map((link) => link.close()));
    await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([closing.then(this.lease?.release)]));
  }

  private get client(): ServiceBusLease['client'] {
    return (this.lease ??= leaseServiceBus(this.connection)).client;
  }

  private receiver(path: string): ServiceBusReceiver {
    return this.keep(this.client.createReceiver(path, receiverOptions));
  }

  private keep<Link extends { close(): Promise<void> }>(link: Link): Link {
    this.opened.push(link);
    return link;
  }

  private placeOf({ name: source, copyQueue: target }: FoundSource, foundIn: string): Place {
    const host = addressOf(this.connection, 'serviceBus')?.host;
    return { system: 'servicebus', host, source, foundIn, target };
  }
}
