import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import type { ServiceBusMessage, ServiceBusReceivedMessage } from '@azure/service-bus';
import { startAzurite } from '@holdfast/test-support/azurite';

import { startBrokerProcess } from '../../harness/broker';
import { causeFaults } from '../faults';
import { Producer } from '../producer';
import { deadLetters, leftAfterWaiting } from '../queue';
import { WorkerPool } from '../worker-pool';
import { FaultyTable } from './faulty-table';
import { PaymentApi } from './payment-api';
import { serve } from './server';
import type { PaymentWorkerConfig } from './worker';

export interface PaymentTrial {
  usesOnce: boolean;
  orders: number;
  seed: number;
}

/** The first four, with `unaccounted`, add up to the orders. */
export interface PaymentResult {
  /** Charged once, and the receipt was sent. */
  paid: number;
  /** Dead-lettered as `OutcomeUnknown`, with no receipt. */
  inDoubtCharged: number;
  inDoubtUncharged: number;
  chargedTwice: number;
  /** Neither paid nor dead-lettered as `OutcomeUnknown`. */
  unaccounted: number;
  /** Dead letters with another reason. */
  misrouted: number;
  stuck: number;
  crashes: number;
  faults: number;
}

const WORKERS = 3;
const REPEAT_EVERY = 50;
const MOST_ORDERS_PER_FAULT = 500;
// More than there are kinds, so that a small run meets each kind while it has work left.
const FEWEST_FAULTS = 15;

/** The sender repeats every fiftieth order, straight after the first. */
function messageAt(index: number): ServiceBusMessage {
  const order = index - Math.floor((index + 1) / (REPEAT_EVERY + 1));
  return { messageId: `order-${order}`, body: { order }, applicationProperties: { order } };
}

function audit(
  { charges, receipts }: PaymentApi,
  letters: ServiceBusReceivedMessage[],
  orders: number,
): Omit<PaymentResult, 'stuck' | 'crashes' | 'faults'> {
  const inDoubt = letters.filter(({ deadLetterReason }) => deadLetterReason === 'OutcomeUnknown');
  const doubted = new Set(inDoubt.map((letter) => Number(letter.applicationProperties?.order)));
  const counts = {
    paid: 0,
    inDoubtCharged: 0,
    inDoubtUncharged: 0,
    chargedTwice: 0,
    unaccounted: 0,
  };
  for (let order = 0; order < orders; order++) {
    const times = charges.get(order) ?? 0;
    if (times > 1) counts.chargedTwice++;
    else if (times === 1 && receipts.has(order)) counts.paid++;
    else if (!doubted.has(order)) counts.unaccounted++;
    else counts[times === 1 ? 'inDoubtCharged' : 'inDoubtUncharged']++;
  }
  return { ...counts, misrouted: letters.length - inDoubt.length };
}

export async function runPaymentTrial({
  usesOnce,
  orders,
  seed,
}: PaymentTrial): Promise<PaymentResult> {
  const [broker, azurite] = await Promise.all([
    startBrokerProcess({ queues: { orders: { lockDurationMs: 3_000 } }, latencyMs: 1 }),
    startAzurite(),
  ]);
  const upstream = new URL(/TableEndpoint=([^;]+)/.exec(azurite.connectionString)?.[1] ?? '');
  // A run ends by waiting out a lease. A short one suits a small run, but not a machine under load.
  const leaseMs = orders < 5_000 ? 6_000 : 18_000;
  // Some requests lag past their time limit, and a few past the lease.
  const table = new FaultyTable(upstream, seed, leaseMs * 1.1);
  // A small run gets slower charges, so that its backlog lasts through a round of faults.
  const api = new PaymentApi(seed, Math.max(5, 50_000 / orders));
  const [tableServer, apiServer] = await Promise.all([serve(table.answer), serve(api.answer)]);
  const producer = new Producer(broker, orders + Math.floor(orders / REPEAT_EVERY), messageAt);
  await producer.topUp();

  const { connectionString } = broker;
  const config: PaymentWorkerConfig = {
    usesOnce,
    connectionString,
    storage: azurite.connectionString.replace(upstream.origin, tableServer.url),
    api: apiServer.url,
    leaseMs,
    seed,
  };
  const workers = new WorkerPool(path.join(__dirname, 'worker.js'), config, WORKERS);
  const killBeforeRecord = async (): Promise<void> => api.onNextCharge((pid) => workers.kill(pid));
  // Faults follow the work and not the clock, or a slow machine would do little but restart workers.
  let nextFaultAt = 0;
  async function untilNext(): Promise<void> {
    nextFaultAt += Math.min(MOST_ORDERS_PER_FAULT, orders / FEWEST_FAULTS);
    while (api.charges.size < nextFaultAt && (await broker.counts('orders')).active > 0)
      await sleep(20);
  }
  try {
    const additions = { faults: [killBeforeRecord, ...table.faults], untilNext };
    const faults = await causeFaults(broker, workers, producer, seed, additions);
    const stuck = await leftAfterWaiting(broker);
    const findings = audit(api, await deadLetters(connectionString), orders);
    return { ...findings, stuck, faults, crashes: workers.crashes };
  } finally {
    await workers.stop();
    tableServer.close();
    apiServer.close();
    await Promise.all([broker.close(), azurite.close()]);
  }
}
