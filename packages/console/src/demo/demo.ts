import { neverAborted, sleep, systemClock } from '@holdfast/core';
import { drainDeadLetters, memoryArchive } from '@holdfast/dlq-archiver';
import { memoryCircuits } from '@holdfast/fleet';
import { memoryInbox } from '@holdfast/inbox';
import type { CircuitStore } from '@holdfast/policies';
import { startLocalBroker, type LocalBroker } from '@holdfast/testing';

import type { Backend } from '../api/backend';
import { MINUTE_MS, OUTAGE_ERROR, OUTAGE_MINUTES, createHistory } from './history';
import { messageOf } from './orders';
import { PaymentApi } from './payment-api';
import { EMAIL, startWorkers } from './workers';

export interface Demo {
  backend: Backend;
  close(): Promise<void>;
}

const ORDERS_IN_DOUBT = 3;
const ORDERS_WAITING = 40;
const MAX_ORDERS_WAITING = 300;
const ORDER_EVERY_MS = 3_000;

const ignore = (): void => {};
const logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** The API drops a few responses, so that the worker's inbox has real steps in doubt to show. */
async function createStepsInDoubt(
  broker: LocalBroker,
  api: PaymentApi,
  send: () => void,
): Promise<void> {
  const expected = broker.counts('orders').deadLettered + ORDERS_IN_DOUBT;
  api.dropsResponses = true;
  for (let sent = 0; sent < ORDERS_IN_DOUBT; sent++) send();
  while (broker.counts('orders').deadLettered < expected) await sleep(10);
  api.dropsResponses = false;
}

async function openCircuit(store: CircuitStore): Promise<void> {
  const now = Date.now();
  const stored = await store.read('payments', neverAborted());
  const record = {
    state: 'open',
    changedAt: now,
    changedBy: 'demo',
    openedAt: now - OUTAGE_MINUTES * MINUTE_MS,
    until: now + 3_000,
    cause: OUTAGE_ERROR,
  } as const;
  await store.write('payments', record, stored?.version, neverAborted());
}

/** A shop whose payment API is down, on the local broker. Nothing leaves this process but by loopback. */
export async function startDemo(): Promise<Demo> {
  const clock = { ...systemClock, behindMs: 0, now: (): number => Date.now() - clock.behindMs };
  const broker = await startLocalBroker({
    clock,
    queues: { orders: {}, refunds: {}, shipments: {}, invoices: {}, [EMAIL.retryQueue]: {} },
    topics: { [EMAIL.topicName]: { subscriptions: { [EMAIL.subscriptionName]: {} } } },
  });
  await createHistory(broker, clock);

  const connection = broker.connectionString;
  const api = new PaymentApi();
  const archive = memoryArchive();
  const inbox = memoryInbox();
  const { store, controls } = memoryCircuits();
  const paymentsUrl = await api.listen();
  const workers = await startWorkers({ connection, paymentsUrl, store, inbox, logger });
  let number = 20_000;
  const sendOrder = (): void => broker.send('orders', messageOf('order', number++));

  await createStepsInDoubt(broker, api, sendOrder);
  api.isUp = false;
  await openCircuit(store);
  // The refunds stay in their dead-letter queue, for the visitor to archive.
  for (const source of [{ queueName: 'orders' }, EMAIL])
    await drainDeadLetters({ connection, ...source, archive, logger, alerts: ignore });
  for (let sent = 0; sent < ORDERS_WAITING; sent++) sendOrder();
  const traffic = setInterval(() => {
    if (broker.counts('orders').scheduled < MAX_ORDERS_WAITING) sendOrder();
  }, ORDER_EVERY_MS);

  return {
    backend: {
      target: { namespace: 'demo-shop (local broker)', account: 'in memory' },
      connection,
      archive,
      inbox,
      circuits: controls,
      logger,
      demoApi: api,
    },
    async close() {
      clearInterval(traffic);
      await Promise.all(workers.map((worker) => worker.stop()));
      api.close();
      await broker.close();
    },
  };
}
