import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient, type ServiceBusReceivedMessage } from '@azure/service-bus';

import type { BrokerProcess } from '../harness/broker';

const GIVE_UP_AFTER_QUIET_MS = 60_000;
const OTHER_TRAFFIC_EVERY_MS = 500;

export async function leftAfterWaiting(broker: BrokerProcess): Promise<number> {
  let fewest = Infinity;
  for (let deadline = Infinity; fewest > 0 && performance.now() < deadline; await sleep(100)) {
    const { active, scheduled, locked } = await broker.counts('orders');
    if (active + scheduled + locked >= fewest) continue;
    fewest = active + scheduled + locked;
    deadline = performance.now() + GIVE_UP_AFTER_QUIET_MS;
  }
  return fewest;
}

export async function deadLetters(connectionString: string): Promise<ServiceBusReceivedMessage[]> {
  const client = new ServiceBusClient(connectionString);
  const receiver = client.createReceiver('orders', {
    subQueueType: 'deadLetter',
    skipParsingBodyAsJson: true,
    skipConvertingDate: true,
  });
  const letters: ServiceBusReceivedMessage[] = [];
  for (
    let page = await receiver.peekMessages(250);
    page.length > 0;
    page = await receiver.peekMessages(250)
  )
    letters.push(...page);
  await client.close();
  return letters;
}

/**
 * Sends ordinary messages, which are not audited, for as long as `work` lasts. With nothing to compare
 * them with, the last few bad orders would be taken for an outage, and wait for a day.
 */
export async function withOtherTraffic<Result>(
  connectionString: string,
  work: Promise<Result>,
): Promise<Result> {
  const client = new ServiceBusClient(connectionString);
  const sender = client.createSender('orders');
  const hasEnded = work.then(() => true);
  while (!(await Promise.race([hasEnded, sleep(OTHER_TRAFFIC_EVERY_MS, false)])))
    await sender.sendMessages(
      Array.from({ length: 12 }, () => ({ body: {}, messageId: randomUUID() })),
    );
  await client.close();
  return work;
}
