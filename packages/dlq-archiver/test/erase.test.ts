import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';

import { OutcomeUnknownError } from '@holdfast/classification';
import { systemClock } from '@holdfast/core';
import { memoryArchive } from '@holdfast/dlq-archiver';
import { stepsIdOf } from '@holdfast/recovery';
import { answerError } from '@holdfast/test-support';

import { memoryInbox, StepResultError, tableInbox } from '../../inbox/src';
import { collect } from './support/fixture';
import { store } from './support/records';
import { useTables } from './support/tables';

const tables = useTables();

const ZOE = 'zoe+1@example.org';
const filter = { where: { email: ZOE } };
const why = 'a request';

const order = (email, key, more = {}) => ({
  messageId: `${email}-${key}`,
  description: `No account for ${email}`,
  body: { email, ...more },
  properties: { holdfastStepsId: stepsIdOf('orders', key) },
});

const step = (inbox, key, name, work) =>
  inbox.run({ stepsId: stepsIdOf('orders', key), name, messageId: `${ZOE}-${key}` }, work);

/** Every value of every row, binary ones included, as text. */
const textOf = (rows) =>
  rows
    .flatMap(Object.values)
    .map((value) => (ArrayBuffer.isView(value) ? Buffer.from(value) : value))
    .join();

test('erases entries, indexes, parts, edits and results, and keeps nothing in its run', async () => {
  const { archive, connection, name } = tables;
  const inbox = tableInbox({ connection, tableName: `${name}steps` });
  const large = { scan: randomBytes(800_000).toString('hex') };
  const [edited, , , other] = await store(archive, [
    order(ZOE, 'a'),
    order(ZOE, 'b', large),
    { ...order(ZOE, 'c'), source: 'billing' },
    order('ann@example.org', 'd'),
  ]);
  await archive.discard({ filter: { ...filter, source: 'billing' }, reason: 'seen' });
  const edit = { editedIn: 'a-run', edit: gzipSync(JSON.stringify({ email: ZOE })) };
  await archive.store.update([await archive.store.find(edited)], () => edit);
  await step(inbox, 'a', `mail ${ZOE}`, () => ({ to: ZOE }));
  await inbox.run({ stepsId: stepsIdOf('orders', 'd'), name: 'mail' }, () => 'for Ann');
  const etags = async () => (await tables.rows()).map(({ etag }) => etag);
  const before = await etags();

  expect(await archive.erase({ filter, why, inbox, dryRun: true })).toMatchObject({
    matched: 3,
    erased: 0,
  });
  expect(await etags()).toEqual(before);
  const result = await archive.erase({ filter, why: `From ${ZOE.toUpperCase()}`, inbox });

  expect(result).toMatchObject({ matched: 3, erased: 3, steps: 1, sources: ['billing', 'orders'] });
  expect(await archive.run(result.runId)).toMatchObject({
    kind: 'erase',
    why: 'From ***',
    state: 'finished',
    totals: { erased: 3 },
  });
  const rows = await tables.rows();
  const ofRecords = rows.filter(({ kind }) => !kind).map(({ rowKey }) => rowKey);
  expect(ofRecords).toEqual(Array(2).fill(expect.stringContaining(other.split('/')[1])));
  const steps = textOf(await tables.rows(`${name}steps`));
  expect(textOf(rows) + steps).not.toMatch(/zoe/i);
  expect(steps).toContain('for Ann');
});

test('no step runs again for having been erased', async () => {
  const [archive, inbox] = [memoryArchive(), memoryInbox()];
  await store(archive, [order(ZOE, 'a')]);
  await step(inbox, 'a', 'with a result', () => ZOE);
  await step(inbox, 'a', 'without one', () => {});
  await step(inbox, 'a', 'in doubt', () => Promise.reject(new Error(ZOE))).catch(() => {});

  expect(await archive.erase({ filter, why, inbox })).toMatchObject({ erased: 1, steps: 3 });

  const work = jest.fn();
  await expect(step(inbox, 'a', 'with a result', work)).rejects.toThrow(StepResultError);
  await expect(step(inbox, 'a', 'without one', work)).resolves.toBeUndefined();
  await expect(step(inbox, 'a', 'in doubt', work)).rejects.toThrow(OutcomeUnknownError);
  expect(work).not.toHaveBeenCalled();
  expect(JSON.stringify(await inbox.stepsOf(stepsIdOf('orders', 'a')))).not.toContain(ZOE);
});

