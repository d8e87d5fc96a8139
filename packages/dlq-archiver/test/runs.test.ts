import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';

import { TableClient } from '@azure/data-tables';
import { queueClient } from '@holdfast/connections';
import { recordHistory, runOutcomes, RunNotFoundError } from '@holdfast/dlq-archiver';
import { PermanentError } from '@holdfast/policies';
import { startQueueWorker } from '@holdfast/storage-queue';
import { answerError, eventually } from '@holdfast/test-support';

import { collect, numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

const rawTable = () =>
  TableClient.fromConnectionString(fixture.azurite.connectionString, fixture.tableName, {
    allowInsecureConnection: true,
  });

const outcomesOf = (runId, options = { connection: fixture.connection }) =>
  collect(runOutcomes({ archive: fixture.archive, runId, ...options }));
const wordsOf = async (...given) => (await outcomesOf(...given)).map(({ outcome }) => outcome);

test('runs say who did what and why, newest first, from any cursor', async () => {
  const { archive } = fixture;
  await fixture.archived(numbered(3));
  await fixture.replay({ dryRun: true });
  const filter = { source: 'orders', messageId: 'm-0' };
  const { runId } = await fixture.replay({ filter, why: 'API is back' });
  await archive.discard({ filter: { source: 'orders' }, reason: 'load test', by: 'night shift' });

  const [discard, replay, ...others] = await collect(archive.runs());

  expect(others).toEqual([]);
  expect(replay).toMatchObject({
    id: runId,
    kind: 'replay',
    by: expect.stringContaining(`@${hostname()}`),
    why: 'API is back',
    state: 'finished',
    sources: ['orders'],
    scope: ['source orders', 'messageId (not kept)', 'status archived'],
    totals: { matched: 1, sent: 1 },
  });
  expect(discard).toMatchObject({ kind: 'discard', by: 'night shift', why: 'load test' });
  expect(await wordsOf(discard.id)).toEqual(['discarded', 'discarded']);
  expect(await collect(archive.runs({ after: discard.id }))).toEqual([replay]);
  await expect(archive.run("x' or true")).rejects.toThrow(RunNotFoundError);
  expect(await archive.sources()).toEqual(['orders']);
});

test('a run keeps a reason only if it is a name, since a sentence may be about a customer', async () => {
  const reasons = ['Broken', 'No account for zoe@example.com'];
  await fixture.archived(numbered(2, (n) => ({ reason: reasons[n] })));

  for (const reason of reasons) await fixture.replay({ filter: { reason } });

  const runs = await collect(fixture.archive.runs());
  expect(runs.map(({ scope }) => scope[0])).toEqual(['reason (not kept)', 'reason Broken']);
});

test('what a live run sends after its queue was looked at is not said to be gone', async () => {
  await fixture.archived(numbered(2));
  const { store } = fixture.archive;
  const { runId } = await fixture.replay();
  await store.runs.put({ ...(await fixture.archive.run(runId)), state: 'unfinished' });
  // As if the look had come before the send: the copies are not there, and the mark is later.
  const receiver = fixture.client.createReceiver('orders', { receiveMode: 'receiveAndDelete' });
  await receiver.receiveMessages(2);
  const [, { id }] = await fixture.entries();
  const replayedAt = new Date(Date.now() + 60_000);
  await store.update([(await store.read(id)).entry], () => ({ replayedAt }));

  expect(await wordsOf(runId)).toEqual(['gone', 'unknown']);
});

test('each message is said to be where it was seen, and a new record is linked both ways', async () => {
  const { archive } = fixture;
  const [, , { id }] = await fixture.archived(numbered(3));
  const { runId } = await fixture.replay();
  expect(await wordsOf(runId)).toEqual(['waiting', 'waiting', 'waiting']);

  const errors = [undefined, new Error('down'), new PermanentError('no such card')];
  await fixture.work(({ n }) => errors[n] && Promise.reject(errors[n]));
  await eventually(() =>
    expect(fixture.broker.counts('orders')).toMatchObject({
      active: 0,
      locked: 0,
      deadLettered: 1,
    }),
  );
  const [gone, retrying, dead] = await outcomesOf(runId);
  expect(gone).toEqual({ id: expect.any(String), messageId: 'm-0', outcome: 'gone' });
  expect(retrying).toMatchObject({ outcome: 'retrying', dueAt: expect.any(Date) });
  expect(dead).toEqual({
    id,
    messageId: 'm-2',
    outcome: 'dead',
    detail: 'PermanentError: no such card',
  });

  await fixture.drain();
  const [{ id: newRecordId }] = await fixture.entries({ status: 'archived' });
  expect((await outcomesOf(runId))[2]).toEqual({ ...dead, newRecordId });
  expect(await recordHistory({ archive, id })).toMatchObject({
    runs: [{ id: runId }],
    became: [newRecordId],
  });
  expect(await recordHistory({ archive, id: newRecordId })).toEqual({
    runs: [],
    cameFrom: id,
    became: [],
  });

  const elsewhere = Object.assign(Object.create(fixture.client), {
    fullyQualifiedNamespace: 'localhost',
  });
  const sendOnly = fixture.broker.connectionStringWith({ rights: ['Send'] });
  for (const connection of [undefined, elsewhere, sendOnly])
    expect(await wordsOf(runId, { connection })).toEqual(['unknown', 'unknown', 'dead']);
});

test('a record that is sent twice has an outcome in each run', async () => {
  fixture.broker.createQueue('other');
  await fixture.archived(numbered(1));
  const first = await fixture.replay({ target: 'other' });
  const second = await fixture.replay({ filter: { status: 'replayed' } });
  await fixture.work(() => {});

  await eventually(async () => expect(await wordsOf(second.runId)).toEqual(['gone']));
  expect(await wordsOf(first.runId)).toEqual(['waiting']);
});

test('a copy that a worker of another source takes for an original is still traced', async () => {
  fixture.broker.createTopic('events', { subscriptions: { billing: {} } });
  fixture.broker.createQueue('other');
  await fixture.deadLetter(numbered(2), { to: 'events', from: 'events/subscriptions/billing' });
  await fixture.drain({ topicName: 'events', subscriptionName: 'billing' });
  const { runId } = await fixture.replay({ target: 'other' });
  const retry = { maxAttempts: 2, parkInOutage: false, backoff: { delayMs: () => 1 } };
  const handler = ({ n }) => (n === 1 ? Promise.reject(new Error('down')) : undefined);
  await fixture.work(handler, { queueName: 'other', retry });
  await eventually(() => expect(fixture.deadLettered('other')).toBe(1));
  expect(await wordsOf(runId)).toEqual(['gone', 'dead']);

  await fixture.drain({ queueName: 'other' });

  expect(await wordsOf(runId)).toEqual(['gone', 'dead']);
});

test('in a Storage Queue, a message is gone only once the queue is empty', async () => {
  const { connectionString: connection } = fixture.azurite;
  const { archive, logger } = fixture;
  const queue = queueClient(connection, 'jobs');
  await queue.create();
  const work = async (isBad, poisoned) => {
    const handler = ({ n }) => (isBad(n) ? Promise.reject(new PermanentError('no')) : undefined);
    const worker = await startQueueWorker({ connection, queueName: 'jobs', handler, logger });
    await eventually(async () =>
      expect((await queue.getProperties()).approximateMessagesCount).toBe(0),
    );
    await worker.stop();
    const drained = await fixture.drain({ connection, queueName: undefined, storageQueue: 'jobs' });
    expect(drained.archived).toBe(poisoned);
  };
  for (const { body } of numbered(2)) await queue.sendMessage(body.toString('base64'));
  await work(() => true, 2);
  await expect(fixture.replay({ connection, keepMessageId: true })).rejects.toThrow('a new one');
  const { runId } = await fixture.replay({ connection });
  expect(await wordsOf(runId, { connection })).toEqual(['unknown', 'unknown']);

  await work((n) => n === 1, 1);

  const outcomes = await outcomesOf(runId, { connection });
  expect(outcomes.map(({ outcome }) => outcome).sort()).toEqual(['dead', 'gone']);
  const { newRecordId } = outcomes.find(({ outcome }) => outcome === 'dead');
  expect(String((await archive.get(newRecordId)).message.body)).toBe('{"n":1}');
});

test('a run that never recorded its end is unfinished, and its messages are still traced', async () => {
  await fixture.archived(numbered(2));
  fixture.proxy.intercept = ({ body }, response) =>
    body.includes('"finished"') && answerError(response, 403, 'No');

  const { runId, sent } = await fixture.replay();

  expect([sent, (await fixture.archive.run(runId)).state]).toEqual([2, 'unfinished']);
  expect(await wordsOf(runId)).toEqual(['waiting', 'waiting']);
});

test('a run that is interrupted does not claim to know how many are left', async () => {
  await fixture.archived(numbered(60));
  const stop = new AbortController();
  const onProgress = ({ sent }) => sent > 0 && stop.abort();
  const { runId } = await fixture.replay({ ratePerSecond: 20, signal: stop.signal, onProgress });
  const { totals } = await fixture.archive.run(runId);
  expect(totals.sent).toBeGreaterThan(0);
  expect(Object.keys(totals).filter((name) => /matched|pending/.test(name))).toEqual([]);
});

test('nothing is sent by a run that cannot be recorded', async () => {
  await fixture.archived(numbered(2));
  fixture.proxy.intercept = ({ url }, response) =>
    url.includes("PartitionKey='~runs'") && answerError(response, 403, 'No');

  await expect(fixture.replay()).rejects.toThrow();

  expect(await fixture.peek()).toEqual([]);
});

test('a run and an edit of format 1 open, and a run that cannot be read is passed', async () => {
  const { archive } = fixture;
  await archive.store.create();
  const file = path.join(__dirname, 'fixtures/format-1-run-and-edit.json');
  const rows = JSON.parse(readFileSync(file, 'utf8'));
  for (const row of rows) await rawTable().createEntity(row);
  await rawTable().createEntity({ partitionKey: '~runs', rowKey: 'r_0', format: 2 });
  const passed = [];

  const [run] = await collect(
    archive.runs({ onUnreadable: ({ message }) => passed.push(message) }),
  );

  expect(passed).toEqual([expect.stringContaining('later holdfast')]);
  expect(run).toMatchObject({
    kind: 'replay',
    by: 'on call',
    state: 'finished',
    totals: { sent: 1 },
  });
  const [{ id, claimedUntil }] = await fixture.entries();
  expect(claimedUntil).toBeUndefined();
  expect(await recordHistory({ archive, id })).toMatchObject({
    runs: [run],
    edit: { runId: run.id, text: '{"id":9007199254740993,"currency":"EUR"}' },
  });
});
