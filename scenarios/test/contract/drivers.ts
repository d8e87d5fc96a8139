import { ServiceBusClient, type ServiceBusReceivedMessage } from '@azure/service-bus';
import { serviceBusQueue, storageQueue } from '@holdfast/functions';
import { classify, type Logger } from '@holdfast/policies';
import { deadLetter, reschedule, startWorker, type WorkerOptions } from '@holdfast/service-bus';
import { startQueueWorker } from '@holdfast/storage-queue';
import { startTestHost } from '@holdfast/testing';

import type { Queue } from './queues';

export interface App {
  handler(body: number, context: { signal: AbortSignal }): unknown;
  retry: WorkerOptions['retry'];
  logger: Logger;
}

export interface Tuning {
  /** A batch that is not full waits a second for more. */
  batchSize: number;
  concurrency: number;
  lockMs: number;
  stopGraceMs: number;
  functionTimeout?: string;
  /** More app settings, for a trigger. */
  settings?: Record<string, string>;
}

export interface Running {
  stop(): Promise<void>;
  /** What `reschedule` and `deadLetter` rejected with. */
  rejections?: unknown[];
  /** What they resolved with. A caller gets this in place of a report. */
  results?: object[];
}

/** Runs an app on a queue in one of the ways that a user can. */
export type Driver = (queue: Queue, app: App, tuning: Tuning) => Promise<Running>;

export const worker =
  (options: { sessions: boolean }): Driver =>
  ({ connection, name }, app, { concurrency, stopGraceMs }) =>
    startWorker({ connection, queueName: name, concurrency, stopGraceMs, ...options, ...app });

export const trigger =
  (options: { sessions: boolean; cardinality: 'one' | 'many' }): Driver =>
  ({ connection, name }, app, { batchSize, concurrency, functionTimeout, settings }) =>
    startTestHost({
      settings: { Bus: connection, ...settings },
      hostJson: {
        functionTimeout,
        extensions: {
          serviceBus: { maxConcurrentCalls: concurrency, maxMessageBatchSize: batchSize },
        },
      },
      load: () =>
        serviceBusQueue('orders', {
          connection: 'Bus',
          queueName: name,
          ...(options.cardinality === 'many' && !options.sessions && { concurrency }),
          ...options,
          ...app,
        }),
    });

export const storageWorker: Driver = (
  { connection, name },
  app,
  { concurrency, lockMs, stopGraceMs },
) =>
  startQueueWorker({
    connection,
    queueName: name,
    visibilityTimeoutMs: lockMs,
    maxPollIntervalMs: 50,
    concurrency,
    stopGraceMs,
    ...app,
  });

export const storageTrigger: Driver = (
  { connection, name },
  app,
  { concurrency, functionTimeout, settings },
) =>
  startTestHost({
    settings: { Storage: connection, ...settings },
    hostJson: { functionTimeout, extensions: { queues: { batchSize: concurrency } } },
    load: () => storageQueue('orders', { connection: 'Storage', queueName: name, ...app }),
  });

/** The loop that a user of `reschedule` and `deadLetter` writes. */
export const ownReceiver: Driver = async ({ connection, name }, { handler, retry, logger }) => {
  const client = new ServiceBusClient(connection);
  const receiver = client.createReceiver(name, { maxAutoLockRenewalDurationInMs: 0 });
  const sender = client.createSender(name);
  const stopping = new AbortController();
  const { signal } = stopping;
  const rejections: unknown[] = [];
  const results: object[] = [];

  async function handle(message: ServiceBusReceivedMessage): Promise<unknown> {
    try {
      await handler(message.body, { signal });
    } catch (error) {
      if (signal.aborted) return;
      if (classify(error).kind !== 'permanent')
        return results.push(await reschedule({ receiver, sender, message, error, retry, logger }));
      await deadLetter({ receiver, message, error });
      return results.push({ action: 'dead-letter' });
    }
    return receiver.completeMessage(message);
  }

  async function receive(): Promise<void> {
    for await (const message of receiver.getMessageIterator({ abortSignal: signal }))
      await handle(message).catch((error) => rejections.push(error));
  }

  const receiving = receive().catch((error) => {
    if (!signal.aborted) throw error;
  });
  return {
    rejections,
    results,
    async stop() {
      stopping.abort();
      await receiving;
      await client.close();
    },
  };
};
