import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';

import { TableClient } from '@azure/data-tables';
import { tableArchive, UnreadableRecordError } from '@holdfast/dlq-archiver';
import { answerError, fc } from '@holdfast/test-support';

import { collect, numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

const MIB = 2 ** 20;
const rawTable = () =>
  TableClient.fromConnectionString(fixture.azurite.connectionString, fixture.tableName, {
    allowInsecureConnection: true,
  });
const rawRows = async (prefix = '') =>
  (await collect(rawTable().listEntities())).filter(({ rowKey }) => rowKey.startsWith(prefix));
const queries = () => fixture.proxy.requests.filter(({ filter }) => filter);

async function deadLetterLarge(...sizes) {
  fixture.broker.createQueue('large', { maxMessageBytes: 100 * MIB });
  const messages = sizes.map((size, index) => ({
    messageId: `l-${index}`,
    body: randomBytes(size),
  }));
  await fixture.deadLetter(messages, { to: 'large' });
  return messages;
}
const drainLarge = (options = {}) => fixture.drain({ queueName: 'large', ...options });

test('plain fields and a short text body are readable as they are', async () => {
  await fixture.archived([
    { messageId: 'a/b#c', body: Buffer.from('{"é":1}\n'), description: 'Bearer eyJabc.def-123' },
    { messageId: 'binary', body: Buffer.from([0xff, 0]) },
    { messageId: 'long', body: Buffer.alloc(40_000, 'x') },
  ]);

  const rows = await rawRows('e_');
  expect(rows[0]).toMatchObject({
    partitionKey: 'orders',
    format: 1,
    messageId: 'a/b#c',
    status: 'archived',
    reason: 'Broken',
    description: 'Bearer ***',
    deadLetteredAt: expect.any(Date),
  });
  expect(rows.map(({ bodyText }) => bodyText)).toEqual(['{"é":1}\n', undefined, undefined]);
});

test("messages of every size come back exactly, within Azure's limits", async () => {
  const edge = 11 * 65_536;
  const messages = await deadLetterLarge(
    0,
    65_536,
    edge - 600,
    edge - 150,
    edge,
    5 * MIB,
    ...Array(18).fill(250_000),
  );

  expect(await drainLarge()).toMatchObject({ archived: messages.length });

  const records = await collect(fixture.archive.records());
  expect(records.map(({ messageId }) => messageId)).toEqual(
    messages.map(({ messageId }) => messageId),
  );
  expect(
    records.filter(({ message }, index) => !message.body.equals(messages[index].body)),
  ).toEqual([]);

  await fixture.archive.prune({ before: new Date(), includeArchived: true });
  expect(await rawRows()).toMatchObject([{ kind: 'prune' }]);
});

test('any text in any field is stored, found and given back', async () => {
  const hostile = fc.constantFrom(
    "'",
    '\0',
    '%27',
    '\r\n--changeset_',
    'HTTP/1.1 409',
    '😀',
    '{}',
    '/#?\\',
  );
  const text = fc
    .array(fc.oneof(hostile, fc.string({ unit: 'grapheme', minLength: 1, maxLength: 3 })), {
      maxLength: 4,
    })
    .map((parts) => `x${parts.join('')}x`);
  const messages = fc
    .sample(fc.tuple(text, text, text), { seed: 3, numRuns: 40 })
    .map(([id, other, body]) => ({
      messageId: id,
      correlationId: other,
      body: Buffer.from(body),
      applicationProperties: { [other]: body },
      description: body.repeat(1_000).slice(0, 4_000),
    }));

  const entries = await fixture.archived(messages);

  expect(entries).toHaveLength(messages.length);
  for (const [index, { description, ...sent }] of messages.entries()) {
    const { id } = entries[index];
    expect((await fixture.archive.get(id)).message).toMatchObject(sent);
    for (const filter of [{ messageId: sent.messageId }, { correlationId: sent.correlationId }])
      expect(await fixture.entries(filter)).toContainEqual(entries[index]);
  }
});

test('a half-written record is not listed, and a rerun finishes it', async () => {
  const [{ body }] = await deadLetterLarge(2 * MIB);
  fixture.proxy.intercept = ({ isBatch }, response) => isBatch && answerError(response, 403, 'No');

  await expect(drainLarge()).rejects.toThrow();
  expect(await rawRows('p_')).toHaveLength(2);
  expect(await fixture.entries()).toEqual([]);
  expect(fixture.deadLettered('large')).toBe(1);

  fixture.proxy.comeBack();
  await drainLarge();
  // As left by an archiver that was killed, after a delivery whose bytes differed.
  for (const { partitionKey, rowKey } of await rawRows('p_'))
    await rawTable().createEntity({
      partitionKey,
      rowKey: rowKey.replace(/_\w{8}_/, '_00000000_'),
    });
  const { store } = fixture.archive;
  await store.sweep(undefined, new Date(0));
  expect(await rawRows('p_')).toHaveLength(4);
  await store.sweep(undefined, new Date(Date.now() + 60_000));
  expect(await rawRows('p_')).toHaveLength(2);
  const [record] = await collect(fixture.archive.records());
  expect(record.message.body.equals(body)).toBe(true);
});

test('a damaged record, or one from a later release, is reported and never sent', async () => {
  await deadLetterLarge(MIB, 10, 10, 10);
  await drainLarge();
  const [[part], [, changed, newer]] = [await rawRows('p_'), await rawRows('e_')];
  const keysOf = ({ partitionKey, rowKey }) => ({ partitionKey, rowKey });
  await rawTable().deleteEntity(part.partitionKey, part.rowKey);
  await rawTable().updateEntity({ ...keysOf(changed), data0: Buffer.from('other') });
  await rawTable().updateEntity({ ...keysOf(newer), format: 2 });

  const errors = [];
  const readable = await collect(
    fixture.archive.records({}, (error) => errors.push(error.message)),
  );
  expect(readable).toMatchObject([{ messageId: 'l-3' }]);
  expect(errors.filter((text) => text.includes('checksum'))).toHaveLength(2);
  expect(errors.filter((text) => text.includes('Upgrade holdfast'))).toHaveLength(1);
  await expect(collect(fixture.archive.records())).rejects.toThrow(UnreadableRecordError);
  expect(await fixture.replay({ canary: 0 })).toMatchObject({ matched: 4, sent: 1, failed: 3 });
});

test('a row with any one column edited is read as the right types, or refused by name', async () => {
  const [{ id }] = await fixture.archived(numbered(1));
  const [{ etag, timestamp, ...stored }] = await rawRows('e_');
  const intact = await fixture.archive.get(id);
  const columns = [...Object.keys(stored), 'expiresAt', 'claimedUntil', 'timesReplayed'];
  const edits = fc.tuple(
    fc.constantFrom(...columns.filter((column) => !column.endsWith('Key'))),
    fc.oneof(
      fc.constantFrom(undefined, true, 0.5, '2026-03-01', new Date(0), Buffer.from('x')),
      fc.integer(),
      fc.string(),
    ),
  );
  const typeOf = (value) => Object.prototype.toString.call(value);
  const examples = { expiresAt: new Date(), claimedUntil: new Date(), ...intact };

  await fc.assert(
    fc.asyncProperty(edits, async ([column, value]) => {
      const row = Object.entries({ ...stored, [column]: value }).filter(([, v]) => v !== undefined);
      await rawTable().upsertEntity(Object.fromEntries(row), 'Replace');

      const reported = [];
      const [stats, read] = await Promise.allSettled([
        fixture.archive.stats({}, { onUnreadable: ({ message }) => reported.push(message) }),
        collect(fixture.archive.records()),
      ]);

      for (const message of reported) {
        expect(message).toMatch(`${stored.rowKey}" in partition`);
        expect(message).toMatch(`its ${column} must be`);
      }
      expect(stats.value.unreadable).toBe(reported.length);
      expect(stats.value.byStatus).toEqual({
        archived: 1 - reported.length,
        replayed: 0,
        discarded: 0,
      });
      if (read.reason) return void expect(read.reason).toBeInstanceOf(UnreadableRecordError);
      expect(read.value).toMatchObject([{ id, message: { body: intact.message.body } }]);
      const shown = read.value[0][column];
      if (shown !== undefined) expect(typeOf(shown)).toBe(typeOf(examples[column]));
    }),
    { seed: 11, numRuns: 150 },
  );
});

test('one source and day, or one message id, is read from a range of keys and without bodies', async () => {
  await fixture.archived(numbered(30));
  const day = { since: new Date('2026-03-01'), until: new Date('2026-03-02') };
  fixture.proxy.requests.length = 0;

  await fixture.archive.stats({ source: 'orders', ...day, ignoreArchivedAt: true });
  expect(await fixture.entries({ source: 'orders', messageId: 'm-7' })).toHaveLength(1);
  expect(await fixture.archive.countUnresolved('orders', 5)).toBe(5);

  expect(queries().map(({ filter }) => filter)).toEqual([
    "PartitionKey eq 'orders' and RowKey ge 'e_20260301T000000000Z' and RowKey lt 'e_20260302T000000000Z'",
    expect.stringMatching(
      /^PartitionKey eq 'orders' and RowKey ge '(m_\w{17})' and RowKey lt '\1~'$/,
    ),
    expect.stringContaining("status eq 'archived'"),
  ]);
  expect(queries()[2].query.get('$top')).toBe('5');
  for (const { query } of fixture.proxy.requests) {
    expect(query.get('$select')).toContain('RowKey');
    expect(query.get('$select')).not.toMatch(/data|body/);
  }

  fixture.proxy.requests.length = 0;
  await fixture.entries({ messageId: 'm-7' });
  const unbounded = queries().filter(({ filter }) => !filter.includes("RowKey ge 'm_"));
  expect(unbounded.map(({ query }) => query.get('$top'))).toEqual(['1', '1']);
});

test('queries go on through empty pages', async () => {
  await fixture.archived(numbered(3));
  const start = Buffer.from('a').toString('base64');
  const seen = new Map();
  fixture.proxy.intercept = ({ filter }, response) => {
    seen.set(filter, (seen.get(filter) ?? 0) + 1);
    if (!filter || seen.get(filter) > 2) return false;
    const headers = {
      'content-type': 'application/json',
      'x-ms-continuation-NextPartitionKey': start,
    };
    return response.writeHead(200, headers).end('{"value":[]}');
  };

  expect(await fixture.entries()).toHaveLength(3);
  expect(await fixture.entries({ messageId: 'm-1' })).toHaveLength(1);
});

test('a write whose answer is lost counts once', async () => {
  let isLost = false;
  fixture.proxy.intercept = async ({ isBatch, pass }, response) => {
    if (!isBatch || !(isLost = !isLost)) return false;
    (await pass()).resume();
    return answerError(response, 500, 'OperationTimedOut');
  };
  await fixture.deadLetter(numbered(1));
  expect(await fixture.drain()).toMatchObject({ archived: 1 });
  isLost = false;

  expect(await fixture.replay({ canary: 0 })).toMatchObject({ matched: 1, sent: 1 });

  expect(await fixture.peek()).toHaveLength(1);
  expect(await fixture.entries()).toMatchObject([{ status: 'replayed', timesReplayed: 1 }]);
});

test('a conflict is not taken for "already stored" unless the entry is there', async () => {
  await fixture.deadLetter(numbered(1));
  const refusal = fixture.broker.refuse({
    operation: 'settle',
    error: 'MessageLockLost',
    times: 1,
  });
  const stop = new AbortController();
  fixture.proxy.intercept = ({ isBatch }) => void (isBatch && setTimeout(() => stop.abort(), 300));
  await fixture.drain({ signal: stop.signal });
  const [{ partitionKey, rowKey }] = await rawRows('e_');
  await rawTable().deleteEntity(partitionKey, rowKey);
  refusal.dispose();
  fixture.broker.expireLocks('orders');

  let conflicts = 2;
  fixture.proxy.intercept = ({ isBatch }, response) =>
    isBatch && conflicts-- > 0 && answerError(response, 409, 'TableBeingDeleted');
  await fixture.drain();

  expect(await fixture.entries()).toHaveLength(1);
  expect(fixture.deadLettered()).toBe(0);
});

test("a missing table is empty to readers, and a user's own client is used as it is", async () => {
  fixture.archive = tableArchive({ connection: rawTable() });
  expect(await fixture.entries()).toEqual([]);
  expect(await fixture.archive.countUnresolved('orders', 1)).toBe(0);

  expect(await fixture.archived(numbered(2))).toHaveLength(2);
  expect(await rawRows('e_')).toHaveLength(2);
});

async function loadFixture(name) {
  const { rows } = JSON.parse(readFileSync(path.join(__dirname, 'fixtures', name), 'utf8'));
  await rawTable().createTable();
  for (const row of rows) await rawTable().createEntity(row);
}

test('records of format 1 open', async () => {
  await loadFixture('format-1.json');

  const [{ id }] = await fixture.entries({ messageId: 'order/1042' });
  const record = await fixture.archive.get(id);
  expect(record).toMatchObject({
    source: 'orders',
    status: 'archived',
    reason: 'RetriesExhausted',
    errorType: 'HttpError',
    attempts: 10,
    deadLetteredAt: new Date('2026-03-01T22:15:07.123Z'),
    message: {
      messageId: 'order/1042',
      correlationId: 'checkout-7',
      contentType: 'application/json',
      body: Buffer.from('{"id":9007199254740993,"amount":10.50}'),
      applicationProperties: {
        TenantId: 'acme',
        due: new Date('2026-04-01'),
        raw: Buffer.from([1, 2]),
      },
    },
  });
  // Service Bus takes no binary property.
  expect(await fixture.replay({ canary: 0 })).toMatchObject({ sent: 0, failed: 1 });
  expect(await fixture.archive.get(id)).toEqual(record);
});

test('records of format 1 replay, with the uuids and longs that it stores as bytes', async () => {
  await loadFixture('format-1-typed.json');

  expect(await fixture.replay({ canary: 0 })).toMatchObject({ sent: 1 });

  expect(await fixture.peek()).toMatchObject([
    {
      body: Buffer.from('{"id":1043}'),
      applicationProperties: {
        TenantId: Buffer.from('00112233445566778899aabbccddeeff', 'hex'),
        Ticks: Buffer.from('08de77e0a1b2c3d4', 'hex'),
      },
    },
  ]);
});

test('neighbouring records are read in one request, and scattered ones are still all read', async () => {
  await fixture.archived(numbered(100));
  fixture.proxy.requests.length = 0;
  const all = await collect(fixture.archive.records({ source: 'orders' }));
  expect(all).toHaveLength(100);
  expect(fixture.proxy.requests).toHaveLength(2);

  const scattered = all.filter((_record, index) => index % 10 === 0);
  expect(await collect(fixture.archive.records({ id: scattered.map(({ id }) => id) }))).toEqual(
    scattered,
  );
});
