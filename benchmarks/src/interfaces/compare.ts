import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient, type ServiceBusMessage } from '@azure/service-bus';

import type { BrokerProcess } from '../harness/broker';
import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';

/** Fills a queue, consumes it, and gives the messages per second. */
export type Contender = () => Promise<number>;

export const latencyText = (ms: number): string => (ms ? `${ms} ms of latency` : 'no latency');

export async function compare(
  name: string,
  ours: Contender,
  peerName: string,
  peer: Contender,
  target: number,
): Promise<Row> {
  const rates = await interleaved(3, { ours, peer });
  return {
    name,
    unit: 'msg/s',
    better: 'higher',
    ours: rates.ours,
    peer: { name: peerName, value: rates.peer },
    target,
  };
}

/** Times a consumer from its start until `left` is 0. `start` resolves to the way to stop it. */
export async function perSecond(
  count: number,
  start: () => Promise<() => Promise<unknown>>,
  left: () => Promise<number>,
): Promise<number> {
  const startedAt = performance.now();
  const stop = await start();
  while ((await left()) > 0) await sleep(20);
  const seconds = (performance.now() - startedAt) / 1_000;
  await stop();
  return count / seconds;
}

export async function sendAll(
  broker: BrokerProcess,
  queueName: string,
  messages: ServiceBusMessage[],
): Promise<void> {
  const client = new ServiceBusClient(broker.connectionString);
  const sender = client.createSender(queueName);
  for (let from = 0; from < messages.length; from += 500)
    await sender.sendMessages(messages.slice(from, from + 500));
  await client.close();
}

export async function leftIn(broker: BrokerProcess, queueName: string): Promise<number> {
  const { active, locked } = await broker.counts(queueName);
  return active + locked;
}
