import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { startAzurite } from '@holdfast/test-support';
import { startLocalBroker, startTestHost } from 'holdfast/testing';

const directory = path.join(__dirname, '..', 'function-app');
const BIN = path.join(__dirname, '../../dist/cli.js');

test('holdfast verify --host tries the host that the Function App runs on', async () => {
  const azurite = await startAzurite();
  const queues = {
    scratch: { lockDurationMs: 6_000 },
    batches: {},
    ordered: { requiresSession: true },
  };
  const broker = await startLocalBroker({ queues });
  const connections = {
    ServiceBus: broker.connectionString,
    AzureWebJobsStorage: azurite.connectionString,
  };
  const settings = {
    ...connections,
    VERIFY_QUEUE: 'scratch',
    VERIFY_BATCH_QUEUE: 'batches',
    VERIFY_SESSION_QUEUE: 'ordered',
  };
  const load = () => import(path.join(directory, 'src', 'functions', 'verify.js'));
  let host;
  try {
    host = await startTestHost({ directory, settings, load });
    const words = 'verify --host --queue scratch --batch-queue batches --session-queue ordered';

    const { stdout } = await promisify(execFile)(process.execPath, [BIN, ...words.split(' ')], {
      env: connections,
    }).catch((error) => error);

    expect(stdout).toContain('8 passed, 0 failed, 0 not tried. Nothing was left behind.');
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
    for (const queue of Object.keys(queues))
      expect(Object.values(broker.counts(queue))).toEqual([0, 0, 0, 0, 0]);
  } finally {
    await host?.stop();
    await Promise.all([broker.close(), azurite.close()]);
  }
});
