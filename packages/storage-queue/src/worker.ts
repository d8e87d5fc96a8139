import type { DequeuedMessageItem } from '@azure/storage-queue';
import { exponential, type Backoff } from '@holdfast/backoff';
import { ConnectionError } from '@holdfast/connections';
import { checkOptions, describeError, errorLine, systemRuntime } from '@holdfast/core';
import {
  logUnprocessed,
  LOOK_AGAIN_MS,
  WorkerContext,
  type BodyOf,
  type BodyOption,
  type BodySource,
  type Consumer,
  type Worker,
} from '@holdfast/recovery';

import { toQueueDelivery, type QueueDelivery } from './delivery';
import { HeldMessage } from './held-message';
import { checkedQueueName } from './names';
import { queueWorkerRules, type QueueWorkerOptions } from './options';
import { isQueueMissing, isReceiptStale, StorageQueue } from './queue';
import { QueueRetries } from './retries';
import { readContent, type MessageContent } from './text';

const MAX_BATCH = 32;
const FIRST_IDLE_WAIT_MS = 50;

/** Runs a handler on a Storage Queue's messages. Resolves once it is receiving. */
export function startQueueWorker<
  Body extends BodyOf<Option, Check>,
  Option extends BodyOption = BodyOption,
  Check = unknown,
>(options: QueueWorkerOptions<Body> & BodySource<Option, Check>): Promise<Worker> {
  return start(options as unknown as QueueWorkerOptions<never>);
}

async function start(options: QueueWorkerOptions<never>): Promise<Worker> {
  checkOptions('startQueueWorker', options, queueWorkerRules);
  const name = checkedQueueName('startQueueWorker', options.queueName);
  const context = new WorkerContext('startQueueWorker', name, options, systemRuntime);
  return context.start(new StorageQueueConsumer(name, options, context));
}

function cannotOpen(name: string, error: unknown): Error {
  const advice = isQueueMissing(error)
    ? 'It does not exist in this storage account: check its name, or create it.'
    : 'Check the connection, its key or role, and the network.';
  const message = `Cannot open "${name}". ${advice} (${errorLine(describeError(error))})`;
  return new ConnectionError(message, { cause: error });
}

/** Polls one queue, and keeps each message hidden while it is processed. */
class StorageQueueConsumer implements Consumer {
  private readonly queue: StorageQueue;
  private readonly retries: QueueRetries;
  private readonly hiddenMs: number;
  private readonly idleBackoff: Backoff;
  private held = 0;
  private emptyPolls = 0;

  constructor(
    private readonly name: string,
    private readonly options: QueueWorkerOptions<never>,
    private readonly context: WorkerContext,
  ) {
    const { connection, visibilityTimeoutMs = 60_000, maxPollIntervalMs: maxMs = 5_000 } = options;
    this.queue = new StorageQueue(connection, name, context.runtime.clock);
    this.retries = new QueueRetries(context.processor.settings, context.runtime);
    this.hiddenMs = visibilityTimeoutMs;
    this.idleBackoff = exponential({ initialMs: Math.min(FIRST_IDLE_WAIT_MS, maxMs), maxMs });
  }

  async start(): Promise<void> {
    const { context, name } = this;
    await this.queue.probe().catch((error: unknown) => {
      throw cannotOpen(name, error);
    });
    context.track(() => context.keepReceiving(name, () => this.poll()));
  }

  private async poll(): Promise<unknown> {
    const { context } = this;
    // Nothing is fetched ahead: a message that is given back at a stop has spent an attempt.
    const room = Math.min(context.concurrency - context.demand, context.allowance, MAX_BATCH);
    // Deletes overlap the next receive, but must not pile up.
    const isBehind = this.held - context.demand > context.concurrency;
    if (room <= 0 || isBehind) return context.inFlight.nextChange(LOOK_AGAIN_MS);

    const items = await this.queue.receive(room, this.hiddenMs);
    for (const item of items) {
      try {
        this.process(item);
      } catch (error) {
        // It returns when its hiding ends.
        logUnprocessed(context.logger, { entity: this.name, messageId: item.messageId }, error);
      }
    }
    if (items.length > 0) return (this.emptyPolls = 0);
    const draw = context.runtime.random();
    return context.rest(this.idleBackoff.delayMs(++this.emptyPolls, undefined, draw));
  }

  private process(item: DequeuedMessageItem): void {
    const { context, hiddenMs } = this;
    const { clock } = context.runtime;
    const { encoding = 'base64' } = this.options;
    const content = readContent(item.messageText, encoding);
    const delivery = this.deliveryOf(item, content);
    const message = new HeldMessage(this.queue, item, content.text, encoding, delivery);
    const lock = {
      lockedUntil: clock.now() + hiddenMs,
      renew: () => message.renew(hiddenMs, clock),
      isLost: isReceiptStale,
    };
    this.held++;
    context.hold(lock, async (lease) => {
      await context.processor.process({
        delivery,
        lease,
        logger: context.logger,
        redelivery: {
          arrange: (later, received) => this.retries.arrange(message, later, received),
        },
        slots: context.slots,
        settle: (settlement) => message.settle(settlement),
        isLockLost: isReceiptStale,
      });
      this.held--;
    });
  }

  private deliveryOf(
    item: DequeuedMessageItem,
    { text, body, trailer }: MessageContent,
  ): QueueDelivery {
    const { processor, runtime } = this.context;
    // The JavaScript SDK sends text as it is, so what cannot be base64 is read that way.
    const message = { ...item, body: body ?? Buffer.from(text), trailer };
    return toQueueDelivery(message, this.name, processor.settings, runtime.clock.now());
  }
}
