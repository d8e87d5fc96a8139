import { isConnection, type Endpoint, type ServiceBusConnection } from '@holdfast/connections';
import { is, type Rules } from '@holdfast/core';

import type { CheckResult } from './result';

/** The options of `verify`. Every entity that they name must be empty, and used by nothing else. */
export interface VerifyOptions {
  connection: ServiceBusConnection;
  /** A queue without sessions. */
  queueName: string;
  /** A queue that requires sessions. */
  sessionQueue?: string;
  /** A topic whose only subscription is `subscriptionName`. */
  topicName?: string;
  subscriptionName?: string;
  /** The storage account in which to create a table and a queue for this run. */
  storage?: string | Endpoint;
  /** For that queue, if `storage` is the endpoint of the table service. Default: `storage`. */
  queueConnection?: string | Endpoint;
  /** Tries the Functions host instead of the services. An app with `verificationTriggers` must be running. */
  host?: boolean;
  /** With `host`: the queue of the app's batch trigger. */
  batchQueue?: string;
  /** The names of the checks to run, after `alone` if they use Service Bus. Default: all. */
  only?: readonly string[];
  /** How long to wait for each thing that should happen. Default 20,000, or 60,000 with `host`. */
  timeoutMs?: number;
  /** Ends the run, which cleans up and then resolves with what it has found. */
  signal?: AbortSignal;
  /** Called as each check begins, with the results so far. */
  onProgress?: (progress: { check: string; finished: readonly CheckResult[] }) => void;
}

// Never a client: a TableClient names its table, and the run deletes the table that it uses.
const isAccount = is.rule(
  'a connection string, the name of an app setting or { endpoint, credential }',
  (value) => isConnection.table.accepts(value) && isConnection.queue.accepts(value),
);

export const verifyRules: Rules<VerifyOptions> = {
  connection: is.required(isConnection.serviceBus),
  queueName: is.required(is.text),
  sessionQueue: is.text,
  topicName: is.text,
  subscriptionName: is.text,
  storage: isAccount,
  queueConnection: isAccount,
  host: is.boolean,
  batchQueue: is.text,
  only: is.listOf(is.text),
  timeoutMs: is.number(1),
  signal: is.signal,
  onProgress: is.function,
};
