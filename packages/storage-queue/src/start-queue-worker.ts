import { ConnectionError } from '@holdfast/connections';
import { checkOptions, describeError, errorLine } from '@holdfast/core';
import { logPolicyEvents, type Worker } from '@holdfast/recovery';

import { Consumer } from './consumer';
import { checkedQueueName } from './names';
import { queueWorkerRules, type QueueWorkerOptions } from './options';
import { isQueueMissing, StorageQueue } from './queue';

function cannotOpen(name: string, error: unknown): Error {
  const advice = isQueueMissing(error)
    ? 'It does not exist in this storage account: check its name, or create it.'
    : 'Check the connection, its key or role, and the network.';
  const message = `Cannot open "${name}". ${advice} (${errorLine(describeError(error))})`;
  return new ConnectionError(message, { cause: error });
}

/** Runs a handler on a Storage Queue's messages. Resolves once it is receiving. */
export async function startQueueWorker<Body = unknown>(
  options: QueueWorkerOptions<Body>,
): Promise<Worker> {
  checkOptions('startQueueWorker', options, queueWorkerRules);
  const name = checkedQueueName('startQueueWorker', options.queueName);
  const queue = new StorageQueue(options.connection, name);
  const consumer = new Consumer(queue, name, options);
  await queue.probe().catch((error: unknown) => {
    throw cannotOpen(name, error);
  });

  const policyLog = logPolicyEvents(options.logger);
  consumer.start();
  let stopping: Promise<void> | undefined;
  return { stop: () => (stopping ??= consumer.stop().then(() => policyLog.dispose())) };
}
