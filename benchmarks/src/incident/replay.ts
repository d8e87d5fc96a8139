// `INCIDENT_RELEASE` names the built checkout of an earlier release, to compare the rate with.
import assert from 'node:assert';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support/azurite';
import { tableArchive } from 'holdfast/dlq';

import { makeReplayable } from '../archive/dead-letters';
import { startBrokerProcess } from '../harness/broker';
import { inNewProcess } from '../harness/measure';
import type { Row } from '../harness/report';
import { growth, type Cost } from './cost';
import { fill, scaled } from './filled-archive';

const FEW = scaled(2_000);
const MANY = scaled(20_000);

async function costOf(job: 'replay' | 'edit', count: number, release = ''): Promise<Cost> {
  const [broker, azurite] = await Promise.all([startBrokerProcess(), startAzurite()]);
  const { connectionString: storage } = azurite;
  try {
    const archive = tableArchive({ connection: storage, tableName: 'letters' });
    const queueName = await fill(archive, broker, count);
    await makeReplayable(broker, queueName);
    const child = path.join(__dirname, 'replay-child.js');
    const cost = await inNewProcess<Cost>(child, job, broker.connectionString, storage, release);
    assert.deepEqual([cost.found, (await broker.counts(queueName)).active], [count, count]);
    return cost;
  } finally {
    await Promise.all([broker.close(), azurite.close()]);
  }
}

export async function replayRows(): Promise<Row[]> {
  const { INCIDENT_RELEASE: release } = process.env;
  const ours = await costOf('replay', MANY);
  const peer = release ? await costOf('replay', MANY, release) : await costOf('replay', FEW);
  const name = release ? 'the earlier release' : `of ${FEW.toLocaleString('en-US')}`;
  const row = (what: string, of: (cost: Cost) => number): Omit<Row, 'unit' | 'better'> => ({
    name: `Replaying ${MANY.toLocaleString('en-US')} records unthrottled: ${what}`,
    ours: of(ours),
    peer: { name, value: of(peer) },
  });
  const rate = row('rate, with Azurite', ({ found, ms }) => (found * 1_000) / ms);
  const cpu = row('own CPU time', ({ found, cpuMs }) => (cpuMs * 1_000) / found);
  return [
    { ...rate, unit: 'records/s', better: 'higher', target: release ? 2 : undefined },
    { ...cpu, unit: 'µs/record', better: 'lower' },
  ];
}

export async function editRows(): Promise<Row[]> {
  const [few, many] = [await costOf('edit', FEW), await costOf('edit', MANY)];
  return growth(
    `Patching and replaying ${MANY.toLocaleString('en-US')} records`,
    [FEW, few],
    [MANY, many],
  );
}
