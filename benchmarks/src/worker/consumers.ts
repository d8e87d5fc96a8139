import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { startWorker } from 'holdfast/service-bus';

export interface Job {
  connectionString: string;
  queueName: string;
  concurrency: number;
  handler: 'succeeds' | 'fails' | 'takes 20 ms';
}

export type Stop = () => Promise<void>;

const handlers: Record<Job['handler'], () => unknown> = {
  succeeds: () => undefined,
  'takes 20 ms': () => sleep(20),
  fails() {
    throw Object.assign(new Error('Service Unavailable'), { statusCode: 503 });
  },
};

/** On its defaults, so each failure is logged, to a standard output that is discarded. */
async function holdfast(job: Job, onStart: () => void): Promise<Stop> {
  const { connectionString: connection, queueName, concurrency } = job;
  const work = handlers[job.handler];
  const handler = (): unknown => {
    onStart();
    return work();
  };
  const retry = { backoff: { delayMs: () => 600_000 } };
  const worker = await startWorker({ connection, queueName, concurrency, retry, handler });
  return () => worker.stop();
}

/** `subscribe()` with auto-complete. A failure schedules a copy, as people write it by hand. */
async function sdk(job: Job, onStart: () => void): Promise<Stop> {
  const client = new ServiceBusClient(job.connectionString);
  const sender = client.createSender(job.queueName);
  const work = handlers[job.handler];
  client.createReceiver(job.queueName).subscribe(
    {
      async processMessage({ body, applicationProperties }) {
        onStart();
        try {
          await work();
        } catch {
          const copy = { body, applicationProperties: { ...applicationProperties, attempt: 2 } };
          await sender.scheduleMessages(copy, new Date(Date.now() + 600_000));
        }
      },
      processError: async ({ error }) => console.error(error),
    },
    { maxConcurrentCalls: job.concurrency },
  );
  return () => client.close();
}

export const consumers = { holdfast, sdk };
