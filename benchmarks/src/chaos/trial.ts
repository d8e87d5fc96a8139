import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient, type ServiceBusReceivedMessage } from '@azure/service-bus';

import { startBrokerProcess, type BrokerProcess } from '../harness/broker';
import { WorkerPool } from './worker-pool';
import { causeFaults } from './faults';
import { Producer } from './producer';
import { audit, type Findings } from './ledger';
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
const GIVE_UP_AFTER_QUIET_MS = 60_000;

async function leftAfterWaiting(broker: BrokerProcess): Promise<number> {
  let fewest = Infinity;
  for (let deadline = Infinity; fewest > 0 && performance.now() < deadline; await sleep(100)) {
    const { active, scheduled, locked } = await broker.counts('orders');
    if (active + scheduled + locked >= fewest) continue;
    fewest = active + scheduled + locked;
    deadline = performance.now() + GIVE_UP_AFTER_QUIET_MS;
  }
  return fewest;
}

async function deadLetters(connectionString: string): Promise<ServiceBusReceivedMessage[]> {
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

export async function runTrial(trial: Trial): Promise<Result> {
  const { consumer, seed, messages, duplicateDetection } = trial;
  const duplicateDetectionWindowMs = duplicateDetection ? 3_600_000 : undefined;
  const orders = { lockDurationMs: 3_000, deadLetterOnExpiry: true, duplicateDetectionWindowMs };
  const broker = await startBrokerProcess({ queues: { orders }, latencyMs: 1 });
  const { connectionString } = broker;
  const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-chaos-'));
  const ledgerPath = path.join(directory, 'ledger');
  const producer = new Producer(broker, seed, messages);
  await producer.topUp();

  // A small run gets slower handlers, so that its backlog lasts through a round of faults.
  const handlerMs = Math.max(5, 100_000 / messages);
  const workers = new WorkerPool(
    { consumer, connectionString, ledgerPath, seed, handlerMs },
    WORKERS,
  );
  try {
    const faults = await causeFaults(broker, workers, producer, seed);
    const stuck = await leftAfterWaiting(broker);
    const findings = audit(ledgerPath, await deadLetters(connectionString), seed, messages);
    return { ...findings, stuck, faults, crashes: workers.crashes };
  } finally {
    await workers.stop();
    await broker.close();
    rmSync(directory, { recursive: true });
  }
}
