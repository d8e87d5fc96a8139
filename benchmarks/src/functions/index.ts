import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { serviceBusQueue } from 'holdfast/functions';
import { startLocalBroker, startTestHost } from 'holdfast/testing';

import { inNewProcess, interleaved } from '../harness/measure';
import type { Row } from '../harness/report';

const FAILURES = 100;

async function coldStartRows(): Promise<Row[]> {
  const start = (name: string) => () =>
    inNewProcess<number>(path.join(__dirname, 'cold-start.js'), name);
  const { holdfast, plain, sdk } = await interleaved(9, {
    holdfast: start('holdfast'),
    plain: start('plain'),
    sdk: start('sdk'),
  });
  const row = {
    name: 'Import and register a trigger, @azure/functions included',
    unit: 'ms CPU',
    better: 'lower',
    ours: holdfast,
  } as const;
  return [
    { ...row, peer: { name: 'importing @azure/service-bus', value: sdk }, target: 2 },
    { ...row, peer: { name: 'a plain trigger', value: plain } },
  ];
}

/** The sends that it takes to reschedule messages whose handlers fail at different moments. */
async function sendsForFailures(cardinality: 'one' | 'many'): Promise<number> {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const client = new ServiceBusClient(broker.connectionString);
  const messages = Array.from({ length: FAILURES }, (_, body) => ({ body }));
  await client.createSender('orders').sendMessages(messages);
  await client.close();
  const sendsBefore = broker.stats().sendTransfers;

  const handler = (id: number): Promise<void> =>
    sleep(id % 20).then(() => Promise.reject(new Error('The dependency is down.')));
  const host = await startTestHost({
    settings: { Bus: broker.connectionString },
    load: () =>
      serviceBusQueue('f', { connection: 'Bus', queueName: 'orders', cardinality, handler }),
  });
  try {
    while (broker.stats().completed < FAILURES)
      await host.invoked('f', host.invocations.length + 1);
    return broker.stats().sendTransfers - sendsBefore;
  } finally {
    await host.stop();
    await broker.close();
  }
}

export async function run(): Promise<Row[]> {
  return [
    ...(await coldStartRows()),
    {
      name: `Rescheduling a batch of ${FAILURES} failures`,
      unit: 'sends',
      better: 'lower',
      ours: await sendsForFailures('many'),
      peer: { name: 'the same messages, one an invocation', value: await sendsForFailures('one') },
    },
  ];
}
