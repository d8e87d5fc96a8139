import assert from 'node:assert';

import { ServiceBusAdministrationClient, ServiceBusClient } from '@azure/service-bus';
import { namespaceStatus } from 'holdfast/dlq';

import { queueOfDeadLetters } from '../archive/dead-letters';
import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { interleaved } from '../harness/measure';
import type { Row } from '../harness/report';

const ENTITIES = 100;
const TOPICS = ['events', 'payments', 'shipping', 'audit'];
const SUBSCRIPTIONS = ['billing', 'email', 'search', 'stock', 'fraud'];
// Few enough that both contenders read them all.
const DEAD_LETTERS = 50;
const LATENCY_MS = 5;
const ROUNDS = 9;

/** Gives the queues' names. */
async function createEntities(broker: BrokerProcess, failing: number): Promise<string[]> {
  const subscriptions = Object.fromEntries(SUBSCRIPTIONS.map((name) => [name, {}]));
  for (const topic of TOPICS) await broker.createTopic(topic, { subscriptions });
  const queues: string[] = [];
  while (queues.length < failing) queues.push(await queueOfDeadLetters(broker, DEAD_LETTERS));
  while (queues.length < ENTITIES - TOPICS.length * SUBSCRIPTIONS.length) {
    const name = `sound-${queues.length}`;
    await broker.createQueue(name);
    queues.push(name);
  }
  return queues;
}

/** A script that already knows every name, and asks for no entity's settings. Gives the dead letters that it saw. */
async function oneByOne(connection: string, queues: string[]): Promise<number> {
  const admin = new ServiceBusAdministrationClient(connection);
  const client = new ServiceBusClient(connection);
  let seen = 0;
  for (const queue of queues) {
    const { deadLetterMessageCount: count } = await admin.getQueueRuntimeProperties(queue);
    if (count === 0) continue;
    const receiver = client.createReceiver(queue, { subQueueType: 'deadLetter' });
    seen += (await receiver.peekMessages(count)).length;
  }
  for (const topic of TOPICS)
    for (const name of SUBSCRIPTIONS) await admin.getSubscriptionRuntimeProperties(topic, name);
  await client.close();
  return seen;
}

async function ourStatus(connection: string): Promise<number> {
  const { entities } = await namespaceStatus({ connection });
  assert.equal(entities.length, ENTITIES);
  return entities.reduce((seen, { deadCauses }) => seen + (deadCauses?.sampled ?? 0), 0);
}

async function statusRow(failing: number): Promise<Row> {
  const broker = await startBrokerProcess();
  const timed = (read: () => Promise<number>) => async (): Promise<number> => {
    const startedAt = performance.now();
    assert.equal(await read(), failing * DEAD_LETTERS);
    return performance.now() - startedAt;
  };
  try {
    const queues = await createEntities(broker, failing);
    await broker.setLatency(LATENCY_MS);
    const { ours, usual } = await interleaved(ROUNDS, {
      ours: timed(() => ourStatus(broker.connectionString)),
      usual: timed(() => oneByOne(broker.connectionString, queues)),
    });
    return {
      name: `Status of ${ENTITIES} entities, ${failing} with dead letters, ${LATENCY_MS} ms to the broker`,
      unit: 'ms',
      better: 'lower',
      ours,
      peer: { name: 'asking one by one', value: usual },
      target: 5,
    };
  } finally {
    await broker.close();
  }
}

export const statusRows = async (): Promise<Row[]> => [await statusRow(0), await statusRow(14)];
