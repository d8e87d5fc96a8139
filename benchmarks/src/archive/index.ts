import assert from 'node:assert';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';
import { drainDeadLetters, tableArchive } from 'holdfast/dlq';

import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { secondsToCopy } from './bare-transactions';
import { queueOfDeadLetters } from './dead-letters';
import type { MemoryResult } from './memory-child';
import { baselineArchiver, type Job } from './baseline';

// Enough that connecting, and the wait for a last batch that never fills, do not set the rate.
const DEAD_LETTERS = 5_000;
const ROUNDS = 3;
const MEMORY = { early: 20_000, all: 200_000 };
const RATE = { unit: 'dead letters/s', better: 'higher' } as const;

interface Services {
  broker: BrokerProcess;
  storage: string;
}

async function ourArchiver({ connection, storage, queueName }: Job): Promise<void> {
  const archive = tableArchive({ connection: storage, tableName: queueName });
  await drainDeadLetters({ connection, queueName, archive, alerts() {} });
}

async function timeArchiver(
  archiver: (job: Job) => Promise<void>,
  { broker, storage }: Services,
  latencyMs: number,
): Promise<{ seconds: number; tableName: string }> {
  await broker.setLatency(0);
  const queueName = await queueOfDeadLetters(broker, DEAD_LETTERS);
  await broker.setLatency(latencyMs);
  const startedAt = performance.now();
  await archiver({ connection: broker.connectionString, storage, queueName, count: DEAD_LETTERS });
  const seconds = (performance.now() - startedAt) / 1_000;
  assert.equal((await broker.counts(queueName)).deadLettered, 0);
  return { seconds, tableName: queueName };
}

async function throughput(services: Services, latencyMs: number): Promise<Row> {
  const { ours, usual } = await interleaved(ROUNDS, {
    ours: async () => (await timeArchiver(ourArchiver, services, latencyMs)).seconds,
    usual: async () => (await timeArchiver(baselineArchiver, services, latencyMs)).seconds,
  });
  return {
    ...RATE,
    name: `Archiving into Azurite, ${latencyMs ? `${latencyMs} ms to the broker` : 'no latency'}`,
    ours: DEAD_LETTERS / ours,
    peer: { name: 'one insert per message, 5 at once', value: DEAD_LETTERS / usual },
    target: 5,
  };
}

async function ceiling(services: Services): Promise<Row> {
  const archive = (): ReturnType<typeof timeArchiver> => timeArchiver(ourArchiver, services, 0);
  const { ours, bare } = await interleaved(ROUNDS, {
    ours: async () => (await archive()).seconds,
    bare: async () => secondsToCopy(services.storage, (await archive()).tableName),
  });
  return {
    ...RATE,
    name: 'Archiving into Azurite, no latency',
    ours: DEAD_LETTERS / ours,
    peer: { name: 'its rows in bare transactions, no broker', value: DEAD_LETTERS / bare },
  };
}

async function memory({ broker, storage }: Services): Promise<Row> {
  await broker.setLatency(0);
  const queueName = await queueOfDeadLetters(broker, MEMORY.all);
  const { archived, earlyBytes, peakBytes } = await inNewProcess<MemoryResult>(
    path.join(__dirname, 'memory-child.js'),
    broker.connectionString,
    storage,
    queueName,
    String(MEMORY.early),
  );
  assert.equal(archived, MEMORY.all);
  return {
    name: 'Peak live memory over 200,000 dead letters',
    unit: 'MiB',
    better: 'lower',
    ours: peakBytes / 2 ** 20,
    peer: { name: 'over the first 20,000', value: earlyBytes / 2 ** 20 },
    target: 0.8,
  };
}

export async function run(): Promise<Row[]> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  const services = { broker, storage: azurite.connectionString };
  try {
    return [
      await throughput(services, 5),
      await throughput(services, 0),
      await ceiling(services),
      await memory(services),
    ];
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}