test('an erased step is swept when its result would have been', async () => {
  const { archive, connection, name } = tables;
  const tableName = `${name}steps`;
  await store(archive, [order(ZOE, 'a')]);
  const inbox = tableInbox({ connection, tableName });
  await step(inbox, 'a', 'mail', () => ZOE);
  await archive.erase({ filter, why, inbox });
  const stepsAfterSweep = async (laterMs) => {
    const clock = { ...systemClock, now: () => Date.now() + laterMs };
    await tableInbox({ connection, tableName, clock }).sweep();
    return inbox.stepsOf(stepsIdOf('orders', 'a'));
  };

  expect(await stepsAfterSweep(inbox.keepMs / 2)).toMatchObject([{ state: 'result-lost' }]);
  expect(await stepsAfterSweep(inbox.keepMs * 2)).toEqual([]);
});

test('a record in use is left, and the next run takes it', async () => {
  const [archive, inbox] = [memoryArchive(), memoryInbox()];
  const [claimed] = await store(archive, [order(ZOE, 'a'), order(ZOE, 'b'), order(ZOE, 'c')]);
  const claim = async (claimedUntil) =>
    archive.store.update([await archive.store.find(claimed)], () => ({ claimedUntil }));
  await claim(new Date(Date.now() + 60_000));
  let finish, running;
  await new Promise((started) => {
    running = step(inbox, 'b', 'slow', () => new Promise((resolve) => started((finish = resolve))));
  });

  expect(await archive.erase({ filter, why, inbox })).toMatchObject({ erased: 1, busy: 2 });
  finish(ZOE);
  await Promise.all([running, claim(undefined)]);
  expect(await archive.erase({ filter, why, inbox })).toMatchObject({ erased: 2, steps: 1 });
});

test('whichever request it is cut short at, a repeat leaves nothing', async () => {
  const { archive, connection, name, proxy } = tables;
  const inbox = tableInbox({ connection, tableName: `${name}steps` });
  const scan = 'x'.repeat(800_000);
  let cuts = 0;
  for (let isCut = true; isCut; cuts++) {
    await store(archive, [order(ZOE, `k${cuts}`, { scan })]);
    await step(inbox, `k${cuts}`, 'mail', () => ZOE);
    let writes = 0;
    proxy.intercept = ({ method }, response) =>
      method !== 'GET' && writes++ >= cuts && answerError(response, 403, 'No');
    isCut = await archive.erase({ filter, why, inbox }).then(
      () => false,
      () => true,
    );
    proxy.comeBack();

    await archive.erase({ filter, why, inbox });

    const rows = await tables.rows();
    expect(rows.filter(({ kind }) => kind !== 'erase')).toEqual([]);
    expect(textOf(await tables.rows(`${name}steps`))).not.toContain(ZOE);
  }
  expect(cuts).toBeGreaterThanOrEqual(4);
});

test('an abort gives the totals so far, and what came after the count is left', async () => {
  const archive = memoryArchive();
  const asOf = new Date(Date.now() - 1_000);
  const orders = Array.from({ length: 300 }, () => ({ ...order(ZOE, 'a'), archivedAt: asOf }));
  await store(archive, [...orders, order(ZOE, 'late'), { body: 'not JSON', archivedAt: asOf }]);
  const stop = new AbortController();
  const options = { filter: { ...filter, asOf }, why, inbox: false };

  const first = await archive.erase({
    ...options,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });

  expect(first.erased).toBe(200);
  expect(await archive.run(first.runId)).toMatchObject({ stopReason: 'aborted' });
  expect(await archive.erase(options)).toMatchObject({ erased: 100, unsearched: 1 });
  expect(await collect(archive.list())).toHaveLength(2);
});

test.each([{}, { asOf: new Date() }, { where: {} }, { where: { id: undefined } }])(
  'the filter %j is not taken for every record',
  async (empty) => {
    await expect(memoryArchive().erase({ filter: empty, why, inbox: false })).rejects.toThrow(
      /must/,
    );
  },
);

test('a reason can name a customer too, so the run does not keep it', async () => {
  const archive = memoryArchive();
  const reason = `No account for ${ZOE}`;
  await store(archive, [{ reason }]);
  const { erased, runId } = await archive.erase({
    filter: { reason },
    why: `All of "${reason}"`,
    inbox: false,
  });
  expect(erased).toBe(1);
  expect(JSON.stringify(await archive.run(runId))).not.toContain(ZOE);
});

test('a forgotten inbox is refused while the records still lead to their steps', async () => {
  const archive = memoryArchive();
  await store(archive, [order(ZOE, 'a')]);

  await expect(archive.erase({ filter, why })).rejects.toThrow(/inbox must be .* or false if/);

  expect(await archive.erase({ filter, why, inbox: false })).toMatchObject({ erased: 1 });
});
