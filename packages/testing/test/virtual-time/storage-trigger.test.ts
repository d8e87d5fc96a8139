import { QueueClient } from '@azure/storage-queue';
import { storageQueue } from '@holdfast/functions';
import { startAzurite } from '@holdfast/test-support';

import { startTestHost, startVirtualTime } from '../../src';

test('a Storage Queue is polled about once a skipped minute, and promptly after the skip', async () => {
  const azurite = await startAzurite();
  const jobs = new QueueClient(azurite.connectionString, 'jobs');
  await jobs.create();
  // A skip does not wait for an answer that takes over a second, as Azurite's can on a busy machine.
  const polls = jest.spyOn(QueueClient.prototype, 'receiveMessages');
  polls.mockResolvedValue({ receivedMessageItems: [] });
  const time = startVirtualTime();
  const host = await startTestHost({
    settings: { Storage: azurite.connectionString },
    load: () => storageQueue('job', { connection: 'Storage', queueName: 'jobs', handler() {} }),
  });
  try {
    await time.advance(10 * 60_000);
    expect(polls.mock.calls.length).toBeGreaterThanOrEqual(5);
    expect(polls.mock.calls.length).toBeLessThan(600);

    polls.mockRestore();
    await jobs.sendMessage(btoa('{}'));
    expect(await host.invoked('job')).toMatchObject([{ status: 'succeeded' }]);
  } finally {
    await host.stop();
    time.stop();
    await azurite.close();
  }
});
