import type { DequeuedMessageItem, PeekedMessageItem, QueueClient } from '@azure/storage-queue';
import { queueClient, type QueueConnection } from '@holdfast/connections';
import { systemRuntime, type Clock } from '@holdfast/core';

import { poisonQueueOf } from './names';

/** What it takes to change or delete a received message. Every change brings a new `popReceipt`. */
export interface Receipt {
  messageId: string;
  popReceipt: string;
}

export const LONGEST_HIDING_MS = 7 * 86_400_000;
const NEVER_EXPIRES = -1;

// The SDK's defaults set no limit on a call, and wait long enough between tries to outlast a hiding.
const retryOptions = { maxTries: 3, retryDelayInMs: 250, maxRetryDelayInMs: 1_000 };
const LONGEST_CALL_MS = 10_000;

const seconds = (durationMs: number): number =>
  Math.ceil(Math.min(durationMs, LONGEST_HIDING_MS) / 1_000);

const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

const statusOf = (error: unknown): unknown =>
  (error as { statusCode?: unknown } | null)?.statusCode;

export const isForbidden = (error: unknown): boolean => statusOf(error) === 403;

export const isTooLarge = (error: unknown): boolean =>
  statusOf(error) === 413 || codeOf(error) === 'MessageTooLarge';

export const isQueueMissing = (error: unknown): boolean => codeOf(error) === 'QueueNotFound';

/** Whether the message has been deleted, or received or changed by someone else. */
export const isReceiptStale = (error: unknown): boolean =>
  codeOf(error) === 'PopReceiptMismatch' || codeOf(error) === 'MessageNotFound';

/** A Storage Queue with its poison queue. */
export class StorageQueue {
  private readonly queue: QueueClient;
  private readonly poisonQueue: QueueClient;

  constructor(
    connection: QueueConnection,
    name: string,
    private readonly clock: Clock = systemRuntime.clock,
  ) {
    this.queue = queueClient(connection, name, { retryOptions });
    this.poisonQueue = queueClient(connection, poisonQueueOf(name), { retryOptions });
  }

  get url(): string {
    return this.queue.url;
  }

  async receive(count: number, hiddenMs: number): Promise<DequeuedMessageItem[]> {
    const options = { numberOfMessages: count, visibilityTimeout: seconds(hiddenMs) };
    const received = await this.inTime((limit) =>
      this.queue.receiveMessages({ ...options, ...limit }),
    );
    return received.receivedMessageItems;
  }

  /** Rejects if the queue cannot be read. It spends no message's dequeue count. */
  async probe(): Promise<void> {
    await this.peek(1);
  }

  /** The first messages that are not hidden. */
  async peek(count: number): Promise<PeekedMessageItem[]> {
    const peeked = await this.inTime((limit) =>
      this.queue.peekMessages({ numberOfMessages: count, ...limit }),
    );
    return peeked.peekedMessageItems;
  }

  /** Hidden messages included. It may be too high, but never too low. */
  async count(): Promise<number> {
    const properties = await this.inTime((limit) => this.queue.getProperties(limit));
    return properties.approximateMessagesCount ?? 0;
  }

  /** Without `expiresAt`, the message never expires. */
  async send(text: string, hiddenMs = 0, expiresAt?: number): Promise<void> {
    const visibilityTimeout = seconds(hiddenMs);
    const messageTimeToLive =
      expiresAt === undefined ? NEVER_EXPIRES : Math.ceil((expiresAt - this.clock.now()) / 1_000);
    await this.inTime((limit) =>
      this.queue.sendMessage(text, { visibilityTimeout, messageTimeToLive, ...limit }),
    );
  }

  /** Hides a message from now on for this long. Without `text`, it keeps the one that it has. */
  async hide(
    { messageId, popReceipt }: Receipt,
    hiddenMs: number,
    text?: string,
  ): Promise<Receipt> {
    const updated = await this.inTime((limit) =>
      this.queue.updateMessage(messageId, popReceipt, text, seconds(hiddenMs), limit),
    );
    return { messageId, popReceipt: updated.popReceipt ?? popReceipt };
  }

  async delete({ messageId, popReceipt }: Receipt): Promise<void> {
    await this.inTime((limit) => this.queue.deleteMessage(messageId, popReceipt, limit));
  }

  /** Puts the text in the poison queue for good, creating that queue if need be. */
  async poison(text: string): Promise<void> {
    const send = (): Promise<unknown> =>
      this.inTime((limit) =>
        this.poisonQueue.sendMessage(text, { messageTimeToLive: NEVER_EXPIRES, ...limit }),
      );
    try {
      await send();
    } catch (error) {
      if (!isQueueMissing(error)) throw error;
      await this.inTime((limit) => this.poisonQueue.createIfNotExists(limit));
      await send();
    }
  }

  private async inTime<Result>(
    call: (limit: { abortSignal: AbortSignal }) => Promise<Result>,
  ): Promise<Result> {
    const controller = new AbortController();
    const timer = this.clock.setTimer(() => controller.abort(), LONGEST_CALL_MS);
    try {
      return await call({ abortSignal: controller.signal });
    } finally {
      timer.cancel();
    }
  }
}
