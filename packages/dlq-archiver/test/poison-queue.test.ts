import { queueClient } from '@holdfast/connections';
import { drainDeadLetters } from '@holdfast/dlq-archiver';
import { PermanentError } from '@holdfast/policies';
import { startQueueWorker } from '@holdfast/storage-queue';
import { eventually } from '@holdfast/test-support';

import { collect, numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

let [name, connection, queue, poison, worker] = [];

const base64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64');
const countOf = async (client) => (await client.getProperties()).approximateMessagesCount;
const drain = (options = {}) =>
  drainDeadLetters({
    connection,
    storageQueue: name,
    archive: fixture.archive,
    logger: fixture.logger,
    ...options,
  });

async function poisoned(texts) {
  await poison.createIfNotExists();
  for (const text of texts) await poison.sendMessage(text);
  return drain();
}

async function work(handler) {
  worker = await startQueueWorker({
    connection,
    queueName: name,
    handler,
    maxPollIntervalMs: 50,
    logger: fixture.logger,
  });
}

beforeEach(async () => {
  [name, connection, worker] = [`jobs-${fixture.tableName}`, fixture.azurite.connectionString];
  [queue, poison] = [name, `${name}-poison`].map((one) => queueClient(connection, one));
  await queue.create();
});
afterEach(() => worker?.stop());

test('a poison queue is archived, and replayed to its source with the same text', async () => {
  const texts = [base64({ n: 1 }), 'not <base64> & "é"', 'QR==', ...numbered(37).map(base64)];

  expect(await poisoned(texts)).toMatchObject({ archived: 40 });

  expect(await countOf(poison)).toBe(0);
  const records = await collect(fixture.archive.records({ source: name }));
  expect(records.find(({ message }) => String(message.body) === '{"n":1}')).toMatchObject({
    system: 'storagequeue',
    reason: 'Poison',
    target: name,
  });
  expect(records[0].message.applicationProperties).toEqual({});

  expect(await fixture.replay({ connection, canary: 0 })).toMatchObject({ sent: 40 });
  const pages = [
    await queue.receiveMessages({ numberOfMessages: 32 }),
    await queue.receiveMessages({ numberOfMessages: 32 }),
  ];
  const received = pages.flatMap(({ receivedMessageItems }) => receivedMessageItems);
  expect(received.map(({ messageText }) => messageText).sort()).toEqual(texts.sort());
});

test('a queue that has no poison queue yet has nothing to drain, and a wrong name is an error', async () => {
  expect(await drain()).toMatchObject({ archived: 0 });
  await expect(drain({ storageQueue: 'missing' })).rejects.toThrow('does not exist');
});

test('triage cannot send a poison message back, since nothing would bound its round trips', async () => {
  await poison.create();
  await poison.sendMessage(base64(1));

  expect(await drain({ triage: () => ({ action: 'retry' }) })).toMatchObject({ archived: 1 });
});

test.each([
  ['succeeds', () => {}, { sent: 6 }],
  [
    'waits for a retry',
    () => Promise.reject(new Error('down')),
    { sent: 2, stopped: { reason: 'canary-timeout' } },
  ],
  [
    'is poisoned again',
    () => Promise.reject(new PermanentError('no')),
    { sent: 2, stopped: { reason: 'canary-failed' } },
  ],
])('a canary that %s', async (fate, handler, expected) => {
  await poisoned(numbered(6).map(base64));
  await work(handler);
  const canaryTimeoutMs = fate === 'waits for a retry' ? 500 : undefined;

  expect(await fixture.replay({ connection, canary: 2, canaryTimeoutMs })).toMatchObject(expected);
});

test('one replay serves both systems', async () => {
  await poisoned([base64(1)]);
  await fixture.archived(numbered(1));

  expect(await fixture.replay({ queueConnection: connection })).toMatchObject({ sent: 2 });

  await eventually(async () => expect(await countOf(queue)).toBe(1));
  expect(await fixture.peek()).toHaveLength(1);
});

describe('a message that a worker has poisoned', () => {
  async function poisonedByWorker(text, encoding) {
    const runs = [];
    const { messageId } = await queue.sendMessage(text);
    worker = await startQueueWorker({
      connection,
      queueName: name,
      encoding,
      body: 'text',
      maxPollIntervalMs: 50,
      logger: fixture.logger,
      handler(body, { idempotencyKey, message }) {
        if (runs.push([body, idempotencyKey, message.messageId]) <= 2)
          throw new PermanentError('No.');
      },
    });
    await eventually(async () => expect(await countOf(poison)).toBe(1));
    await drain();
    return { runs, messageId };
  }

  test.each([
    ['base64', btoa('1234')],
    ['none', '1234'],
  ])('keeps its reason, body, id and key through two replays: %s', async (encoding, text) => {
    const { runs, messageId } = await poisonedByWorker(text, encoding);
    const [record] = await collect(fixture.archive.records({ source: name }));
    expect(record).toMatchObject({ messageId, reason: 'PermanentError', attempts: 1 });
    expect(record.message.body).toEqual(Buffer.from('1234'));
    expect(record.message.applicationProperties).toEqual({});

    await fixture.replay({ connection, canary: 0, maxFailures: 0 });
    await eventually(async () => expect(await countOf(poison)).toBe(1));
    await drain();
    await fixture.replay({ connection, canary: 0 });
    await eventually(() => expect(runs).toHaveLength(3));
    expect(runs).toEqual(Array(3).fill(['1234', runs[0][1], messageId]));
  });

  test('goes to another queue as its sender wrote it', async () => {
    await poisonedByWorker(btoa('1234'), 'base64');
    const other = queueClient(connection, `other-${name}`);
    await other.create();
    await fixture.replay({ connection, canary: 0, target: other.name });
    expect((await other.peekMessages()).peekedMessageItems).toMatchObject([
      { messageText: btoa('1234') },
    ]);
  });
});
