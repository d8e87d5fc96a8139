import { once } from 'node:events';
import { createServer } from 'node:net';

import { ServiceBusAdministrationClient } from '@azure/service-bus';
import { QueueServiceClient } from '@azure/storage-queue';
import {
  cancelRetries,
  drainDeadLetters,
  drainNamespace,
  memoryArchive,
  namespaceStatus,
  peekDeadLetters,
  peekStats,
  previewTriage,
  tableArchive,
  triageByCause,
} from '@holdfast/dlq-archiver';
import { answerError, eventually } from '@holdfast/test-support';

import { drainNamespaceOn } from '../src/drain/namespace';
import { collect, numbered, useArchiveFixture } from './support/fixture';
import { drainClock } from './support/skipping-clock';

const fixture = useArchiveFixture();
const BILLING = 'events/subscriptions/billing';
const exactly = (count) => ({ count, isPartial: false });
const listenKey = () => fixture.broker.connectionStringWith({ rights: ['Listen'] });
const shared = () => ({ connection: fixture.connection, logger: fixture.logger });

beforeEach(async () => {
  await fixture.restartBroker({
    queues: {
      Orders: {},
      'eu/refunds': {},
      idle: {},
      errors: {},
      legacy: { forwardDeadLettersTo: 'errors' },
    },
    topics: { events: { subscriptions: { billing: {}, email: {} } }, unheard: {} },
  });
  await fixture.deadLetter(
    numbered(12, (n) => ({ description: n < 9 ? `Order ${n} not found` : 'Timed out' })),
  );
  await fixture.deadLetter(numbered(3), { to: 'events', from: BILLING });
});

async function poisoned(name, count) {
  const service = QueueServiceClient.fromConnectionString(fixture.azurite.connectionString);
  const [queue, poison] = [name, `${name}-poison`].map((one) => service.getQueueClient(one));
  await Promise.all([queue.create(), poison.create()]);
  await Promise.all(numbered(count).map(({ body }) => poison.sendMessage(body.toString('base64'))));
  return fixture.azurite.connectionString;
}

describe('status', () => {
  test('finds every entity, worst first, with its counts and causes', async () => {
    const scheduledEnqueueTimeUtc = new Date(Date.now() + 3_600_000);
    await fixture.send(
      numbered(2, () => ({ scheduledEnqueueTimeUtc })),
      'eu/refunds',
    );
    const { deliveries } = fixture.broker.stats();
    const reports = [];
    const status = await namespaceStatus({ ...shared(), onProgress: (so) => reports.push(so) });

    expect(status.namespace).toBe(`127.0.0.1:${fixture.broker.port}`);
    expect(status.entities).toMatchObject([
      {
        source: 'orders',
        dead: exactly(12),
        deadCauses: { groups: [{ error: 'Order <n> not found', count: 9 }, { count: 3 }] },
      },
      { source: BILLING, kind: 'subscription', dead: exactly(3), waiting: undefined },
      { source: 'eu/refunds', waiting: exactly(2), active: exactly(0) },
      { source: 'events/subscriptions/email', active: exactly(3) },
      { source: 'errors' },
      { source: 'idle' },
      { source: 'legacy', forwardsDeadLettersTo: 'errors', problems: [] },
    ]);
    expect(reports[0].entities[0]).toMatchObject({ dead: exactly(12) });
    expect(reports[0].entities[0].deadCauses).toBeUndefined();
    expect(fixture.broker.stats().deliveries).toBe(deliveries);
  });

  test.each([93, 95, 130])('reads every page, with %i more queues', async (count) => {
    for (let n = 0; n < count; n++) fixture.broker.createQueue(`q${n}`);
    expect((await namespaceStatus(shared())).entities).toHaveLength(count + 7);
  });

  test('the SDK pages through a listing of any page size', async () => {
    const admin = new ServiceBusAdministrationClient(fixture.connection);
    const pages = await collect(admin.listQueues().byPage({ maxPageSize: 2 }));
    expect(pages.map((page) => page.map(({ name }) => name))).toEqual([
      ['errors', 'eu/refunds'],
      ['idle', 'legacy'],
      ['Orders'],
    ]);
  });

  test('a Listen key needs names, and counts by peeking', async () => {
    const connection = listenKey();
    await expect(namespaceStatus({ connection })).rejects.toThrow('Name the sources instead');
    await fixture.send(numbered(260), 'idle');
    const { entities } = await namespaceStatus({
      connection,
      sources: ['orders', 'idle', 'legacy', 'nope'],
    });
    expect(entities).toMatchObject([
      { source: 'orders', dead: exactly(12), active: exactly(0), deadCauses: { sampled: 12 } },
      { source: 'legacy', dead: undefined, problems: [expect.stringContaining('forwards')] },
      { source: 'nope', dead: undefined, problems: ['It does not exist in this namespace.'] },
      { source: 'idle', active: { count: 250, isPartial: true } },
    ]);
  });

  test('counts what waits in the archive, up to a limit, and goes on without an archive that fails', async () => {
    const archive = memoryArchive();
    await fixture.drain({ archive });
    await archive.discard({ filter: { errorText: 'Timed out' }, reason: 'test' });
    const worst = async (more) =>
      (await namespaceStatus({ ...shared(), archive, ...more })).entities[0];
    expect(await worst({})).toMatchObject({
      dead: exactly(0),
      archived: exactly(9),
      archivedCauses: { sampled: 9 },
    });
    expect((await worst({ maxArchived: 5 })).archived).toEqual({ count: 5, isPartial: true });
    fixture.broker.deleteEntity('orders');
    expect(await worst({})).toMatchObject({
      source: 'orders',
      kind: 'archive',
      archived: exactly(9),
    });

    archive.store.sources = () => {
      throw new Error('down');
    };
    expect(await namespaceStatus({ ...shared(), archive })).toMatchObject({
      problems: [expect.stringContaining('down')],
      entities: expect.arrayContaining([expect.objectContaining({ dead: exactly(3) })]),
    });
  });

  test('an abort does not wait for a slow broker', async () => {
    await fixture.client.close();
    const controller = new AbortController();
    const onProgress = () => {
      fixture.broker.setLatency(600_000);
      setImmediate(() => controller.abort(new Error('enough')));
    };
    await expect(
      namespaceStatus({ ...shared(), signal: controller.signal, onProgress }),
    ).rejects.toThrow('enough');
  });

  test('a name that Service Bus does not know may be a Storage Queue', async () => {
    const queueConnection = await poisoned('jobs', 2);
    for (const connection of [fixture.connection, undefined]) {
      const { entities } = await namespaceStatus({
        connection,
        queueConnection,
        sources: ['jobs'],
      });
      expect(entities).toMatchObject([{ kind: 'storage-queue', dead: exactly(2), problems: [] }]);
    }
  });
});

