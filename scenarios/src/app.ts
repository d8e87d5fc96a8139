import type { Logger } from 'holdfast';

import type { Instance } from './handler';
import type { Product } from './product';
import { QUEUE_NAME as queueName } from './queues';
import { hasSessions, isStorage, type Path } from './scenario';

// Polling an empty Storage Queue more often would take most of a play's time.
const POLL_SECONDS = 15;
// So would a session worker's 16 idle lanes, each of which asks for a session again and again.
const SESSION_LANES = 2;

interface App {
  path: Path;
  connection: string;
  instances: Instance[];
  logger: Logger;
}

async function startWorkers(product: Product, app: App): Promise<void> {
  const { path, connection, logger } = app;
  for (const { handler, breaker } of app.instances) {
    const options = { connection, queueName, handler, logger };
    if (isStorage(path)) {
      const pauseWhileOpen = path === 'pausing-storage-worker' ? [breaker] : undefined;
      await product('holdfast/storage-queue').startQueueWorker({
        ...options,
        pauseWhileOpen,
        maxPollIntervalMs: POLL_SECONDS * 1_000,
      });
    } else {
      const sessions = hasSessions(path);
      const concurrency = sessions ? SESSION_LANES : undefined;
      await product('holdfast/service-bus').startWorker({ ...options, sessions, concurrency });
    }
  }
}

// A process has one test host, so each instance is a function of its own on the same queue.
async function startFunctions(product: Product, app: App): Promise<void> {
  const { path, logger } = app;
  function load(): void {
    const { serviceBusQueue, storageQueue } = product('holdfast/functions');
    for (const [index, { handler }] of app.instances.entries()) {
      const options = { connection: 'Orders', queueName, handler, logger };
      if (isStorage(path)) storageQueue(`orders${index}`, options);
      else {
        const cardinality = path.includes('batch') ? 'many' : 'one';
        serviceBusQueue(`orders${index}`, { ...options, cardinality, sessions: hasSessions(path) });
      }
    }
  }
  await product('holdfast/testing').startTestHost({
    load,
    settings: { Orders: app.connection },
    hostJson: { extensions: { queues: { maxPollingInterval: `00:00:${POLL_SECONDS}` } } },
  });
}

/** Starts the app on its default settings, except for how it polls. It runs until the process ends. */
export const startApp = (product: Product, app: App): Promise<void> =>
  (app.path.endsWith('trigger') ? startFunctions : startWorkers)(product, app);
