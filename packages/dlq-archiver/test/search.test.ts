import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { memoryArchive } from '@holdfast/dlq-archiver';
import { answerError } from '@holdfast/test-support';

import { collect } from './support/fixture';
import { store } from './support/records';
import { useTables } from './support/tables';

const tables = useTables();

const MINUTE_MS = 60_000;
const ago = (minutes) => new Date(Date.now() - minutes * MINUTE_MS);
const many = (length, letter) => Array.from({ length }, (_none, n) => letter(n));

describe.each(['table', 'memory'])('a %s archive', (kind) => {
  let archive;
  const idsOf = async (filter, options = {}) =>
    (await collect(archive.list(filter, options))).map(({ id }) => id);
  beforeEach(() => {
    archive = kind === 'table' ? tables.archive : memoryArchive();
  });

  test('goes on after any record, with any filter, even once that record has gone', async () => {
    const sources = ['a', 'a-b', 'a/subscriptions/b', 'a0', 'ä'];
    const ids = await store(
      archive,
      many(10, (n) => ({ source: sources[n % 5], messageId: 'same', body: { n: 1 } })),
    );
    const all = await idsOf();
    expect(all.toSorted()).toEqual(ids.toSorted());
    expect((await archive.sources()).toSorted()).toEqual(sources.toSorted());

    const filters = [{}, { messageId: 'same' }, { id: ids }, { where: { n: '1' } }];
    for (const [index, after] of all.entries()) {
      const rest = all.slice(index + 1);
      expect(await idsOf(filters[index % 4], { after })).toEqual(rest);
      expect(await idsOf({ source: 'a0' }, { after })).toEqual(
        rest.filter((id) => id.startsWith('a0/')),
      );
    }
    await archive.erase({ filter: { id: all[4] }, why: 'a test', inbox: false });
    expect(await idsOf({}, { after: all[4] })).toEqual(all.slice(5));
    await expect(idsOf({}, { after: 'page 2' })).rejects.toThrow("after must be a record's id");
  });

  test('knows a record by the end of its id', async () => {
    const [first, second, third] = await store(archive, [{}, {}, {}]);

    expect(await idsOf({ id: [third.slice(-8), first] })).toEqual([first, third]);
    expect((await archive.get(second.slice(-8))).id).toBe(second);
    await expect(archive.get('00000000')).rejects.toThrow('no record');
  });

  test('searches messages of any size, and an edit as well as its original', async () => {
    const padded = (id, size) => ({ body: { pad: randomBytes(size).toString('hex'), id } });
    const ids = await store(archive, [padded(1, 40_000), padded(2, 9), padded(1, 400_000)]);
    expect(await idsOf({ where: { id: '1' } })).toEqual([ids[0], ids[2]]);

    const edit = { editedIn: 'a-run', edit: gzipSync('{"id":3}') };
    await archive.store.update([await archive.store.find(ids[1])], () => edit);
    for (const id of ['2', '3']) expect(await idsOf({ where: { id } })).toEqual([ids[1]]);
  });

  test('finds an old message by when it was archived, unless its time is known', async () => {
    const enqueuedAt = +ago(600);
    const stamp = { holdfastDeadLetteredAt: ago(590), holdfastFailedAttempts: 3 };
    const [unknown, known] = await store(archive, [
      { enqueuedAt, messageId: 'unknown', reason: 'MaxDeliveryCountExceeded', properties: stamp },
      { enqueuedAt, properties: stamp },
    ]);

    expect(await idsOf({ since: ago(2) })).toEqual([unknown]);
    expect(await idsOf({ since: ago(2), messageId: 'unknown' })).toEqual([unknown]);
    expect(await idsOf({ since: ago(2), ignoreArchivedAt: true })).toEqual([]);
    expect(await idsOf({ since: ago(700), until: ago(500) })).toEqual([unknown, known]);
    expect(await idsOf({ since: ago(500), until: ago(2) })).toEqual([]);

    expect(await archive.prune({ before: ago(60), includeArchived: true, dryRun: true })).toBe(1);
    expect(await archive.prune({ before: ago(60), includeArchived: true })).toBe(1);
    expect(await idsOf()).toEqual([unknown]);
  });

  test('reports figures after the first hundred records, and stops when told to', async () => {
    await store(
      archive,
      many(150, () => ({})),
    );
    const totals = [];
    await archive.stats({}, { onProgress: ({ total }) => totals.push(total) });
    expect(totals.some((total) => total > 0 && total <= 100)).toBe(true);

    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) };
    await expect(archive.stats({}, options)).rejects.toThrow('enough');
  });

  test('records a discard and a prune as runs', async () => {
    await store(archive, [{ body: { id: 1 } }, { body: { id: 2 } }]);

    await archive.discard({ filter: { where: { id: '1' } }, reason: 'a test', by: 'ops' });
    const [discarded] = await collect(archive.runs());
    await archive.prune({ before: ago(-1), why: 'tidying' });

    expect(discarded).toMatchObject({ by: 'ops', why: 'a test', totals: { discarded: 1 } });
    expect(await collect(archive.runs())).toContainEqual(
      expect.objectContaining({ why: 'tidying', sources: ['orders'], totals: { deleted: 1 } }),
    );
  });
});

