import { resolveConnection } from '@holdfast/connections';
import { checkOptions, is, systemRuntime } from '@holdfast/core';
import { Processor, type BodyOf, type BodyOption, type BodySource } from '@holdfast/recovery';
import { checkedQueueName, settingsWithin, StorageQueue } from '@holdfast/storage-queue';

import { defaultInbox } from '../default-inbox';
import { HostJson } from '../host/host-json';
import { InvocationBudget, joinApp } from '../host/invocation-budget';
import { library } from '../host/library';
import { ownerOf } from '../names';
import {
  bindingsOf,
  resultOf,
  triggerRules,
  withFreshOutputs,
  type Bindings,
  type TriggerOptions,
} from './bindings';
import { StorageQueuePath } from './storage-queue-path';

/** What `storageQueue` takes. */
export interface StorageQueueOptions<Body = unknown> extends TriggerOptions<Body> {
  /** It may hold `%SETTING%`. */
  queueName: string;
}

// The host fills in an expression before our code runs, so it would put a trailer in a blob's path, say.
function whyNoTrailer(bindings: Bindings): string | undefined {
  return /\{queueTrigger/i.test(JSON.stringify(bindingsOf(bindings)))
    ? 'A binding of the function uses {queueTrigger}, which a trailer would change.'
    : undefined;
}

/** Registers a function on a Storage Queue, whose failures are retried with backoff. */
export function storageQueue<
  Body extends BodyOf<Option, Check>,
  Option extends BodyOption = BodyOption,
  Check = unknown,
>(name: string, options: StorageQueueOptions<Body> & BodySource<Option, Check>): void {
  const owner = ownerOf('storageQueue', name);
  checkOptions(owner, options, { queueName: is.required(is.text), ...triggerRules });
  const { connection, queueName, logger } = options;
  const source = checkedQueueName(owner, queueName);
  resolveConnection(connection, 'queue');

  const { functionTimeoutMs: limitMs, maxDequeueCount, queueEncoding } = HostJson.ofThisApp();
  const runtime = systemRuntime;
  const settings = settingsWithin(owner, maxDequeueCount, options.retry);
  const processor = new Processor(
    owner,
    withFreshOutputs(options),
    runtime,
    defaultInbox,
    settings,
  );
  let queue: StorageQueue | undefined;
  const path = new StorageQueuePath({
    owner,
    source,
    processor,
    runtime,
    queue: () => (queue ??= new StorageQueue(connection, source, runtime.clock)),
    encoding: queueEncoding,
    maxDequeueCount,
    whyNoTrailer: whyNoTrailer(options),
  });

  library().app.generic(name, {
    // As text, a JSON body would be parsed, and its keys would replace the metadata of the same name.
    trigger: { type: 'queueTrigger', name: 'message', connection, queueName, dataType: 'binary' },
    ...bindingsOf(options),
    handler: (body: Buffer | undefined, invocation) =>
      InvocationBudget.run(invocation, { limitMs, logger, runtime }, async (budget) =>
        resultOf(await path.process(body, budget), invocation, options),
      ),
  });
  joinApp(logger, async () => (queue = undefined));
}
