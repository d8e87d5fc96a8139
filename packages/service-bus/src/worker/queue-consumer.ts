import type { ServiceBusSender } from '@azure/service-bus';
import { describeError, log } from '@holdfast/core';
import {
  logUnprocessed,
  type Consumer,
  type Settlement,
  type WorkerContext,
} from '@holdfast/recovery';
import type { Message } from 'rhea';

import { clockSkewMs } from '../clock-skew';
import { idText, type BrokerMessage } from '../codec/message';
import { fromRhea } from '../codec/wire';
import { Outbox } from '../copies/outbox';
import { Rescheduler } from '../copies/rescheduler';
import { isSuspectedOfCrash, toDelivery, type Route } from '../delivery';
import { hasCode, isLockLost } from '../errors';
import type { Transfer } from '../sdk/amqp-link';
import type { ServiceBusLease } from '../sdk/client';
import { Intake } from './intake';
import type { Link } from './link';
import { opening } from './opening';

// Beyond those at the handlers: fetched ahead, or waiting for a copy or a settlement.
const MAX_HELD_BESIDE_HANDLERS = 1_000;

// Healthy messages need no copy, so only a missing queue keeps a worker from starting.
const isPassingRefusal = (error: unknown): boolean =>
  hasCode(error, 'UnauthorizedAccess', 'MessagingEntityDisabled', 'QuotaExceeded', 'ServiceBusy');

/** Consumes a queue, or a subscription and its retry queue, and retries by scheduled copies. */
export class QueueConsumer implements Consumer {
  private readonly sender: ServiceBusSender;
  private readonly rescheduler: Rescheduler;
  private readonly intakes: Intake[];
  /** Rises when a lock turns out to be lost. The locks of an earlier generation are in doubt. */
  private generation = 0;

  readonly closers = [
    () => Promise.allSettled([this.sender, ...this.intakes].map((each) => each.close())),
    () => this.connection.release(),
  ];

  constructor(
    private readonly connection: ServiceBusLease,
    private readonly context: WorkerContext,
    private readonly route: Route,
    private readonly copyQueue: string,
  ) {
    const { client } = connection;
    this.sender = client.createSender(copyQueue);
    this.rescheduler = new Rescheduler(new Outbox(this.sender), context.runtime, context.logger);
    this.intakes = route.source.entities.map((entity) => new Intake(client, entity, context, this));
  }

  async start(): Promise<void> {
    const sending = opening(this.copyQueue, () => this.openSender());
    const links = this.intakes.map((intake) => opening(intake.entity, () => intake.open()));
    // All are waited for, so that none is left open. No message is taken unless all could be opened.
    await Promise.allSettled([sending, ...links]);
    const [refusal] = await Promise.all([sending, ...links]);
    for (const intake of this.intakes.toReversed())
      await opening(intake.entity, () => intake.start());
    if (!refusal) return;
    const fields = { entity: this.copyQueue, error: describeError(refusal) };
    const line = 'Retry copies cannot be sent: check that the connection has the Send right';
    log(this.context.logger, 'error', fields, line);
  }

  halt(): void {
    for (const intake of this.intakes) intake.halt();
  }

  room(): number {
    if (this.rescheduler.isStalled) return 0;
    const { concurrency, prefetch, demand, inFlight, allowance } = this.context;
    const forHandlers = concurrency + prefetch.ahead - demand;
    const forLocks = concurrency + MAX_HELD_BESIDE_HANDLERS - inFlight.size;
    const room = Math.min(forHandlers, forLocks, prefetch.roomInMemory, allowance);
    return Math.ceil(room / this.intakes.length);
  }

  take(received: Transfer, decoded: Message, link: Link, intake: Intake): void {
    try {
      this.process(received, fromRhea(decoded, received.bytes), link, intake);
    } catch (error) {
      const messageId = idText(decoded.message_id, 'unknown');
      logUnprocessed(this.context.logger, { entity: intake.entity, messageId }, error);
      this.context.track(() => link.settle(received, { type: 'abandon' }).catch(() => {}));
    }
  }

  private process(received: Transfer, message: BrokerMessage, link: Link, intake: Intake): void {
    const { entity, settler } = intake;
    const { context, rescheduler: redelivery } = this;
    const { processor, slots, prefetch, runtime } = context;
    const { source, preserveExpiry } = this.route;
    const skewMs = clockSkewMs(message, runtime.clock.now());
    const delivery = toDelivery(message, { source, entity, preserveExpiry }, skewMs);
    const lock = {
      lockedUntil: message.lockedUntil,
      clockSkewMs: skewMs,
      renew: () => settler.renewMessageLock(link.sdkMessageOf(received)),
      isLost: isLockLost,
    };
    const { generation } = this;
    context.hold(lock, (lease) => {
      const settle = async (settlement: Settlement): Promise<void> => {
        if (settlement.type === 'abandon') await intake.untilHalted();
        try {
          await prefetch.timeRoundTrip(link.settle(received, settlement, lease));
        } catch (error) {
          if (isLockLost(error)) this.distrustLocks(generation);
          throw error;
        }
      };
      const passOn = async (): Promise<void> => {
        const isCopied =
          this.needsCopy(message, generation) && (await redelivery.copyUnchanged(delivery));
        await settle({ type: isCopied ? 'complete' : 'abandon' });
      };
      return prefetch.holding(
        delivery.body.length,
        processor.process({ delivery, lease, redelivery, slots, settle, passOn, isLockLost }),
      );
    });
  }

  /** Locks tend to be lost together, and another worker may already be running what waits here. */
  private distrustLocks(generation: number): void {
    if (generation !== this.generation) return;
    this.generation++;
    this.context.passOnWaiting();
  }

  /** Abandoning keeps a message's place in the queue, but a second return would pass for a crash. */
  private needsCopy({ deliveryCount }: BrokerMessage, generation: number): boolean {
    return (
      generation === this.generation && isSuspectedOfCrash({ deliveryCount: deliveryCount + 1 })
    );
  }

  /** Gives the broker's refusal, if any. */
  private async openSender(): Promise<unknown> {
    try {
      await this.sender.createMessageBatch();
      return undefined;
    } catch (error) {
      if (!isPassingRefusal(error)) throw error;
      return error;
    }
  }
}
