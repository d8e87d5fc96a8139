import { PermanentError } from '@holdfast/classification';
import { incidentReport, memoryArchive } from '@holdfast/dlq-archiver';
import { startWorker } from '@holdfast/service-bus';
import { eventually, memoryLogger } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { store } from './support/records';

const START = Date.UTC(2026, 2, 1, 22);
const textOf = (page) => page.replace(/<style>.*<\/style>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ');

async function incident() {
  const archive = memoryArchive();
  await store(archive, [
    ...Array.from({ length: 40 }, (_, index) => ({
      reason: 'RetriesExhausted',
      description: `HttpError: 503 for order ${index}`,
      enqueuedAt: START + Math.floor(index / 10) * 60_000,
      body: { card: 'BODY-SECRET' },
      messageId: 'ID-SECRET',
      properties: { customer: 'PROPERTY-SECRET' },
    })),
    {
      source: 'refunds',
      reason: 'UnreadableBody',
      description: 'Unexpected token in "BODY-SECRET"',
      enqueuedAt: START,
    },
  ]);
  await archive.discard({ filter: { source: 'refunds' }, reason: 'A test order', by: 'on-call' });
  return archive;
}

test('a report has the totals, the causes, a chart and the runs, and nothing of any message', async () => {
  const page = await incidentReport({ archive: await incident(), title: 'Payments outage' });
  const text = textOf(page);

  expect(text).toContain('In the archive 41 Replayed 0 Discarded 1 Unresolved 40');
  expect(text).toMatch(
    /HttpError: .* for order .*RetriesExhausted.* 40 40 2026-03-01 22:00 2026-03-01 22:03/,
  );
  expect(text).toContain('11 from 2026-03-01 22:00');
  expect(text).toMatch(/discard .*refunds.* on-call A test order 1 discarded/);
  expect(text).toContain('There may be more in dead-letter queues that were not read');
  expect(page).not.toMatch(/SECRET|<script|https?:/);
});

test('a filter narrows it, and its values are not written down', async () => {
  const filter = { source: 'orders', where: { card: 'BODY-SECRET' } };
  const page = await incidentReport({ archive: await incident(), filter });
  expect(textOf(page)).toContain('In the archive 40 ');
  expect(page).not.toMatch(/SECRET|refunds/);
});

test('all text stays text', async () => {
  const hostile = `"><img src=x onerror=go()></title></style>\u202e`;
  const archive = memoryArchive();
  await store(archive, [{ reason: hostile, description: hostile }, { source: hostile }]);
  await archive.discard({ filter: { reason: hostile }, reason: hostile, by: hostile });
  const page = await incidentReport({ archive, title: hostile });

  expect(page).not.toMatch(/<img|\u202e/);
  expect(page.match(/&#60;img src=x/g).length).toBeGreaterThanOrEqual(7);
});

test('an empty archive does not pass for an empty dead-letter queue', async () => {
  const broker = await startLocalBroker({ queues: { orders: {} } });
  try {
    broker.send('orders', { body: 1 });
    const connection = broker.connectionString;
    const handler = () => Promise.reject(new PermanentError('No.'));
    const worker = await startWorker({
      connection,
      queueName: 'orders',
      handler,
      logger: memoryLogger().logger,
    });
    await eventually(() => expect(broker.counts('orders').deadLettered).toBe(1));
    await worker.stop();
    const text = textOf(await incidentReport({ archive: memoryArchive(), connection }));
    expect(text).toContain('Not yet archived 1 Nothing in the archive matches');
    expect(text).toContain('orders 0 0 1');
    const filter = { where: { customer: 'another' } };
    const narrowed = await incidentReport({ archive: memoryArchive(), connection, filter });
    expect([text, narrowed].map((page) => page.includes('whether or not'))).toEqual([false, true]);
  } finally {
    await broker.close();
  }
});
