// Worker processes drain a backlog against a vendor on loopback that answers 429 over its quota.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

import { ServiceBusClient } from '@azure/service-bus';

import { startBrokerProcess } from '../harness/broker';
import type { Setup } from './order-worker';

const ORDERS = 400;
const WORKERS = 3;
const PER_SECOND = 20;
const GIVE_UP_MS = 120_000;

export interface Drain {
  seconds: number;
  throttled: number;
  copies: number;
}

/** It counts arrivals in a sliding second, which is the strictest way. */
async function startVendor(onAllPaid: () => void) {
  const accepted: number[] = [];
  const paid = new Set<string | undefined>();
  const tally = { throttled: 0 };
  const server = createServer(({ url }, response) => {
    const now = performance.now();
    if (now - (accepted.at(-PER_SECOND) ?? -Infinity) < 1_000) {
      tally.throttled++;
      return response.writeHead(429, { 'retry-after': '1' }).end();
    }
    accepted.push(now);
    if (paid.add(url).size === ORDERS) onAllPaid();
    return response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { tally, server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** With `tables` the workers share a rate limit, and without it they have none. */
export async function drainOrders(tables?: string): Promise<Drain> {
  const finished = new AbortController();
  const broker = await startBrokerProcess({ queues: { orders: {} } });
  const vendor = await startVendor(() => finished.abort());
  const client = new ServiceBusClient(broker.connectionString);
  const serviceBus = broker.connectionString;
  const setup: Setup = { serviceBus, vendorUrl: vendor.url, perSecond: PER_SECOND, tables };
  const workers = Array.from({ length: WORKERS }, () =>
    fork(path.join(__dirname, 'order-worker.js'), { execArgv: [] }),
  );
  try {
    for (const worker of workers) worker.send(setup);
    await Promise.all(workers.map((worker) => once(worker, 'message')));
    const startedAt = performance.now();
    const orders = Array.from({ length: ORDERS }, (_, body) => ({ body }));
    await client.createSender('orders').sendMessages(orders);
    await once(finished.signal, 'abort', { signal: AbortSignal.timeout(GIVE_UP_MS) });
    const seconds = (performance.now() - startedAt) / 1_000;
    return { seconds, ...vendor.tally, copies: (await broker.stats()).messagesSent - ORDERS };
  } finally {
    for (const worker of workers) worker.kill();
    vendor.server.close().closeAllConnections();
    await client.close();
    await broker.close();
  }
}
