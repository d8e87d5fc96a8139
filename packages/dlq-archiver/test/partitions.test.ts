import { constant } from '@holdfast/backoff';
import { namespaceStatus, peekDeadLetters } from '@holdfast/dlq-archiver';
import { PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { collect, numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();
const COUNT = 40;

describe.each([
  ['partitions', {}],
  ['partitions and duplicate detection', { duplicateDetectionWindowMs: 600_000 }],
])('with %s', (_name, settings) => {
  beforeEach(async () => {
    await fixture.restartBroker({ queues: { orders: { partitioned: true, ...settings } } });
    for (const message of numbered(COUNT)) fixture.broker.send('orders', message);
    const worker = await fixture.work(() => Promise.reject(new PermanentError('No.')));
    await fixture.broker.idle();
    await worker.stop();
  });

  test('a key that can only listen counts and lists every dead letter, also from a cursor', async () => {
    const connection = fixture.broker.connectionStringWith({ rights: ['Listen'] });
    const options = { connection, logger: fixture.logger };

    const { entities } = await namespaceStatus({ ...options, sources: ['orders'] });
    const all = await collect(peekDeadLetters({ ...options, source: 'orders' }));
    const rest = await collect(
      peekDeadLetters({ ...options, source: 'orders', after: all[9].cursor }),
    );

    expect(entities).toMatchObject([{ dead: { count: COUNT, isPartial: false } }]);
    expect(new Set(all.map(({ messageId }) => messageId)).size).toBe(COUNT);
    expect(rest.map(({ messageId }) => messageId)).toEqual(
      all.slice(10).map(({ messageId }) => messageId),
    );
  });

  test('a drain and a replay bring every message back once', async () => {
    expect(await fixture.drain()).toMatchObject({ archived: COUNT, locked: 0 });
    const handled = [];
    await fixture.work(({ n }) => handled.push(n));

    const result = await fixture.replay();

    expect(result).toMatchObject({ sent: COUNT });
    expect(result.stopped).toBeUndefined();
    await eventually(() => expect(handled).toHaveLength(COUNT));
    expect(new Set(handled).size).toBe(COUNT);
  });

  test.each([
    ['rescheduled', new Error('Down.')],
    ['dead-lettered', new PermanentError('No.')],
  ])('a canary that is %s never passes, whichever partition it is in', async (_how, error) => {
    await fixture.drain();
    const retry = { backoff: constant({ delayMs: 3_600_000 }), parkInOutage: false };
    await fixture.work(() => Promise.reject(error), { retry });

    for (let n = 0; n < 8; n++) {
      const result = await fixture.replay({ canary: 1, filter: { messageId: `m-${n}` } });
      expect(result).toMatchObject({ sent: 1, stopped: { reason: 'canary-failed' } });
    }
  });
});
