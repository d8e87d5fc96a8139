import { PermanentError } from '@holdfast/classification';
import { queueClient } from '@holdfast/connections';
import { memoryArchive, tableArchive } from '@holdfast/dlq-archiver';
import { archiveDeadLetters, monitorHealth, serviceBusQueue } from '@holdfast/functions';
import { startAzurite, startHttpServer } from '@holdfast/test-support';

import { EMPTY, hostFor, linesOf, orders, startBus } from './setup';

let azurite;
beforeAll(async () => (azurite = await startAzurite()));
afterAll(() => azurite.close());

const storage = () => ({ AzureWebJobsStorage: azurite.connectionString });
const reject = () => Promise.reject(new PermanentError('no such card'));

async function busWithDeadLetters(queueName, count) {
  const bus = await startBus({ queues: { [queueName]: {} } });
  const options = { connection: 'Bus', queueName, handler: reject };
  const host = await bus.host(() => serviceBusQueue('process', options));
  await bus.send(
    Array.from({ length: count }, (_, id) => ({ body: { id } })),
    queueName,
  );
  await bus.holds({ deadLettered: count }, queueName);
  await host.stop();
  return bus;
}

describe('archiveDeadLetters', () => {
  test('drains into AzureWebJobsStorage by default', async () => {
    const bus = await busWithDeadLetters('orders', 3);
    const host = await bus.host(
      () => archiveDeadLetters('archive', { ...orders, queueName: '%Queue%' }),
      {
        settings: { ...storage(), Queue: 'orders' },
      },
    );

    const invocation = await host.fireTimer('archive');
    expect(invocation).toMatchObject({ status: 'succeeded', returnValue: { archived: 3 } });
    expect(linesOf(invocation)).toContainEqual(
      expect.objectContaining({ entity: 'orders', archived: 3 }),
    );
    expect(bus.broker.counts('orders')).toMatchObject(EMPTY);
    const reasons = [];
    for await (const entry of tableArchive({ connection: azurite.connectionString }).list({
      source: 'orders',
    }))
      reasons.push(entry.reason);
    expect(reasons).toEqual(Array(3).fill('PermanentError'));
    expect(await host.fireTimer('archive')).toMatchObject({
      returnValue: { archived: 0 },
      logs: [],
    });
  });

  test('warns once about a transfer dead-letter queue that is missing', async () => {
    const bus = await busWithDeadLetters('basic', 1);
    const entity = 'basic/$Transfer/$DeadLetterQueue';
    bus.broker.refuse({ operation: 'peek', entity, error: 'MessagingEntityNotFound' });
    const options = { connection: 'Bus', queueName: 'basic', archive: memoryArchive() };
    const host = await bus.host(() => archiveDeadLetters('archive', options));

    const invocation = await host.fireTimer('archive');

    expect(invocation).toMatchObject({ status: 'succeeded', returnValue: { archived: 1 } });
    expect(linesOf(invocation).filter((line) => line.entity === entity)).toHaveLength(1);
  });

  test('logs one alert for an incident that spans several runs', async () => {
    const bus = await busWithDeadLetters('spanning', 1);
    const options = { connection: 'Bus', queueName: 'spanning', archive: memoryArchive() };
    const host = await bus.host(() => archiveDeadLetters('archive', options));
    const first = await host.fireTimer('archive');
    await bus.send({ body: {} }, 'spanning');
    const receiver = bus.client.createReceiver('spanning');
    await receiver.deadLetterMessage((await receiver.receiveMessages(1))[0]);
    const second = await host.fireTimer('archive');

    expect(second.returnValue).toMatchObject({ archived: 1 });
    expect([first, second].map((run) => linesOf(run).filter(({ alert }) => alert).length)).toEqual([
      1, 0,
    ]);
  });

  test("drains a Storage Queue's poison queue", async () => {
    const poison = queueClient(azurite.connectionString, 'jobs-poison');
    await poison.create();
    await poison.sendMessage('e30=');
    const options = { connection: 'AzureWebJobsStorage', storageQueue: 'jobs' };
    const host = await hostFor(() => archiveDeadLetters('archive', options), {
      settings: storage(),
    });

    expect(await host.fireTimer('archive')).toMatchObject({ returnValue: { archived: 1 } });
    expect((await poison.peekMessages()).peekedMessageItems).toEqual([]);
  });

  test("stops within the function's time, and leaves the rest in the queue", async () => {
    const bus = await busWithDeadLetters('slow', 2);
    const triage = () => new Promise(() => {});
    const options = { connection: 'Bus', queueName: 'slow', archive: memoryArchive(), triage };
    const host = await bus.host(() => archiveDeadLetters('archive', options), {
      hostJson: { functionTimeout: '00:00:04' },
    });

    expect(await host.fireTimer('archive')).toMatchObject({ status: 'succeeded' });
    expect(bus.broker.counts('slow').deadLettered).toBe(2);
  });

  test('an archive that is down fails the invocation, and no dead letter is taken', async () => {
    const bus = await busWithDeadLetters('stuck', 1);
    const down = await startHttpServer((_request, response) => void response.writeHead(503).end());
    const AzureWebJobsStorage = azurite.connectionString.replace(
      /TableEndpoint=[^;]+/,
      `TableEndpoint=${down.url}/down`,
    );
    const host = await bus.host(
      () => archiveDeadLetters('archive', { connection: 'Bus', queueName: 'stuck' }),
      {
        settings: { AzureWebJobsStorage },
        hostJson: { functionTimeout: '00:00:15' },
      },
    );

    const invocation = await host.fireTimer('archive');
    await down.close();
    expect(invocation.status).toBe('failed');
    expect(bus.broker.counts('stuck').deadLettered).toBe(1);
  });
});

describe('monitorHealth', () => {
  test('two instances that find the same dead letters alert once', async () => {
    const bus = await busWithDeadLetters('watched', 2);
    const sent = [];
    const options = () => ({
      connection: 'Bus',
      queueName: 'watched',
      deadLetters: { threshold: 0 },
      alerts: (alert) => void sent.push(alert),
    });
    for (let instance = 1; instance <= 2; instance++) {
      const host = await bus.host(() => monitorHealth('health', options()), {
        settings: storage(),
      });
      expect(await host.fireTimer('health')).toMatchObject({ returnValue: { healthy: false } });
      await host.stop();
    }
    expect(sent).toMatchObject([{ status: 'firing', count: 2 }]);
  });

  test('follows the error rate from start-up, not from the first tick', async () => {
    const bus = await startBus();
    const host = await bus.host(() => {
      serviceBusQueue('process', { ...orders, handler: () => Promise.reject(new Error('down')) });
      monitorHealth('health', { errorRate: { minAttempts: 3 } });
    });
    await bus.send([{ body: 1 }, { body: 2 }, { body: 3 }]);
    await host.invoked('process', 3);

    const { returnValue } = await host.fireTimer('health');
    expect(returnValue.checks).toMatchObject([
      { check: 'error-rate', subject: 'orders', status: 'unhealthy' },
    ]);
  });

  test('a wrong option stops the app from starting', async () => {
    await expect(hostFor(() => monitorHealth('health', { errorRates: false }))).rejects.toThrow(
      /monitorHealth "health": unknown option "errorRates"/,
    );
  });
});
