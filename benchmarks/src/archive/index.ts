import assert from 'node:assert';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';
import { drainDeadLetters, tableArchive } from 'holdfast/dlq';

import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';
import { queueOfDeadLetters } from './dead-letters';
import { startForgetfulTable } from './forgetful-table';
import type { MemoryResult } from './memory-child';
import { usualArchiver, type Job } from './usual';

// Enough that connecting, and the wait for a last batch that never fills, do not set the rate.
const DEAD_LETTERS = 5_000;
const ROUNDS = 3;
const MEMORY = { early: 20_000, all: 200_000 };

async function ourArchiver({ connection, storage, queueName }: Job): Promise<void> {
  const archive = tableArchive({ connection: storage, tableName: queueName });
  await drainDeadLetters({ connection, queueName, archive, alerts() {} });
}

async function throughput(broker: BrokerProcess, storage: string, latencyMs: number): Promise<Row> {
  const perSecond = (archiver: (job: Job) => Promise<void>) => async (): Promise<number> => {
    await broker.setLatency(0);
    const queueName = await queueOfDeadLetters(broker, DEAD_LETTERS);
    await broker.setLatency(latencyMs);
    const startedAt = performance.now();
    await archiver({
      connection: broker.connectionString,
      storage,
      queueName,
      count: DEAD_LETTERS,
    });
    const seconds = (performance.now() - startedAt) / 1_000;
    assert.equal((await broker.counts(queueName)).deadLettered, 0);
    return DEAD_LETTERS / seconds;
  };
  const { ours, usual } = await interleaved(ROUNDS, {
    ours: perSecond(ourArchiver),
    usual: perSecond(usualArchiver),
  });
  return {
    name: `Archiving into Azurite, ${latencyMs ? `${latencyMs} ms to the broker` : 'no latency'}`,
    unit: 'dead letters/s',
    better: 'higher',
    ours,
    peer: { name: 'one insert per message, 5 at once', value: usual },
    target: 5,
  };
}

async function memory(broker: BrokerProcess): Promise<Row> {
  await broker.setLatency(0);
  const queueName = await queueOfDeadLetters(broker, MEMORY.all);
  const table = await startForgetfulTable();
  const { archived, earlyBytes, peakBytes } = await inNewProcess<MemoryResult>(
    path.join(__dirname, 'memory-child.js'),
    broker.connectionString,
    table.connectionString,
    queueName,
    String(MEMORY.early),
  ).finally(table.close);
  assert.equal(archived, MEMORY.all);
  return {
    name: 'Peak live memory over 200,000 dead letters, into a stub table (not Azurite)',
    unit: 'MiB',
    better: 'lower',
    ours: peakBytes / 2 ** 20,
    peer: { name: 'over the first 20,000', value: earlyBytes / 2 ** 20 },
    target: 0.8,
  };
}

export async function run(): Promise<Row[]> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  try {
    return [
      await throughput(broker, azurite.connectionString, 5),
      await throughput(broker, azurite.connectionString, 0),
      await memory(broker),
    ];
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}
