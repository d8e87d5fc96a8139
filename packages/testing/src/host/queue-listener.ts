import type { DequeuedMessageItem } from '@azure/storage-queue';
import { waitUnless } from '@holdfast/core';
import {
  decodeText,
  isQueueMissing,
  isReceiptStale,
  StorageQueue,
  type Receipt,
} from '@holdfast/storage-queue';

import { connectionOf, nameIn } from './connections';
import type { RegisteredFunction } from './core';
import { triggerOf } from './language-worker';
import { keepTaking, renewing, type HostParts, type Listener } from './listener';
import { asJson, withBodyKeys, type Metadata, type TriggerInput } from './rpc';

const HIDDEN_MS = 600_000;
// The real host backs off to a minute, which no test wants to wait for.
const POLL_EVERY_MS = 100;

function queueInput(item: DequeuedMessageItem, body: Buffer, isBinary: boolean): TriggerInput {
  const time = (date: Date): Metadata[string] =>
    asJson(date.toISOString().replace('.000Z', '+00:00'));
  const text = body.toString();
  const metadata: Metadata = {
    QueueTrigger: { string: text },
    Id: { string: item.messageId },
    PopReceipt: { string: item.popReceipt },
    DequeueCount: asJson(item.dequeueCount),
    InsertionTime: time(item.insertedOn),
    ExpirationTime: time(item.expiresOn),
    NextVisibleTime: time(item.nextVisibleOn),
  };
  return isBinary
    ? { data: { bytes: body }, metadata }
    : { data: { string: text }, metadata: withBodyKeys(metadata, text) };
}

// The function may have changed the message itself, and the host then leaves it alone.
function unlessStale(error: unknown): void {
  if (!isReceiptStale(error)) throw error;
}

/** Feeds a Storage Queue trigger, and deletes, releases or poisons as the host does. */
export function queueListener(target: RegisteredFunction, host: HostParts): Listener {
  const { config, journal, worker, stopping } = host;
  const [, trigger] = triggerOf(target);
  const name = nameIn(trigger, 'queueName').toLowerCase();
  const queue = new StorageQueue(connectionOf(trigger, 'queue'), name);
  const { queueEncoding, maxDequeueCount } = config;
  const batchSize = Math.min(config.count('extensions.queues.batchSize') ?? 16, 32);
  const releaseAfterMs = config.durationMs('extensions.queues.visibilityTimeout') ?? 0;

  async function dispatch(item: DequeuedMessageItem): Promise<void> {
    let receipt: Receipt = item;
    const remove = (): Promise<void> => queue.delete(receipt).catch(unlessStale);
    const poison = (): Promise<void> => queue.poison(item.messageText).then(remove);
    const body = decodeText(item.messageText, queueEncoding);
    if (!body || item.dequeueCount > maxDequeueCount) return poison();

    const renew = async (): Promise<Date> => {
      receipt = await queue.hide(receipt, HIDDEN_MS);
      return new Date(Date.now() + HIDDEN_MS);
    };
    const invocation = await renewing({ until: item.nextVisibleOn, renew, forMs: Infinity }, () =>
      worker.invoke(target, () => queueInput(item, body, trigger.dataType === 'binary')),
    );
    try {
      if (invocation.status === 'succeeded') await remove();
      else if (item.dequeueCount >= maxDequeueCount) await poison();
      else await queue.hide(receipt, releaseAfterMs).catch(unlessStale);
    } finally {
      journal.record(invocation);
    }
  }

  return () =>
    keepTaking(host, `"${target.name}" on ${name}`, batchSize, async (room) => {
      const items = await queue.receive(room, HIDDEN_MS).catch((error: unknown) => {
        if (isQueueMissing(error)) return [];
        throw error;
      });
      if (items.length === 0) await waitUnless(stopping, POLL_EVERY_MS);
      return items.map((item) => () => dispatch(item));
    });
}