test('a row that was edited by hand is reported and passed by everything', async () => {
  const { archive } = tables;
  const ids = await store(
    archive,
    many(3, () => ({ messageId: 'same', body: { id: 1 } })),
  );
  await tables.edit(ids[1], { deadLetteredAt: 'yesterday' });
  const size = async (items) => (await collect(items)).length;
  const filter = { where: { id: '1' } };
  const readers = [
    (options) => size(archive.list({}, options)),
    (options) => size(archive.list({ id: ids }, options)),
    (options) => size(archive.list({ messageId: 'same' }, options)),
    (options) => size(archive.records(filter, options)),
    async (options) => (await archive.stats({}, options)).total,
    (options) => archive.discard({ filter, reason: 'a test', ...options }),
    (options) =>
      archive.prune({ before: ago(-1), includeArchived: true, dryRun: true, ...options }),
    async (options) =>
      (await archive.erase({ filter, why: 'a test', inbox: false, ...options })).erased,
  ];

  expect(await archive.countUnresolved('orders', 10)).toBe(3);
  for (const read of readers) {
    const reported = [];
    expect(await read({ onUnreadable: ({ message }) => reported.push(message) })).toBe(2);
    expect(reported).toEqual([expect.stringContaining('its deadLetteredAt must be a DateTime')]);
  }
});

test('the first record takes one small page, and a search reads each row once', async () => {
  await store(
    tables.archive,
    many(300, (n) => ({ body: { n } })),
  );
  const pageSizes = () => tables.proxy.requests.splice(0).map(({ query }) => query.get('$top'));
  pageSizes();

  await tables.archive.list({ source: 'orders' }).next();
  expect(pageSizes()).toEqual(['100']);
  const found = await collect(tables.archive.list({ source: 'orders', where: { n: '299' } }));
  expect([found.length, pageSizes()]).toEqual([1, ['100', '1000']]);
});

test('a scan that fetches ahead gives each record once, and fails if a page does', async () => {
  const ids = await store(
    tables.archive,
    many(7, () => ({})),
  );
  const scan = async () =>
    (await collect(tables.archive.store.scan({ source: 'orders' }, { pageSize: 2 }))).map(
      ({ entry }) => entry.id,
    );
  expect(await scan()).toEqual(ids);

  let requests = 0;
  tables.proxy.intercept = (_request, response) =>
    ++requests === 3 && answerError(response, 403, 'No');
  await expect(scan()).rejects.toMatchObject({ statusCode: 403 });
});

test('a record of the first release is searched, masked and erased', async () => {
  const file = path.join(__dirname, 'fixtures', 'format-1.json');
  await tables.client().createTable();
  for (const row of JSON.parse(readFileSync(file, 'utf8')).rows)
    await tables.client().createEntity(row);
  const filter = { where: { id: '9007199254740993', 'properties.TenantId': 'acme' } };

  const [{ id }] = await collect(tables.archive.list(filter));
  await tables.edit(id, { description: 'Refused. password: hunter2' });

  expect((await tables.archive.get(id)).description).toBe('Refused. password: ***');
  expect(await tables.archive.erase({ filter, why: 'a test', inbox: false })).toMatchObject({
    erased: 1,
  });
  expect(await tables.rows()).toMatchObject([{ kind: 'erase' }]);
});
