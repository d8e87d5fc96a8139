import type { ServiceBusClient, ServiceBusSender } from '@azure/service-bus';
import { describeError, log } from '@holdfast/core';
import type { Interruption } from '@holdfast/recovery';

import { clockSkewMs } from '../clock-skew';
import { idText } from '../codec/message';
import { fromSdk, type SdkMessage } from '../codec/sdk';
import { toDelivery } from '../delivery';
import { hasCode, isLockLost } from '../errors';
import { Outbox } from '../copies/outbox';
import { Rescheduler } from '../copies/rescheduler';
import { Intake } from './intake';
import type { Link } from './link';
import { opening } from './opening';
import type { Consumer, Workshop } from './workshop';

const MAX_BATCH = 250;
// Beyond those at the handlers: fetched ahead, or waiting for a copy or a settlement.
const MAX_HELD_BESIDE_HANDLERS = 1_000;

/** Consumes a queue, or a subscription and its retry queue, and retries by scheduled copies. */
export class QueueConsumer implements Consumer {
  private readonly sender: ServiceBusSender;
  private readonly rescheduler: Rescheduler;
  private readonly intakes: Intake[];

  constructor(
    client: ServiceBusClient,
    private readonly workshop: Workshop,
    private readonly copyQueue: string,
  ) {
    this.sender = client.createSender(copyQueue);
    this.rescheduler = new Rescheduler(new Outbox(this.sender), workshop.logger);
    this.intakes = workshop.source.entities.map(
      (entity) => new Intake(client, entity, workshop, this),
    );
  }

  async start(): Promise<void> {
    const refusal = await opening(this.copyQueue, () => this.openSender());
    for (const intake of this.intakes.toReversed())
      await opening(intake.entity, () => intake.start());
    if (!refusal) return;
    const fields = { entity: this.copyQueue, error: describeError(refusal) };
    log(
      this.workshop.logger,
      'error',
      fields,
      'Retry copies cannot be sent: check that the connection has the Send right',
    );
  }

  halt(): void {
    for (const intake of this.intakes) intake.halt();
  }

  async close(): Promise<void> {
    await Promise.allSettled([
      this.sender.close(),
      ...this.intakes.map((intake) => intake.close()),
    ]);
  }

  room(): number {
    if (this.rescheduler.isStalled) return 0;
    const { concurrency, pace, slots, inFlight, allowance } = this.workshop;
    const forHandlers = concurrency + pace.ahead - slots.demand;
    const forMemory = concurrency + MAX_HELD_BESIDE_HANDLERS - inFlight.size;
    return Math.ceil(Math.min(forHandlers, forMemory, allowance, MAX_BATCH) / this.intakes.length);
  }

  take(received: SdkMessage, link: Link, intake: Intake): void {
    void this.workshop.inFlight.run((interruption) =>
      this.handle(received, link, intake, interruption).catch((error: unknown) =>
        this.giveUp(received, link, intake, error),
      ),
    );
  }

  private async handle(
    received: SdkMessage,
    link: Link,
    { entity, settler }: Intake,
    interruption: Interruption,
  ): Promise<void> {
    const { workshop } = this;
    const { source, preserveExpiry, locks, inFlight } = workshop;
    const message = fromSdk(received);
    const skewMs = clockSkewMs(message);
    // Only a broker that is ahead makes a lock look longer than it is.
    const byOurClock = (at: number): number => at - Math.max(skewMs, 0);
    const lock = locks.hold({
      lockedUntil: message.lockedUntil && byOurClock(message.lockedUntil),
      renew: async () => new Date(byOurClock(Number(await settler.renewMessageLock(received)))),
      isLost: isLockLost,
      onLost: () => interruption.interrupt('lock-lost'),
    });
    try {
      const route = { source, entity, preserveExpiry };
      const delivery = toDelivery(message, route, interruption, skewMs);
      delivery.timeLeftMs = () => lock.timeLeftMs();

      const decided = await workshop.process(delivery);
      const outcome = await this.rescheduler.sendCopy(delivery, decided, (delayMs) =>
        inFlight.wait(interruption, delayMs),
      );
      await workshop.conclude(delivery, outcome, (settlement) => link.settle(received, settlement));
    } finally {
      lock.release();
    }
  }

  /** One message must not end the process or keep its lock. If this recurs, the broker dead-letters it. */
  private async giveUp(
    received: SdkMessage,
    link: Link,
    { entity }: Intake,
    error: unknown,
  ): Promise<void> {
    const messageId = idText(received.messageId, String(received.sequenceNumber));
    const fields = { entity, messageId, error: describeError(error) };
    log(this.workshop.logger, 'error', fields, 'Message could not be processed, and is given back');
    await Promise.allSettled([link.settle(received, { type: 'abandon' })]);
  }

  /** Gives the broker's refusal, if any. Only a missing queue is fatal: healthy messages need no copy. */
  private async openSender(): Promise<unknown> {
    try {
      await this.sender.createMessageBatch();
      return undefined;
    } catch (error) {
      if (
        !hasCode(
          error,
          'UnauthorizedAccess',
          'MessagingEntityDisabled',
          'QuotaExceeded',
          'ServiceBusy',
        )
      )
        throw error;
      return error;
    }
  }
}
