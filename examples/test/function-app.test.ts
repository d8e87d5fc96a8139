import { readdirSync } from 'node:fs';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support';
import { startLocalBroker, startTestHost } from 'holdfast/testing';

import template from '../function-app/local.settings.template.json';
import { runScenario, startPayments } from '../function-app/smoke/scenario';

const directory = path.join(__dirname, '..', 'function-app');
const functions = path.join(directory, 'src', 'functions');

test('the Function App charges, retries, records receipts and archives', async () => {
  const azurite = await startAzurite();
  const broker = await startLocalBroker({ queues: { orders: {} } });
  const payments = await startPayments();
  const settings = {
    ...template.Values,
    ServiceBus: broker.connectionString,
    AzureWebJobsStorage: azurite.connectionString,
    PAYMENTS_URL: payments.url,
  };
  const load = () =>
    Promise.all(readdirSync(functions).map((file) => import(path.join(functions, file))));
  let host;
  try {
    host = await startTestHost({ directory, settings, load });
    async function between() {
      broker.releaseScheduled('orders');
      await host.fireTimer('archiveOrders');
    }
    await runScenario({ settings, payments, limitMs: 20_000, between });

    const receipts = await host.invoked('recordReceipt', 2);
    for (const { logs } of receipts) expect(logs[0].message).toMatch(/Receipt recorded.*"charge-/);
    await host.fireTimer('archiveReceipts');
    expect(await host.fireTimer('checkHealth')).toMatchObject({ returnValue: { healthy: true } });
    expect(host.invocations.filter(({ status }) => status !== 'succeeded')).toEqual([]);
    expect(Object.values(broker.counts('orders'))).toEqual([0, 0, 0, 0, 0]);
  } finally {
    await host?.stop();
    payments.close();
    await Promise.all([broker.close(), azurite.close()]);
  }
}, 60_000);
