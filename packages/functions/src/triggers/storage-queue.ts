import type { InvocationContext } from '@azure/functions';
import { HostJson } from '../host/host-json';
import { expandSettings, resolveConnection } from '@holdfast/connections';
import {
  checkOptions,
  errorLine,
  HoldfastError,
  is,
  systemRuntime,
  waitUnless,
} from '@holdfast/core';
import {
  isTryLater,
  Processor,
  type Arrangement,
  type Delivery,
  type Outcome,
  type Received,
  type TryLater,
} from '@holdfast/recovery';
import {
  checkedQueueName,
  encodeText,
  isReceiptStale,
  retryWithin,
  StorageQueue,
  toQueueDelivery,
  type QueueMessage,
  type Receipt,
} from '@holdfast/storage-queue';

import { defaultInbox } from '../default-inbox';
import {
  bindingsOf,
  resultOf,
  triggerRules,
  withFreshOutputs,
  type TriggerOptions,
} from './bindings';
import { library } from '../host/library';
import { InvocationBudget, joinApp } from '../host/invocation-budget';
import { ownerOf } from '../names';

/** What `storageQueue` takes. */
export interface StorageQueueOptions<Body = unknown> extends TriggerOptions<Body> {
  /** It may hold `%SETTING%`. */
  queueName: string;
}

function messageOf(
  body: Buffer | undefined,
  invocation: InvocationContext,
): QueueMessage & Receipt {
  const metadata = invocation.triggerMetadata ?? {};
  return {
    messageId: String(metadata.id),
    popReceipt: String(metadata.popReceipt),
    body: body ?? Buffer.alloc(0),
    dequeueCount: Number(metadata.dequeueCount),
    insertedOn: new Date(String(metadata.insertionTime)),
    expiresOn: new Date(String(metadata.expirationTime)),
  };
}

function notFinished(owner: string, { messageId }: Delivery, outcome: Outcome): Error {
  const fate = isTryLater(outcome)
    ? `will be tried again in ${Math.ceil(outcome.delayMs / 1_000)} s`
    : 'goes back to the host';
  const cause = outcome.error ? ` ${errorLine(outcome.error)}` : '';
  return new HoldfastError(`${owner}: message ${messageId} ${fate}.${cause}`);
}

/** Registers a function on a Storage Queue, whose failures are retried with backoff. */
export function storageQueue<Body = unknown>(
  name: string,
  options: StorageQueueOptions<Body>,
): void {
  const owner = ownerOf('storageQueue', name);
  checkOptions(owner, options, { queueName: is.required(is.text), ...triggerRules });
  const { connection, queueName, logger } = options;
  const source = checkedQueueName(owner, expandSettings(queueName));
  resolveConnection(connection, 'queue');

  const { functionTimeoutMs: limitMs, maxDequeueCount, queueEncoding } = HostJson.ofThisApp();
  const runtime = systemRuntime;
  const processor = new Processor(
    owner,
    {
      ...options,
      retry: retryWithin(owner, maxDequeueCount, options.retry),
      handler: withFreshOutputs(options),
    },
    runtime,
    defaultInbox,
  );
  let queue: StorageQueue | undefined;
  const open = (): StorageQueue => (queue ??= new StorageQueue(connection, source));

  async function hide(
    receipt: Receipt,
    { delayMs }: TryLater,
    { lease }: Received,
  ): Promise<Arrangement> {
    try {
      await open().hide(receipt, delayMs);
      return { result: 'hidden', delayMs };
    } catch (error) {
      if (!isReceiptStale(error)) throw error;
      // The host has renewed the hiding, and only it has the new receipt. It goes on renewing for
      // as long as we run, and then releases the message.
      await waitUnless(lease.signal, delayMs, lease.clock);
      return { result: 'hidden', delayMs: 0 };
    }
  }

  async function handle(
    message: QueueMessage & Receipt,
    budget: InvocationBudget,
  ): Promise<unknown> {
    const { invocation } = budget;
    const delivery = toQueueDelivery(message, source, processor.settings, runtime.clock.now());
    const received: Received = {
      delivery,
      lease: budget.lease.child(),
      logger: budget.logger,
      redelivery: {
        canPark: false,
        arrange: async (later) =>
          (await budget.inTime(hide(message, later, received))) ?? { result: 'not-arranged' },
      },
      // The host does the rest, by whether the function returns or throws.
      async settle({ type }) {
        if (type === 'dead-letter')
          await budget.requireInTime(open().poison(encodeText(message.body, queueEncoding)));
      },
      isLockLost: () => false,
    };
    const outcome = await processor.process(received, { invocation });
    // The host deletes a message when its function returns, so one that must stay never returns.
    if (outcome.action !== 'complete' && outcome.action !== 'dead-letter')
      throw notFinished(owner, delivery, outcome);
    return resultOf(outcome, invocation, options);
  }

  library().app.generic(name, {
    // As text, a JSON body would be parsed, and its keys would replace the metadata of the same name.
    trigger: { type: 'queueTrigger', name: 'message', connection, queueName, dataType: 'binary' },
    ...bindingsOf(options),
    handler: (body: Buffer | undefined, invocation) =>
      InvocationBudget.run(invocation, { limitMs, logger, runtime }, (budget) =>
        handle(messageOf(body, invocation), budget),
      ),
  });
  joinApp(logger, async () => (queue = undefined));
}
