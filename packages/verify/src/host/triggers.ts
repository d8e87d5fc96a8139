import { constant } from '@holdfast/backoff';
import { PermanentError, RetryLater, TransientError } from '@holdfast/classification';
import { checkOptions, is, sleep } from '@holdfast/core';
import { serviceBusQueue, storageQueue, type FunctionContext } from '@holdfast/functions';
import type { HandlerContext } from '@holdfast/recovery';

import { openTable, tableNameOf } from '../scratch/storage';
import { HOST_STORAGE_QUEUE, probeIn } from './probe';
import { readSightings, writeSighting } from './sightings';

/** The options of `verificationTriggers`. Each queue must be one that nothing else uses. */
export interface VerificationTriggersOptions {
  /** The name of the app setting for Service Bus. */
  connection: string;
  queueName: string;
  batchQueue?: string;
  /** A queue that requires sessions. */
  sessionQueue?: string;
  /** The name of the app setting for the storage account. Default `AzureWebJobsStorage`. */
  storage?: string;
}

const RETRY_AFTER_MS = 1_000;
const STRANGER_WAITS_MS = 3_600_000;

async function handle(
  storage: string,
  body: Buffer,
  context: HandlerContext & FunctionContext,
): Promise<void> {
  const probe = probeIn(body);
  // Returning would complete it.
  if (!probe)
    throw new RetryLater('This queue is only for holdfast verify.', { afterMs: STRANGER_WAITS_MS });
  const table = openTable(storage, tableNameOf(probe.holdfastVerify));
  // Its run is over.
  if (!(await table.exists())) return;

  const { name, plan, holdMs = 0 } = probe;
  const { attempt, idempotencyKey, message, invocation, signal } = context;
  const isFirstRun = (await readSightings(table, [name])).length === 0;
  await writeSighting(table, {
    name,
    attempt,
    idempotencyKey,
    messageId: message.messageId,
    correlationId: message.correlationId,
    body: body.toString('base64'),
    properties: message.applicationProperties,
    invocationId: invocation.invocationId,
  });
  if (isFirstRun) await sleep(holdMs, signal);

  if (plan === 'succeed') return;
  if (plan === 'fail-once' && !isFirstRun) return;
  if (plan === 'fail-once') throw new TransientError('A test.');
  if (plan === 'later-then-reject' && isFirstRun)
    throw new RetryLater('A test.', { afterMs: RETRY_AFTER_MS });
  throw new PermanentError('A test.', { reason: 'Verified' });
}

/** Registers the functions through which `verify({ host: true })` tries the Functions host. */
export function verificationTriggers(options: VerificationTriggersOptions): void {
  checkOptions('verificationTriggers', options, {
    connection: is.required(is.text),
    queueName: is.required(is.text),
    batchQueue: is.text,
    sessionQueue: is.text,
    storage: is.text,
  });
  const {
    connection,
    queueName,
    batchQueue,
    sessionQueue,
    storage = 'AzureWebJobsStorage',
  } = options;
  const shared = {
    body: 'bytes',
    retry: { backoff: constant({ delayMs: RETRY_AFTER_MS }), parkInOutage: false },
    handler: (body: Buffer, context: HandlerContext & FunctionContext) =>
      handle(storage, body, context),
  } as const;

  serviceBusQueue('holdfastVerify', { ...shared, connection, queueName });
  if (batchQueue)
    serviceBusQueue('holdfastVerifyBatches', {
      ...shared,
      connection,
      queueName: batchQueue,
      cardinality: 'many',
    });
  if (sessionQueue)
    serviceBusQueue('holdfastVerifySessions', {
      ...shared,
      connection,
      queueName: sessionQueue,
      sessions: true,
    });
  storageQueue('holdfastVerifyStorageQueue', {
    ...shared,
    connection: storage,
    queueName: HOST_STORAGE_QUEUE,
  });
}
