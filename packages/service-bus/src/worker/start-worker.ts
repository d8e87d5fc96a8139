import { checkOptions, OptionError, systemRuntime } from '@holdfast/core';
import {
  WorkerContext,
  type BodyOf,
  type BodyOption,
  type BodySource,
  type Worker,
} from '@holdfast/recovery';

import { leaseServiceBus } from '../sdk/client';
import { requireCopyQueue, sourceOf } from '../source';
import { workerRules, type WorkerOptions } from './options';
import { QueueConsumer } from './queue-consumer';
import { SessionConsumer } from './session-consumer';

/** Runs a handler on a queue's or a subscription's messages. Resolves once it is receiving. */
export function startWorker<
  Body extends BodyOf<Option, Check>,
  Option extends BodyOption = BodyOption,
  Check = unknown,
>(options: WorkerOptions<Body> & BodySource<Option, Check>): Promise<Worker> {
  return start(options as unknown as WorkerOptions<never>);
}

async function start(options: WorkerOptions<never>): Promise<Worker> {
  checkOptions('startWorker', options, workerRules);
  const source = sourceOf('startWorker', options);
  if (options.sessions && options.retryQueue) {
    throw new OptionError('startWorker: sessions are retried in place, so leave out retryQueue.');
  }
  const copyQueue = options.sessions ? undefined : requireCopyQueue('startWorker', source);
  const context = new WorkerContext('startWorker', source.name, options, systemRuntime);

  const connection = leaseServiceBus(options.connection);
  const route = { source, entity: source.entities[0], preserveExpiry: options.preserveExpiry };
  return context.start(
    copyQueue
      ? new QueueConsumer(connection, context, route, copyQueue)
      : new SessionConsumer(connection, context, route),
  );
}
