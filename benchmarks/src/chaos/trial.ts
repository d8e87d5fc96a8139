import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { startBrokerProcess } from '../harness/broker';
import { WorkerPool } from './worker-pool';
import { causeFaults } from './faults';
import { Producer } from './producer';
import { audit, type Findings } from './ledger';
import { orderMessage } from './orders';
import { deadLetters, leftAfterWaiting, withOtherTraffic } from './queue';
import type { WorkerConfig } from './worker';

export interface Trial extends Pick<WorkerConfig, 'consumer' | 'seed'> {
  messages: number;
  duplicateDetection: boolean;
}

export interface Result extends Findings {
  faults: number;
  crashes: number;
  /** Still in the queue when the run gave up waiting. */
  stuck: number;
}

const WORKERS = 3;

export async function runTrial(trial: Trial): Promise<Result> {
  const { consumer, seed, messages, duplicateDetection } = trial;
  const duplicateDetectionWindowMs = duplicateDetection ? 3_600_000 : undefined;
  const orders = { lockDurationMs: 3_000, deadLetterOnExpiry: true, duplicateDetectionWindowMs };
  const broker = await startBrokerProcess({ queues: { orders }, latencyMs: 1 });
  const { connectionString } = broker;
  const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-chaos-'));
  const ledgerPath = path.join(directory, 'ledger');
  const producer = new Producer(broker, messages, (index) => orderMessage(seed, index));
  await producer.topUp();

  // A small run gets slower handlers, so that its backlog lasts through a round of faults.
  const handlerMs = Math.max(5, 100_000 / messages);
  const config: WorkerConfig = { consumer, connectionString, ledgerPath, seed, handlerMs };
  const workers = new WorkerPool(path.join(__dirname, 'worker.js'), config, WORKERS);
  try {
    const faults = await causeFaults(broker, workers, producer, seed);
    const stuck = await withOtherTraffic(connectionString, leftAfterWaiting(broker));
    const findings = audit(ledgerPath, await deadLetters(connectionString), seed, messages);
    return { ...findings, stuck, faults, crashes: workers.crashes };
  } finally {
    await workers.stop();
    await broker.close();
    rmSync(directory, { recursive: true });
  }
}
