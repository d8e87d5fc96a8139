import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { eventually } from '@holdfast/test-support';

import { localBroker, NOTHING, receive, withBodies } from './setup';

test('competing receivers share more messages than a link buffers, each message once', async () => {
  const { broker, client } = await localBroker();
  const numbers = [...Array(5_000).keys()];
  for (let at = 0; at < numbers.length; at += 1_000)
    await client.createSender('orders').sendMessages(withBodies(...numbers.slice(at, at + 1_000)));

  const seen = [[], []];
  for (const own of seen) {
    client.createReceiver('orders').subscribe(
      {
        processMessage: async ({ body }) => void own.push(body),
        processError: async ({ error }) => void own.push(error),
      },
      { maxConcurrentCalls: 50 },
    );
  }
  await eventually(() => expect(broker.counts('orders')).toEqual(NOTHING), 25_000);
  expect(seen.flat().sort((a, b) => a - b)).toEqual(numbers);
  expect(seen.map((own) => own.length)).not.toContain(0);
});

test("one unsettled message fills the SDK's buffer, and settling it frees the link", async () => {
  const { broker, client } = await localBroker();
  await client.createSender('orders').sendMessages(withBodies(...Array(2_100).keys()));
  const receiver = client.createReceiver('orders');
  const [held, ...others] = await receive(receiver, 2_047);
  await Promise.all(others.map((message) => receiver.completeMessage(message)));
  await receiver.completeMessage((await receive(receiver))[0]);

  expect(await receiver.receiveMessages(1, { maxWaitTimeInMs: 200 })).toEqual([]);
  expect(broker.counts('orders')).toEqual({ ...NOTHING, locked: 1, active: 52 });
  await receiver.completeMessage(held);
  expect(await receive(receiver, 52)).toHaveLength(52);
});

test('a sender never runs out of credit', async () => {
  const { broker, client } = await localBroker();
  const sender = client.createSender('orders');
  for (let round = 0; round < 5; round++)
    await Promise.all(Array.from({ length: 500 }, () => sender.sendMessages({ body: 1 })));
  expect(broker.counts('orders').active).toBe(2_500);
});

test('the built package loads rhea on first use, and a closed broker lets the process end', async () => {
  const script = `
    const { startLocalBroker } = require('holdfast/testing');
    const early = Object.keys(require.cache).some((file) => file.includes('rhea'));
    const { ServiceBusClient, ServiceBusAdministrationClient } = require('@azure/service-bus');
    (async () => {
      const broker = await startLocalBroker({ queues: { orders: {} }, latencyMs: 1 });
      const client = new ServiceBusClient(broker.connectionString);
      await client.createSender('orders').scheduleMessages({ body: 1 }, new Date(Date.now() + 600000));
      await new ServiceBusAdministrationClient(broker.connectionString).getQueue('orders');
      await broker.close();
      await client.close();
      console.log(JSON.stringify({ early, scheduled: broker.counts('orders').scheduled }));
    })();`;
  const cwd = path.join(__dirname, '../../../..');
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], {
    cwd,
    timeout: 25_000,
  });
  expect(JSON.parse(stdout)).toEqual({ early: false, scheduled: 1 });
});