describe('peek', () => {
  const peek = (options) => collect(peekDeadLetters({ ...shared(), ...options }));

  test('what it finds with a Listen key is what the same filter finds after a drain', async () => {
    const { deliveries } = fixture.broker.stats();
    const filters = [{ errorText: 'timed out' }, { where: { n: '7' } }, { containing: '"n":1' }];
    const found = await Promise.all(
      filters.map((filter) => peek({ connection: listenKey(), source: 'orders', filter })),
    );
    expect(found.map(({ length }) => length)).toEqual([3, 1, 3]);
    expect(String(found[1][0].message.body)).toBe('{"n":7}');
    expect(fixture.broker.stats().deliveries).toBe(deliveries);

    await fixture.drain();
    const idsOf = (items) => items.map(({ id }) => id);
    expect((await Promise.all(filters.map(fixture.entries))).map(idsOf)).toEqual(found.map(idsOf));
  });

  test('covers a namespace or a topic, and goes on from any cursor', async () => {
    const all = await peek({});
    expect(all).toHaveLength(15);
    for (const index of [0, 2, 3, 14])
      expect(await peek({ after: all[index].cursor })).toEqual(all.slice(index + 1));
    expect(await peekStats({ ...shared(), source: 'events' })).toMatchObject({
      bySource: { [BILLING]: 3 },
    });
    await expect(peek({ source: 'unheard' })).rejects.toThrow('a topic with no subscriptions');
  });

  test('gives its first dead letter before it reads on', async () => {
    const { peeks } = fixture.broker.stats();
    const letters = peekDeadLetters({ ...shared(), source: 'orders' });
    expect((await letters.next()).value.messageId).toBe('m-0');
    await letters.return(undefined);
    expect(fixture.broker.stats().peeks - peeks).toBeLessThanOrEqual(2);
  });

  test('says where dead letters are forwarded, and passes a source that fails', async () => {
    await expect(peek({ source: 'legacy' })).rejects.toThrow('forwards its dead letters to errors');
    fixture.broker.refuse({ operation: 'peek', entity: BILLING, error: 'MessagingEntityDisabled' });
    const problems = [];
    expect(await peek({ onProblem: ({ source }) => problems.push(source) })).toHaveLength(12);
    expect(problems).toEqual(['legacy', BILLING]);
  });

  test('shows the front of a poison queue, and says that there is more', async () => {
    const options = { connection: await poisoned('mail', 34), source: { storageQueue: 'mail' } };
    const onProblem = jest.fn();
    const seen = await peek({ ...options, onProblem });
    expect(seen).toHaveLength(32);
    expect(onProblem).toHaveBeenCalledWith({
      source: 'mail',
      problem: expect.stringContaining('32 of about 34'),
    });
    expect(await peek({ ...options, after: seen[29].cursor })).toEqual(seen.slice(30));
  });
});

