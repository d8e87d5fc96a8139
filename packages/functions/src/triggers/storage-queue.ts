import type { InvocationContext } from '@azure/functions';
import { HostJson } from '../host/host-json';
import { expandSettings, resolveConnection } from '@holdfast/connections';
import { checkOptions, errorLine, HoldfastError, is, waitUnless } from '@holdfast/core';
import { isTryLater, Processor, type Delivery, type Outcome } from '@holdfast/recovery';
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

import {
  bindingsOf,
  resultOf,
  triggerRules,
  withFreshOutputs,
  type TriggerOptions,
} from './bindings';
import { library } from '../host/library';
import { joinApp, Run } from '../host/run';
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
  const processor = new Processor(owner, {
    ...options,
    retry: retryWithin(owner, maxDequeueCount, options.retry),
    handler: withFreshOutputs(options),
  });
  let queue: StorageQueue | undefined;
  const open = (): StorageQueue => (queue ??= new StorageQueue(connection, source));

  async function carryOut(
    message: QueueMessage & Receipt,
    { interruption }: Delivery,
    outcome: Outcome,
  ): Promise<Outcome> {
    if (outcome.action === 'dead-letter')
      await open().poison(encodeText(message.body, queueEncoding));
    if (!isTryLater(outcome)) return outcome;
    try {
      await open().hide(message, outcome.delayMs);
      return outcome;
    } catch (error) {
      if (!isReceiptStale(error)) throw error;
      // The host has renewed the hiding, and only it has the new receipt. It goes on renewing for
      // as long as we run, and then releases the message.
      await waitUnless(interruption.signal, outcome.delayMs);
      return { ...outcome, delayMs: 0 };
    }
  }

  async function handle(message: QueueMessage & Receipt, run: Run): Promise<unknown> {
    const { invocation } = run;
    const delivery = run.adopt(
      toQueueDelivery(message, source, processor.policy, run.interruption()),
    );
    const decided = await processor.process(delivery, { invocation });
    const outcome = await run.settle(delivery, decided, carryOut(message, delivery, decided));
    processor.report(delivery, outcome);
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
      Run.of(invocation, { limitMs, logger }, (run) => handle(messageOf(body, invocation), run)),
  });
  joinApp(logger, async () => (queue = undefined));
}
