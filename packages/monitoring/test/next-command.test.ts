import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { ServiceBusClient } from '@azure/service-bus';

import { tableArchive } from '@holdfast/dlq-archiver';
import { healthChecks } from '@holdfast/monitoring';
import { circuitBreaker } from '@holdfast/policies';
import { startAzurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

const cli = path.join(__dirname, '../../../dist/cli.js');

let azurite, broker, client, checks;
beforeAll(async () => {
  azurite = await startAzurite();
  broker = await startLocalBroker({
    queues: { retries: {} },
    topics: { events: { subscriptions: { billing: {} } } },
  });
  client = new ServiceBusClient(broker.connectionString);
});
afterAll(async () => {
  await Promise.all([checks?.stop(), client.close()]);
  await Promise.all([broker.close(), azurite.close()]);
});

async function runSuggestion(check, ...moreFlags) {
  const { nextCommand } = (await checks.run()).checks.find((one) => one.check === check);
  const env = {
    HOLDFAST_SERVICE_BUS: broker.connectionString,
    HOLDFAST_STORAGE: azurite.connectionString,
  };
  const args = [cli, ...nextCommand.split(' ').slice(1), ...moreFlags, '--json'];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
}

it('suggests commands that the command line runs, each leading to the next', async () => {
  await client.createSender('events').sendMessages({ body: {} });
  const receiver = client.createReceiver('events', 'billing');
  const [message] = await receiver.receiveMessages(1);
  const why = { deadLetterReason: 'NoSuchProduct', deadLetterErrorDescription: '' };
  await receiver.deadLetterMessage(message, why);
  checks = healthChecks({
    connection: broker.connectionString,
    topicName: 'events',
    subscriptionName: 'billing',
    retryQueue: 'retries',
    archive: tableArchive({ connection: azurite.connectionString, tableName: 'deadletters' }),
    alerts: () => {},
  });
  circuitBreaker({ name: 'payments' }).isolate();

  expect(await runSuggestion('dead-letter-depth', '--yes')).toMatchObject({ archived: 1 });
  expect(JSON.stringify(await runSuggestion('dead-letter-depth'))).toContain('NoSuchProduct');
  expect(await runSuggestion('circuit')).toEqual([]);
}, 60_000);
