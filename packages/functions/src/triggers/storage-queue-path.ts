import type { InvocationContext } from '@azure/functions';
import { BoundedMap, errorLine, HoldfastError, waitUnless, type Runtime } from '@holdfast/core';
import {
  isTryLater,
  type Arrangement,
  type Outcome,
  type Processor,
  type Received,
} from '@holdfast/recovery';
import {
  encodeText,
  expiryOf,
  isReceiptStale,
  poison,
  QueueRetries,
  splitTrailer,
  toQueueDelivery,
  withTrailerAfterBody,
  type MessageEncoding,
  type QueueDelivery,
  type QueueMessage,
  type Receipt,
  type Retriable,
  type StorageQueue,
  type Trailer,
} from '@holdfast/storage-queue';

import type { InvocationBudget } from '../host/invocation-budget';
import type { FunctionContext } from './bindings';

type HostMessage = QueueMessage & Receipt;

interface PathOptions<Body> {
  owner: string;
  source: string;
  processor: Processor<Body, FunctionContext>;
  runtime: Runtime;
  queue: () => StorageQueue;
  encoding: MessageEncoding;
  maxDequeueCount: number;
  /** Why this function's messages must never get a trailer, if so. */
  whyNoTrailer?: string;
}

const COPIES_REMEMBERED = 5_000;

function messageOf(content: Buffer | undefined, invocation: InvocationContext): HostMessage {
  const metadata = invocation.triggerMetadata ?? {};
  const { body, trailer } = splitTrailer(content ?? Buffer.alloc(0));
  if (trailer && 'queueTrigger' in metadata) metadata.queueTrigger = body.toString();
  return {
    messageId: String(metadata.id),
    popReceipt: String(metadata.popReceipt),
    body,
    trailer,
    dequeueCount: Number(metadata.dequeueCount),
    insertedOn: new Date(String(metadata.insertionTime)),
    expiresOn: new Date(String(metadata.expirationTime)),
  };
}

function notFinished(owner: string, messageId: string, outcome: Outcome): Error {
  const fate = isTryLater(outcome)
    ? `will be tried again in ${Math.ceil(outcome.delayMs / 1_000)} s`
    : 'goes back to the host';
  const cause = outcome.error ? ` ${errorLine(outcome.error)}` : '';
  return new HoldfastError(`${owner}: message ${messageId} ${fate}.${cause}`);
}

/**
 * Takes a Storage Queue trigger's messages to their end. The host poisons a message after a few dequeues,
 * whatever its text says, so a history is recorded in a copy, whose dequeue count starts again.
 */
export class StorageQueuePath<Body> {
  private readonly retries: QueueRetries;
  private readonly copied = new BoundedMap<string, true>(COPIES_REMEMBERED);

  constructor(private readonly options: PathOptions<Body>) {
    this.retries = new QueueRetries(options.processor.settings, options.runtime);
  }

  /** The host deletes a message when its function returns, so this rejects if the message must stay. */
  async process(content: Buffer | undefined, budget: InvocationBudget): Promise<Outcome> {
    const { owner, source, processor, runtime, queue, encoding, whyNoTrailer } = this.options;
    const { invocation } = budget;
    const message = messageOf(content, invocation);
    const delivery = toQueueDelivery(message, source, processor.settings, runtime.clock.now());
    const retriable: Retriable = {
      isLastDequeue: message.dequeueCount >= this.options.maxDequeueCount,
      whyNoTrailer,
      hide: (delayMs) => this.hide(message, delayMs, received),
      record: (trailer, delayMs) => this.copy(message, trailer, delayMs),
    };
    let isFinished = false;
    const received: Received<QueueDelivery> = {
      delivery,
      lease: budget.lease.child(),
      logger: budget.logger,
      redelivery: {
        arrange: async (later) =>
          (await budget.inTime(this.retries.arrange(retriable, later, received))) ?? {
            result: 'not-arranged',
          },
      },
      async settle(settlement) {
        if (settlement.type === 'dead-letter') {
          const text = encodeText(message.body, encoding);
          // A replay would put the trailer back in the queue.
          await budget.requireInTime(
            whyNoTrailer
              ? queue().poison(text)
              : poison(queue(), text, encoding, delivery, settlement),
          );
        }
        isFinished = settlement.type === 'dead-letter' || settlement.type === 'complete';
      },
      isLockLost: () => false,
    };
    const outcome = await processor.process(received, { invocation });
    if (!isFinished) throw notFinished(owner, delivery.messageId, outcome);
    return outcome;
  }

  private async hide(
    receipt: Receipt,
    delayMs: number,
    { lease }: Received<QueueDelivery>,
  ): Promise<Arrangement> {
    try {
      await this.options.queue().hide(receipt, delayMs);
      return { result: 'hidden', delayMs };
    } catch (error) {
      if (!isReceiptStale(error)) throw error;
      // The host has renewed the hiding, and only it has the new receipt. It goes on renewing for
      // as long as we run, and then releases the message.
      await waitUnless(lease.signal, delayMs, lease.clock);
      return { result: 'hidden', delayMs: 0 };
    }
  }

  private async copy(
    message: HostMessage,
    trailer: Trailer,
    delayMs: number,
  ): Promise<Arrangement | undefined> {
    const { copied, options } = this;
    // The host could not delete the original, and it came back. A second copy would double its retries.
    if (copied.has(message.messageId)) return { result: 'copied' };
    const text = withTrailerAfterBody(message.body, options.encoding, trailer);
    if (text === undefined) return undefined;

    await options.queue().send(text, delayMs, expiryOf(message));
    copied.set(message.messageId, true);
    return { result: 'copied' };
  }
}
