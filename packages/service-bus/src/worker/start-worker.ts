import { leaseServiceBus } from '../sdk/client';
import { checkOptions, OptionError, waitAtMost } from '@holdfast/core';
import { logPolicyEvents, workerControls, type Worker } from '@holdfast/recovery';

import { requireCopyQueue, sourceOf } from '../source';
import { workerRules, type WorkerOptions } from './options';
import { QueueConsumer } from './queue-consumer';
import { SessionConsumer } from './session-consumer';
import { Workshop, type Consumer } from './workshop';

// Closing waits for the broker's answer, which a dead connection never gives.
const CLOSE_WITHIN_MS = 5_000;

/** Runs a handler on a queue's or a subscription's messages. Resolves once it is receiving. */
export async function startWorker<Body = unknown>(given: WorkerOptions<Body>): Promise<Worker> {
  const options = given as unknown as WorkerOptions<never>;
  checkOptions('startWorker', options, workerRules);
  const source = sourceOf('startWorker', options);
  if (options.sessions && options.retryQueue) {
    throw new OptionError('startWorker: sessions are retried in place, so leave out retryQueue.');
  }
  const copyQueue = options.sessions ? undefined : requireCopyQueue('startWorker', source);
  const workshop = new Workshop(source, options);

  const { client, release } = leaseServiceBus(options.connection);
  const consumer: Consumer = copyQueue
    ? new QueueConsumer(client, workshop, copyQueue)
    : new SessionConsumer(client, workshop, source.entities[0]);
  const policyLog = logPolicyEvents(options.logger);

  async function stop(): Promise<void> {
    const finished = workshop.inFlight.stop(workerControls(options).stopGraceMs);
    workshop.slots.close();
    consumer.halt();
    await finished;
    policyLog.dispose();
    workshop.pause.dispose();
    await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([consumer.close?.()]));
    await waitAtMost(CLOSE_WITHIN_MS, Promise.allSettled([release()]));
  }

  try {
    await consumer.start();
  } catch (error) {
    await stop();
    throw error;
  }
  let stopping: Promise<void> | undefined;
  return { stop: () => (stopping ??= stop()) };
}
