import { randomUUID } from 'node:crypto';

import { leaseServiceBus } from '@holdfast/service-bus';
import { sleep, toLogger } from '@holdfast/core';
import { drainDeadLetters, replay, type Archive } from '@holdfast/dlq-archiver';
import { startLocalBroker, type LocalBroker } from '@holdfast/testing';

import { colors, counted } from '../shared';
import { DemoReporter } from './reporter';
import { startOrderService, type ServiceContext } from './order-service';
import { NEW_CURRENCY, ORDER_COUNT, orderMessage } from './orders';
import { PaymentApi } from './payment-api';
import type { Totals } from './totals';

const ORDER_EVERY_MS = 25;
const OUTAGE = { fromOrder: 100, untilOrder: 240 };
const SETTLE_WITHIN_MS = 15_000;

interface DemoContext extends ServiceContext {
  broker: LocalBroker;
  api: PaymentApi;
  archive: Archive;
  reporter: DemoReporter;
}

async function sendOrders({ connection, queueName, api, reporter }: DemoContext): Promise<void> {
  const { client, release } = leaseServiceBus(connection);
  const sender = client.createSender(queueName);
  reporter.say(`${ORDER_COUNT} orders start to arrive. The payment API is flaky.`);
  for (let number = 1; number <= ORDER_COUNT; number++) {
    if (number === OUTAGE.fromOrder || number === OUTAGE.untilOrder) {
      api.health = number === OUTAGE.fromOrder ? 'down' : 'up';
      reporter.say(colors().bold(`The payment API is ${api.health}.`));
    }
    await Promise.all([sender.sendMessages(orderMessage(number)), sleep(ORDER_EVERY_MS)]);
    reporter.counts.sent++;
  }
  await release();
}

function inQueue({ broker, queueName }: DemoContext): number {
  const { active, scheduled, locked } = broker.counts(queueName);
  return active + scheduled + locked;
}

async function untilQueueIsEmpty(demo: DemoContext): Promise<void> {
  const deadline = performance.now() + SETTLE_WITHIN_MS;
  while (inQueue(demo) > 0 && performance.now() < deadline) await sleep(50);
}

async function archiveAndReplay(demo: DemoContext, archiveName: string): Promise<number> {
  const { connection, queueName, logger, archive, api, reporter } = demo;
  const { archived } = await drainDeadLetters({ connection, queueName, archive, logger });
  reporter.say(`Archived ${counted(archived, 'dead letter')} in ${archiveName}.`);

  api.currencies.add(NEW_CURRENCY);
  reporter.say(`The API now takes ${NEW_CURRENCY}, so the orders that it refused are replayed.`);
  const filter = { source: queueName, reason: 'PermanentError' };
  const { matched, sent, stopped } = await replay({
    connection,
    archive,
    filter,
    canary: 2,
    logger,
  });
  reporter.say(`Replayed ${sent} of ${matched}, a canary first. ${stopped?.message ?? ''}`.trim());
  return sent;
}

async function totalsOf(demo: DemoContext, replayed: number): Promise<Totals> {
  const { archive, api, broker, queueName, reporter } = demo;
  const archived: string[] = [];
  for await (const entry of archive.list({ source: queueName, status: 'archived' }))
    archived.push(entry.messageId);
  return {
    ...reporter.counts,
    sent: Array.from(
      { length: reporter.counts.sent },
      (_, index) => orderMessage(index + 1).messageId,
    ),
    charged: [...api.charges.values()],
    archived,
    replayed,
    callsWhileDown: api.callsWhileDown,
    leftOnBroker: inQueue(demo) + broker.counts(queueName).deadLettered,
  };
}

/** Runs an outage through the real SDK, a local broker and a real HTTP API, and counts the results. */
export async function runScenario(archive: Archive, archiveName: string): Promise<Totals> {
  // A unique name separates this run's records from earlier runs' in the same table.
  const queueName = `orders-${randomUUID().slice(0, 6)}`;
  const broker = await startLocalBroker({ queues: { [queueName]: {} } });
  const logger = Object.assign(toLogger(undefined).child({}), { level: 'silent' });
  const service = { connection: broker.connectionString, queueName, logger };
  const api = new PaymentApi();
  const worker = await startOrderService(service, await api.listen());
  const demo = { ...service, broker, api, archive, reporter: new DemoReporter(ORDER_COUNT) };
  try {
    await sendOrders(demo);
    await untilQueueIsEmpty(demo);
    const replayed = await archiveAndReplay(demo, archiveName);
    await untilQueueIsEmpty(demo);
    return await totalsOf(demo, replayed);
  } finally {
    demo.reporter.end();
    await worker.stop();
    api.close();
    await broker.close();
  }
}
