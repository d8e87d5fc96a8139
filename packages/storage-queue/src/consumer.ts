import type { DequeuedMessageItem } from '@azure/storage-queue';
import { exponential } from '@holdfast/backoff';
import { describeError, log, TroubleLog, type ErrorDescription } from '@holdfast/core';
import {
  brokerBackoff,
  CircuitPause,
  decide,
  InFlight,
  LockKeeper,
  LOOK_AGAIN_MS,
  Processor,
  unsettled,
  workerControls,
  type Delivery,
  type Interruption,
  type Outcome,
} from '@holdfast/recovery';

import { toQueueDelivery } from './delivery';
import { HeldMessage } from './held-message';
import type { QueueWorkerOptions } from './options';
import { isReceiptStale, type StorageQueue } from './queue';
import { decodeText } from './text';

const MAX_BATCH = 32;
const FIRST_IDLE_WAIT_MS = 50;

const NOT_BASE64: ErrorDescription = {
  type: 'UnreadableBodyError',
  message: "The message's text is not base64. Set encoding: 'none' to receive it as it is.",
};

/** Polls one queue, and takes each message through the handler to its end. */
export class Consumer<Body> {
  private readonly processor: Processor<Body>;
  private readonly inFlight = new InFlight();
  private readonly locks = new LockKeeper();
  private readonly hiddenMs: number;
  private held = 0;

  constructor(
    private readonly queue: StorageQueue,
    private readonly source: string,
    private readonly options: QueueWorkerOptions<Body>,
  ) {
    this.processor = new Processor('startQueueWorker', options);
    this.hiddenMs = options.visibilityTimeoutMs ?? 60_000;
  }

  start(): void {
    void this.inFlight.run((interruption) => this.keepPolling(interruption));
  }

  stop(): Promise<void> {
    return this.inFlight.stop(workerControls(this.options).stopGraceMs);
  }

  private async keepPolling(interruption: Interruption): Promise<void> {
    const { inFlight, options } = this;
    const { concurrency, pauseWhileOpen } = workerControls(options);
    const maxMs = options.maxPollIntervalMs ?? 5_000;
    const idleBackoff = exponential({ initialMs: Math.min(FIRST_IDLE_WAIT_MS, maxMs), maxMs });
    const trouble = new TroubleLog();
    const pause = new CircuitPause(pauseWhileOpen);
    let fruitless = 0;
    while (!inFlight.isStopping) {
      // Nothing is fetched ahead: a dequeue spends an attempt, whether or not the handler runs.
      const room = Math.min(concurrency - this.held, pause.room(this.held));
      if (room <= 0) {
        await inFlight.nextChange(LOOK_AGAIN_MS);
        continue;
      }
      try {
        const items = await this.queue.receive(Math.min(room, MAX_BATCH), this.hiddenMs);
        trouble.recovered();
        for (const item of items) {
          pause.took();
          void inFlight.run((its) => this.handle(item, its));
        }
        if (items.length > 0) fruitless = 0;
        else await inFlight.wait(interruption, idleBackoff.delayMs(++fruitless));
      } catch (error) {
        const fields = { entity: this.source };
        trouble.failed(options.logger, fields, error, 'Receiving failed and will be tried again');
        await inFlight.wait(interruption, brokerBackoff.delayMs(++fruitless));
      }
    }
    pause.dispose();
  }

  private async handle(item: DequeuedMessageItem, interruption: Interruption): Promise<void> {
    const { processor, hiddenMs } = this;
    this.held++;
    const message = new HeldMessage(this.queue, item);
    const lock = this.locks.hold({
      lockedUntil: Date.now() + hiddenMs,
      renew: () => message.renew(hiddenMs),
      isLost: isReceiptStale,
      onLost: () => interruption.interrupt('lock-lost'),
    });
    try {
      const body = decodeText(item.messageText, this.options.encoding ?? 'base64');
      const decoded = { ...item, body: body ?? Buffer.from(item.messageText) };
      const delivery = toQueueDelivery(decoded, this.source, processor.policy, interruption);
      const outcome = body ? await processor.process(delivery) : this.unreadable(delivery);
      processor.report(delivery, await this.settle(message, delivery, outcome));
    } catch (error) {
      // One message must not end the process. It returns when its hiding ends.
      const fields = {
        entity: this.source,
        messageId: item.messageId,
        error: describeError(error),
      };
      log(
        this.options.logger,
        'error',
        fields,
        'Message could not be processed, and is given back',
      );
    } finally {
      lock.release();
      this.held--;
    }
  }

  private unreadable({ history }: Delivery): Outcome {
    const failure = { type: 'unreadable-body' } as const;
    const { policy } = this.processor;
    const action = decide({ failure, history, policy, now: Date.now(), draw: 0 });
    return { ...action, failureKind: failure.type, error: NOT_BASE64 };
  }

  /** Gives what really became of the message. One that cannot be settled returns when its hiding ends. */
  private async settle(
    message: HeldMessage,
    delivery: Delivery,
    outcome: Outcome,
  ): Promise<Outcome> {
    try {
      await message.settle(outcome);
      return outcome;
    } catch (error) {
      return unsettled(delivery, outcome, error, this.options.logger);
    }
  }
}