describe('drains', () => {
  test('a preview of triage says what the drain then does', async () => {
    const triage = triageByCause();
    expect(await previewTriage({ ...shared(), source: 'orders', triage })).toMatchObject([
      { action: 'archive', count: 9, causes: [{ cause: 'Broken: Order <n> not found' }] },
      { action: 'retry', count: 3 },
    ]);
    expect(await fixture.drain({ triage })).toMatchObject({ archived: 9, retried: 3 });
  });

  test('a whole namespace is drained, past an entity that forwards and one that fails', async () => {
    await fixture.deadLetter(numbered(2), { to: 'eu/refunds' });
    fixture.broker.refuse({
      operation: 'peek',
      entity: 'eu/refunds',
      error: 'MessagingEntityNotFound',
    });
    expect(await drainNamespace({ ...shared(), archive: memoryArchive() })).toMatchObject({
      archived: 15,
      sources: [
        { source: 'eu/refunds', problem: expect.any(String) },
        { source: BILLING, archived: 3 },
        { source: 'legacy', forwardsDeadLettersTo: 'errors' },
        { source: 'orders', archived: 12 },
      ],
    });
  });

  test('a continuous drain meets a queue that is new, and forgets a problem that is over', async () => {
    const clock = drainClock();
    const controller = new AbortController();
    const roundsDone = (count) =>
      eventually(() => expect(clock.delaysMs.filter((ms) => ms === 30_000)).toHaveLength(count));
    fixture.broker.refuse({ operation: 'peek', entity: BILLING, error: 'MessagingEntityNotFound' });
    const draining = drainNamespaceOn(
      { clock, random: () => 0.5 },
      { ...shared(), archive: memoryArchive(), continuous: true, signal: controller.signal },
    );
    await roundsDone(1);
    fixture.broker.createQueue('late');
    await fixture.deadLetter(numbered(2), { to: 'late' });
    await fixture.deadLetter(numbered(1));
    const receiver = fixture.client.createReceiver(`${BILLING}/$DeadLetterQueue`);
    for (let n = 0; n < 3; n++)
      await receiver.completeMessage((await receiver.receiveMessages(1))[0]);
    await clock.advance(30_000);
    await roundsDone(2);
    controller.abort();

    const { archived, sources } = await draining;
    expect(archived).toBe(15);
    expect(sources.map((one) => [one.source, one.archived, one.problem])).toEqual([
      [BILLING, 0, undefined],
      ['late', 2, undefined],
      ['legacy', 0, undefined],
      ['orders', 13, undefined],
    ]);
  });

  test('a real namespace beside development storage is refused before any connection', async () => {
    // Were the guard to fail, all traffic would end at this proxy.
    const onConnection = jest.fn((socket) => socket.destroy());
    const proxy = createServer(onConnection).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const webProxy = `http://127.0.0.1:${proxy.address().port}`;
    const connection = {
      to: 'Endpoint=sb://shop.invalid/;SharedAccessKeyName=a;SharedAccessKey=b',
      webProxy,
    };
    const archive = tableArchive({
      connection: `AccountName=mine;AccountKey=a2V5;TableEndpoint=${webProxy}/mine`,
    });
    const calls = [
      drainDeadLetters({ connection, archive, queueName: 'orders' }),
      drainNamespace({ connection, archive }),
      cancelRetries({ connection, archive, source: 'orders', why: 'test' }),
    ];
    const results = await Promise.allSettled(calls);
    proxy.close();
    for (const { reason } of results)
      expect(reason.message).toMatch(/development storage \(mine .* shop\.invalid would be lost/);
    expect(onConnection).not.toHaveBeenCalled();
  });
});

test("status says that the archive's key was refused, in plain words", async () => {
  fixture.proxy.intercept = (_request, response) =>
    answerError(response, 403, 'AuthorizationFailure');
  const { problems } = await namespaceStatus({ ...shared(), archive: fixture.archive });
  expect(problems).toEqual([expect.stringMatching(/Check its key or role\.$/)]);
});
