import { memoryArchive, RecordNotFoundError } from '@holdfast/dlq-archiver';

import { collect, numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

const HOUR_MS = 3_600_000;
const idsOf = (entries) => entries.map(({ messageId }) => messageId);

describe.each(['table', 'memory'])('a %s archive', (kind) => {
  // Stamps lie ahead, because one that is older than its message is not believed.
  const start = Math.ceil(Date.now() / HOUR_MS + 1) * HOUR_MS;
  const atHour = (hour) => new Date(start + hour * HOUR_MS);
  const stamped = (messageId, hour, reason, errorType, description, correlationId) => ({
    messageId,
    correlationId,
    body: Buffer.from(messageId),
    reason,
    description,
    stamp: {
      holdfastDeadLetteredAt: atHour(hour),
      holdfastErrorType: errorType,
      holdfastFailedAttempts: 4,
    },
  });

  beforeEach(async () => {
    if (kind === 'memory') fixture.archive = memoryArchive();
    fixture.broker.createQueue('billing/eu');
    await fixture.deadLetter([
      stamped('late', 2, 'PermanentError', 'ZodError', 'no customer 17', "x' or status ne '"),
      stamped('early', 0, 'RetriesExhausted', 'HttpError', 'order 1 failed with status 503', 'c-1'),
      stamped("o'twin", 1, 'RetriesExhausted', 'HttpError', 'order 22 failed with status 503'),
      stamped("o'twin", 1, 'RetriesExhausted', 'HttpError', 'order 3 failed with status 401'),
    ]);
    await fixture.deadLetter([stamped('other', 1, 'Custom', 'Error', 'x')], { to: 'billing/eu' });
    await Promise.all([fixture.drain(), fixture.drain({ queueName: 'Billing/EU' })]);
  });

  test('lists by source, oldest first, and filters by every field', async () => {
    const found = async (filter) => idsOf(await fixture.entries(filter));
    const twins = ["o'twin", "o'twin"];

    expect(await found()).toEqual(['other', 'early', ...twins, 'late']);
    expect(await found({ source: 'BILLING/eu' })).toEqual(['other']);
    expect(await found({ source: 'billing' })).toEqual([]);
    expect(await found({ source: 'orders', since: atHour(1), until: atHour(2) })).toEqual(twins);
    expect(await found({ since: new Date(-8e15), until: new Date(8e15) })).toHaveLength(5);
    expect(await found({ reason: ['custom', 'PERMANENTERROR'] })).toEqual(['other', 'late']);
    expect(await found({ errorType: 'ZodError' })).toEqual(['late']);
    expect(await found({ errorText: 'STATUS 401' })).toEqual(["o'twin"]);
    expect(await found({ messageId: "o'twin" })).toEqual(twins);
    expect(await found({ messageId: "o'twin", until: atHour(1) })).toEqual([]);
    expect(await found({ correlationId: 'c-1' })).toEqual(['early']);
    expect(await found({ correlationId: "x' or status ne '" })).toEqual(['late']);
    expect(await found({ status: ['replayed', 'discarded'] })).toEqual([]);
    expect(await found({ asOf: new Date(0) })).toEqual([]);
    const [{ id }] = await fixture.entries();
    expect(await found({ id: [id, id, 'nonsense'] })).toEqual(['other']);
  });

  test('gives a record with its facts and its message', async () => {
    const [{ id }] = await fixture.entries({ messageId: 'early' });

    expect(await fixture.archive.get(id)).toEqual({
      id,
      system: 'servicebus',
      host: '127.0.0.1',
      source: 'orders',
      foundIn: 'orders/$DeadLetterQueue',
      target: 'orders',
      messageId: 'early',
      correlationId: 'c-1',
      status: 'archived',
      reason: 'RetriesExhausted',
      description: 'order 1 failed with status 503',
      errorType: 'HttpError',
      attempts: 4,
      enqueuedAt: expect.any(Date),
      deadLetteredAt: atHour(0),
      archivedAt: expect.any(Date),
      roundTrips: 0,
      replays: 0,
      timesReplayed: 0,
      sizeBytes: expect.any(Number),
      message: {
        messageId: 'early',
        correlationId: 'c-1',
        body: Buffer.from('early'),
        applicationProperties: {},
        enqueuedTimeUtc: expect.any(Date),
      },
    });
    await expect(fixture.archive.get(id.replace(/.{8}$/, '00000000'))).rejects.toThrow(
      RecordNotFoundError,
    );
    await expect(fixture.archive.get("a/b'#")).rejects.toThrow(RecordNotFoundError);
    const records = await collect(fixture.archive.records({ source: 'orders' }));
    expect(records.map(({ message }) => String(message.body))).toEqual(idsOf(records));
  });

  test('groups causes with their numbers folded, and counts over time', async () => {
    const stats = await fixture.archive.stats({ source: 'orders' });

    expect(stats).toMatchObject({
      total: 4,
      byStatus: { archived: 4, replayed: 0, discarded: 0 },
      bySource: { orders: 4 },
      otherCauses: 0,
    });
    expect(stats.causes.map(({ error, count }) => [error, count])).toEqual([
      ['order <n> failed with status 503', 2],
      ['order <n> failed with status 401', 1],
      ['no customer <n>', 1],
    ]);
    expect(stats.histogram.bucketMs).toBe(HOUR_MS / 4);
    expect(stats.histogram.buckets.map(({ count }) => count)).toEqual([1, 0, 0, 0, 2, 0, 0, 0, 1]);
  });

  test('discards, counts what is unresolved, and prunes only what is dealt with', async () => {
    const { archive } = fixture;
    const filter = { messageId: "o'twin" };
    expect(await archive.countUnresolved('Orders', 3)).toBe(3);

    const both = [1, 2].map(() => archive.discard({ filter, reason: 'a test' }));
    expect((await Promise.all(both)).reduce((sum, count) => sum + count)).toBe(2);
    expect(await fixture.entries(filter)).toMatchObject(
      Array(2).fill({ status: 'discarded', discardReason: 'a test' }),
    );
    expect(await archive.countUnresolved('orders', 100)).toBe(2);

    expect(await archive.prune({ before: atHour(1) })).toBe(0);
    expect(await archive.prune({ before: atHour(9), dryRun: true })).toBe(2);
    const pruned = await Promise.all([1, 2].map(() => archive.prune({ before: atHour(9) })));
    expect(pruned[0] + pruned[1]).toBe(2);
    expect(idsOf(await fixture.entries())).toEqual(['other', 'early', 'late']);
    expect(
      await archive.prune({ before: atHour(2), source: 'orders', includeArchived: true }),
    ).toBe(1);
    expect(idsOf(await fixture.entries())).toEqual(['other', 'late']);
  });

  test('neither discards nor prunes a record that is being replayed', async () => {
    const { store } = fixture.archive;
    const [{ id }] = await fixture.entries({ messageId: 'late' });
    await store.update([await store.find(id)], () => ({ claimedUntil: atHour(0) }));

    expect(await fixture.archive.discard({ filter: { id }, reason: 'no' })).toBe(0);
    expect(await fixture.archive.prune({ before: atHour(9), includeArchived: true })).toBe(4);
    expect(await fixture.entries()).toMatchObject([{ id, status: 'archived' }]);
  });
});

test('a filter that is misspelt or empty is refused, not taken for "everything"', async () => {
  await fixture.archived(numbered(1));

  await expect(fixture.entries({ sorce: 'x' })).rejects.toThrow('unknown option "sorce"');
  await expect(fixture.replay({ filter: { messageId: '' } })).rejects.toThrow('messageId must be');
  await expect(fixture.replay({ filter: { id: [] } })).rejects.toThrow('id must be');
  await expect(fixture.archive.prune({ before: '30d' })).rejects.toThrow('a valid Date');
});
