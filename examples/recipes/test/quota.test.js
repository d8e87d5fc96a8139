import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startLocalBroker, startVirtualTime } from 'holdfast/testing';

import { status } from './app.js';

test('two instances work through a burst within one quota', async (t) => {
  const calledAt = [];
  t.mock.method(globalThis, 'fetch', async () => {
    calledAt.push(Date.now());
    return status(200);
  });
  const time = startVirtualTime();
  const broker = await startLocalBroker({ queues: { customers: {} } });
  process.env.ServiceBus = broker.connectionString;
  process.env.Storage = process.env.AzureWebJobsStorage;
  // The query makes Node load the module again, with a limiter of its own.
  const instances = await Promise.all([import('../quota.js?first'), import('../quota.js?second')]);
  t.after(() =>
    Promise.all(instances.map(({ worker }) => worker.stop()))
      .then(broker.close)
      .finally(time.stop),
  );

  for (let id = 0; id < 300; id++) broker.send('customers', { body: { id } });
  await broker.idle();

  assert.equal(calledAt.length, 300);
  assert.deepEqual(broker.deadLetters(), []);
  assert.ok(instances.every(({ worker }) => worker.status.lastReceivedAt));
  const spansOf101CallsMs = calledAt.slice(100).map((at, index) => at - calledAt[index]);
  assert.ok(Math.min(...spansOf101CallsMs) >= 60_000);
  assert.ok(calledAt.at(-1) - calledAt[0] < 5 * 60_000);
});
