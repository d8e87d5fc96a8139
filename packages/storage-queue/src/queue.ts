import type { DequeuedMessageItem, PeekedMessageItem, QueueClient } from '@azure/storage-queue';
import { queueClient, type QueueConnection } from '@holdfast/connections';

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
const inTime = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(10_000) });

const seconds = (durationMs: number): number =>
  Math.ceil(Math.min(durationMs, LONGEST_HIDING_MS) / 1_000);

const codeOf = (error: unknown): unknown => (error as { code?: unknown } | null)?.code;

export const isQueueMissing = (error: unknown): boolean => codeOf(error) === 'QueueNotFound';

/** Whether the message has been deleted, or received or changed by someone else. */
export const isReceiptStale = (error: unknown): boolean =>
  codeOf(error) === 'PopReceiptMismatch' || codeOf(error) === 'MessageNotFound';

/** A Storage Queue with its poison queue. */
export class StorageQueue {
  private readonly queue: QueueClient;
  private readonly poisonQueue: QueueClient;

  constructor(connection: QueueConnection, name: string) {
    this.queue = queueClient(connection, name, { retryOptions });
    this.poisonQueue = queueClient(connection, poisonQueueOf(name), { retryOptions });
  }

  get url(): string {
    return this.queue.url;
  }

  async receive(count: number, hiddenMs: number): Promise<DequeuedMessageItem[]> {
    const { receivedMessageItems } = await this.queue.receiveMessages({
      numberOfMessages: count,
      visibilityTimeout: seconds(hiddenMs),
      ...inTime(),
    });
    return receivedMessageItems;
  }

  /** Rejects if the queue cannot be read. It spends no message's dequeue count. */
  async probe(): Promise<void> {
    await this.queue.peekMessages(inTime());
  }

  /** The first messages that are not hidden. */
  async peek(count: number): Promise<PeekedMessageItem[]> {
    const peeked = await this.queue.peekMessages({ numberOfMessages: count, ...inTime() });
    return peeked.peekedMessageItems;
  }

  /** Hidden messages included. It may be too high, but never too low. */
  async count(): Promise<number> {
    return (await this.queue.getProperties(inTime())).approximateMessagesCount ?? 0;
  }

  async send(text: string): Promise<void> {
    await this.queue.sendMessage(text, { messageTimeToLive: NEVER_EXPIRES, ...inTime() });
  }

  /** Hides a message from now on for this long, and leaves its text alone. */
  async hide({ messageId, popReceipt }: Receipt, hiddenMs: number): Promise<Receipt> {
    const updated = await this.queue.updateMessage(
      messageId,
      popReceipt,
      undefined,
      seconds(hiddenMs),
      inTime(),
    );
    return { messageId, popReceipt: updated.popReceipt ?? popReceipt };
  }

  async delete({ messageId, popReceipt }: Receipt): Promise<void> {
    await this.queue.deleteMessage(messageId, popReceipt, inTime());
  }

  /** Puts the text in the poison queue for good, creating that queue if need be. */
  async poison(text: string): Promise<void> {
    const send = (): Promise<unknown> =>
      this.poisonQueue.sendMessage(text, { messageTimeToLive: NEVER_EXPIRES, ...inTime() });
    try {
      await send();
    } catch (error) {
      if (!isQueueMissing(error)) throw error;
      await this.poisonQueue.createIfNotExists(inTime());
      await send();
    }
  }
}
