import { isConnection, type QueueConnection } from '@holdfast/connections';
import { is, type Rules } from '@holdfast/core';
import {
  handlerRules,
  workerControlRules,
  type HandlerOptions,
  type WorkerControls,
} from '@holdfast/recovery';

import { LONGEST_HIDING_MS } from './queue';
import { isEncoding, type MessageEncoding } from './text';

/** What `startQueueWorker` takes. */
export interface QueueWorkerOptions<Body = unknown> extends HandlerOptions<Body>, WorkerControls {
  connection: QueueConnection;
  /** It may hold `%SETTING%`. */
  queueName: string;
  /** Default `'base64'`, as in Azure Functions. Use `'none'` for text sent as it is. */
  encoding?: MessageEncoding;
  /** How long a message is hidden at a time while it is handled, and so after a crash. Default 60,000. */
  visibilityTimeoutMs?: number;
  /** The longest wait between polls of an empty queue. Default 5,000. */
  maxPollIntervalMs?: number;
}

export const queueWorkerRules: Rules<QueueWorkerOptions<never>> = {
  connection: is.required(isConnection.queue),
  queueName: is.required(is.text),
  ...handlerRules,
  ...workerControlRules,
  encoding: isEncoding,
  visibilityTimeoutMs: is.number(1_000, LONGEST_HIDING_MS),
  maxPollIntervalMs: is.number(1),
};
