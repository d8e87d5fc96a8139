import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';

import type { BrokerProcess } from '../harness/broker';
import { median } from '../harness/measure';
import { fillQueue } from '../harness/send';
import type { ConsumerProcess } from './consumer-process';
import type { Job } from './consumers';

export interface Scenario extends Pick<Job, 'handler'> {
  messages: number;
  latencyMs: number;
  concurrency?: number;
  bodyBytes?: number;
  properties?: number;
  /** Each message carries a trace context, as one from an instrumented sender does. */
  traced?: boolean;
  watchHeap?: boolean;
}

async function filledQueue(broker: BrokerProcess, scenario: Scenario): Promise<Job> {
  const { handler, messages, concurrency = 16, bodyBytes = 200, properties = 1 } = scenario;
  const { connectionString } = broker;
  const queueName = randomUUID();
  await broker.createQueue(queueName);
  await broker.setLatency(0);

  const body = Buffer.from(JSON.stringify({ note: 'n'.repeat(bodyBytes) }));
  const applicationProperties = Object.fromEntries(
    Array.from({ length: properties }, (_, index) => [`tag${index}`, `value-${index}`]),
  );
  if (scenario.traced) {
    applicationProperties.traceparent = `00-${randomBytes(16).toString('hex')}-${randomBytes(8).toString('hex')}-01`;
    applicationProperties['Diagnostic-Id'] = applicationProperties.traceparent;
  }
  await fillQueue(broker, queueName, messages, (index) => ({
    body,
    applicationProperties,
    messageId: `m-${index}`,
  }));
  await broker.setLatency(scenario.latencyMs);
  return { connectionString, queueName, concurrency, handler };
}

/** Times a consumer from its start until the broker has seen every message settled. */
export async function timeConsumer(
  broker: BrokerProcess,
  consumer: ConsumerProcess,
  scenario: Scenario,
): Promise<{ perSecond: number; peakHeapBytes: number }> {
  const job = await filledQueue(broker, scenario);
  const startedAt = performance.now();
  await consumer.start(job, scenario.watchHeap);
  let counts = await broker.counts(job.queueName);
  for (; counts.active + counts.locked > 0; counts = await broker.counts(job.queueName))
    await sleep(10);
  const seconds = (performance.now() - startedAt) / 1_000;

  const { peakHeapBytes } = await consumer.ask({ type: 'stop' });
  assert.equal(counts.deadLettered, 0);
  assert.equal(counts.scheduled, scenario.handler === 'fails' ? scenario.messages : 0);
  await broker.deleteEntity(job.queueName);
  return { perSecond: scenario.messages / seconds, peakHeapBytes };
}

/** The median time from sending a message to an idle queue until its handler starts. */
export async function loneMessageMs(
  broker: BrokerProcess,
  consumer: ConsumerProcess,
): Promise<number> {
  const job = await filledQueue(broker, { handler: 'succeeds', messages: 0, latencyMs: 5 });
  await consumer.start(job);
  const client = new ServiceBusClient(job.connectionString);
  const sender = client.createSender(job.queueName);
  const delays: number[] = [];
  for (let sample = 0; sample < 11; sample++) {
    const sentAt = performance.timeOrigin + performance.now();
    await sender.sendMessages({ body: sample });
    await sleep(200);
    const { lastStartAt } = await consumer.ask({ type: 'read' });
    delays.push(lastStartAt > sentAt ? lastStartAt - sentAt : Infinity);
  }
  await Promise.all([consumer.ask({ type: 'stop' }), client.close()]);
  return median(delays);
}
