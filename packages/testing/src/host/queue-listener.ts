import type { DequeuedMessageItem } from '@azure/storage-queue';
import { queueClient, unlessStatus } from '@holdfast/connections';
import { waitUnless } from '@holdfast/core';
import { decodeText } from '@holdfast/storage-queue';

import { virtualTimeDriver } from '../virtual-time';
import { connectionOf, nameIn } from './connections';
import type { RegisteredFunction } from './core';
import { triggerOf } from './language-worker';
import { receiveLoop, withRenewal, type HostContext, type Listener } from './listener';
import { asJson, withBodyKeys, type Metadata, type TriggerInput } from './rpc';

const HIDDEN_MS = 600_000;
const NEVER_EXPIRES = -1;
// The SDK's default waits would hold up a stop for many seconds once the storage account is gone.
const retryOptions = { maxTries: 3, retryDelayInMs: 250, maxRetryDelayInMs: 1_000 };
const POLL_EVERY_MS = 100;
const REAL_HOSTS_POLL_MS = 60_000;

/** No test wants to wait the real host's minute, nor to poll ten times for each second that it skips. */
function untilNextPoll(stopping: AbortSignal, configuredMs?: number): Promise<unknown> {
  const driver = virtualTimeDriver();
  if (configuredMs !== undefined || !driver)
    return waitUnless(stopping, configuredMs ?? POLL_EVERY_MS);
  const due = new AbortController();
  void driver.realWait(POLL_EVERY_MS).then(() => due.abort());
  return waitUnless(AbortSignal.any([stopping, due.signal]), REAL_HOSTS_POLL_MS);
}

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
function unlessStale(error: { code?: string }): void {
  if (error.code !== 'PopReceiptMismatch' && error.code !== 'MessageNotFound') throw error;
}

/** Feeds a Storage Queue trigger, and deletes, releases or poisons as the host does. */
export function queueListener(target: RegisteredFunction, host: HostContext): Listener {
  const { config, journal, worker, stopping } = host;
  const [, trigger] = triggerOf(target);
  const name = nameIn(trigger, 'queueName').toLowerCase();
  const connection = connectionOf(trigger, 'queue');
  const queue = queueClient(connection, name, { retryOptions });
  const poisonQueue = queueClient(connection, `${name}-poison`, { retryOptions });
  const { queueEncoding, maxDequeueCount } = config;
  const batchSize = Math.min(config.count('extensions.queues.batchSize') ?? 16, 32);
  const pollEveryMs = config.durationMs('extensions.queues.maxPollingInterval');
  const releaseAfterMs = config.durationMs('extensions.queues.visibilityTimeout') ?? 0;

  async function dispatch(item: DequeuedMessageItem): Promise<void> {
    const { messageId } = item;
    let { popReceipt } = item;
    async function hide(forMs: number): Promise<void> {
      const seconds = Math.ceil(forMs / 1_000);
      const updated = await queue.updateMessage(messageId, popReceipt, undefined, seconds);
      popReceipt = updated.popReceipt ?? popReceipt;
    }
    async function remove(): Promise<void> {
      await queue.deleteMessage(messageId, popReceipt).catch(unlessStale);
    }
    async function poison(): Promise<void> {
      await poisonQueue.createIfNotExists();
      await poisonQueue.sendMessage(item.messageText, { messageTimeToLive: NEVER_EXPIRES });
      await remove();
    }
    const body = decodeText(item.messageText, queueEncoding);
    if (!body || item.dequeueCount > maxDequeueCount) return poison();

    const renew = async (): Promise<Date> => {
      await hide(HIDDEN_MS);
      return new Date(Date.now() + HIDDEN_MS);
    };
    const invocation = await withRenewal(
      { until: item.nextVisibleOn, renew, forMs: Infinity },
      () => worker.invoke(target, () => queueInput(item, body, trigger.dataType === 'binary')),
    );
    try {
      if (invocation.status === 'succeeded') await remove();
      else if (item.dequeueCount >= maxDequeueCount) await poison();
      else await hide(releaseAfterMs).catch(unlessStale);
    } finally {
      journal.record(invocation);
    }
  }

  return () =>
    receiveLoop(host, `"${target.name}" on ${name}`, batchSize, async (room) => {
      const options = { numberOfMessages: room, visibilityTimeout: HIDDEN_MS / 1_000 };
      // A queue that does not exist yet is an empty one.
      const response = await queue.receiveMessages(options).catch(unlessStatus(404));
      const items = response?.receivedMessageItems ?? [];
      if (items.length === 0) await untilNextPoll(stopping, pollEveryMs);
      return items.map((item) => () => dispatch(item));
    });
}
