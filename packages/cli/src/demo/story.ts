import { randomUUID } from 'node:crypto';

import { leaseServiceBus } from '@holdfast/service-bus';
import { defaultLogger, sleep } from '@holdfast/core';
import { drainDeadLetters, replay, type Archive } from '@holdfast/dlq-archiver';
import { startLocalBroker, type LocalBroker } from '@holdfast/testing';

import { colors, counted } from '../shared';
import { Commentary } from './commentary';
import { startOrderService, type Surroundings } from './order-service';
import { NEW_CURRENCY, ORDER_COUNT, orderMessage } from './orders';
import { PaymentApi } from './payment-api';
import type { Totals } from './totals';

const ORDER_EVERY_MS = 25;
const OUTAGE = { fromOrder: 100, untilOrder: 240 };
const SETTLE_WITHIN_MS = 15_000;

interface Stage extends Surroundings {
  broker: LocalBroker;
  api: PaymentApi;
  archive: Archive;
  commentary: Commentary;
}

async function sendOrders({ connection, queueName, api, commentary }: Stage): Promise<void> {
  const { client, release } = leaseServiceBus(connection);
  const sender = client.createSender(queueName);
  commentary.say(`${ORDER_COUNT} orders start to arrive. The payment API is flaky.`);
  for (let number = 1; number <= ORDER_COUNT; number++) {
    if (number === OUTAGE.fromOrder || number === OUTAGE.untilOrder) {
      api.health = number === OUTAGE.fromOrder ? 'down' : 'up';
      commentary.say(colors().bold(`The payment API is ${api.health}.`));
    }
    await Promise.all([sender.sendMessages(orderMessage(number)), sleep(ORDER_EVERY_MS)]);
    commentary.counts.sent++;
  }
  await release();
}

function inQueue({ broker, queueName }: Stage): number {
  const { active, scheduled, locked } = broker.counts(queueName);
  return active + scheduled + locked;
}

async function untilQueueIsEmpty(stage: Stage): Promise<void> {
  const deadline = performance.now() + SETTLE_WITHIN_MS;
  while (inQueue(stage) > 0 && performance.now() < deadline) await sleep(50);
}

async function archiveAndReplay(stage: Stage, archiveName: string): Promise<number> {
  const { connection, queueName, logger, archive, api, commentary } = stage;
  const { archived } = await drainDeadLetters({ connection, queueName, archive, logger });
  commentary.say(`Archived ${counted(archived, 'dead letter')} in ${archiveName}.`);

  api.currencies.add(NEW_CURRENCY);
  commentary.say(`The API now takes ${NEW_CURRENCY}, so the orders that it refused are replayed.`);
  const filter = { source: queueName, reason: 'PermanentError' };
  const { matched, sent, stopped } = await replay({
    connection,
    archive,
    filter,
    canary: 2,
    logger,
  });
  commentary.say(
    `Replayed ${sent} of ${matched}, a canary first. ${stopped?.message ?? ''}`.trim(),
  );
  return sent;
}

async function totalsOf(stage: Stage, replayed: number): Promise<Totals> {
  const { archive, api, broker, queueName, commentary } = stage;
  const archived: string[] = [];
  for await (const entry of archive.list({ source: queueName, status: 'archived' }))
    archived.push(entry.messageId);
  return {
    ...commentary.counts,
    sent: Array.from(
      { length: commentary.counts.sent },
      (_, index) => orderMessage(index + 1).messageId,
    ),
    charged: [...api.charges.values()],
    archived,
    replayed,
    callsWhileDown: api.callsWhileDown,
    leftOnBroker: inQueue(stage) + broker.counts(queueName).deadLettered,
  };
}

/** Plays an outage through the real SDK, a local broker and a real HTTP API, and counts what came of it. */
export async function playStory(archive: Archive, archiveName: string): Promise<Totals> {
  // Its own name keeps this run's records apart from an earlier run's in the same table.
  const queueName = `orders-${randomUUID().slice(0, 6)}`;
  const broker = await startLocalBroker({ queues: { [queueName]: {} } });
  const logger = Object.assign(defaultLogger().child({}), { level: 'silent' });
  const surroundings = { connection: broker.connectionString, queueName, logger };
  const api = new PaymentApi();
  const worker = await startOrderService(surroundings, await api.listen());
  const stage = { ...surroundings, broker, api, archive, commentary: new Commentary(ORDER_COUNT) };
  try {
    await sendOrders(stage);
    await untilQueueIsEmpty(stage);
    const replayed = await archiveAndReplay(stage, archiveName);
    await untilQueueIsEmpty(stage);
    return await totalsOf(stage, replayed);
  } finally {
    stage.commentary.end();
    await worker.stop();
    api.close();
    await broker.close();
  }
}
