import { PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { numbered, useBench } from './support/bench';
import { drainClock } from './support/skipping-clock';

const bench = useBench();

const TRANSFER = 'orders/$Transfer/$DeadLetterQueue';
const refuse = (error, more = {}) =>
  bench.broker.refuse({ operation: 'peek', entity: TRANSFER, error, ...more });
const problems = () => bench.lines.filter(({ level, alert }) => level !== 'info' && !alert);
const warningAbout = (entity) => ({
  level: 'warn',
  entity,
  error: { message: expect.stringContaining(entity) },
});

async function failToForward() {
  bench.broker.createQueue('gone');
  bench.broker.createQueue('relay', { forwardTo: 'gone' });
  bench.broker.deleteEntity('gone');
  await bench.send(numbered(1), 'relay');
  return 'relay/$Transfer/$DeadLetterQueue';
}

describe.each(['MessagingEntityNotFound', 'UnauthorizedAccess', 'NotImplemented', 'InternalError'])(
  'a transfer dead-letter queue that answers %s',
  (error) => {
    test('costs the drain one warning', async () => {
      await bench.deadLetter(numbered(3));
      refuse(error);

      expect(await bench.drain()).toMatchObject({ archived: 3, failed: 0, locked: 0 });
      expect(problems()).toMatchObject([warningAbout(TRANSFER)]);
    });

    test('costs the canary one warning', async () => {
      await bench.archived(numbered(20));
      await bench.work(() => {});
      refuse(error);

      expect(await bench.replay()).toMatchObject({ sent: 20, pending: 0 });
      expect(problems()).toMatchObject([warningAbout(TRANSFER)]);
    });
  },
);

test('the canary still sees failures in the dead-letter queue', async () => {
  await bench.archived(numbered(20));
  await bench.work(() => Promise.reject(new PermanentError('no')));
  refuse('MessagingEntityNotFound');

  expect(await bench.replay()).toMatchObject({ sent: 10, stopped: { reason: 'canary-failed' } });
});

test('one that may be peeked but not received from is skipped too', async () => {
  const entity = await failToForward();
  refuse('UnauthorizedAccess', { operation: 'receive', entity });

  expect(await bench.drain({ queueName: 'relay' })).toMatchObject({ archived: 0, locked: 0 });
  expect(problems()).toMatchObject([warningAbout(entity)]);
});

test('a single failure skips nothing', async () => {
  refuse('MessagingEntityNotFound', { entity: await failToForward(), times: 1 });

  expect(await bench.drain({ queueName: 'relay' })).toMatchObject({ archived: 1 });
  expect(problems()).toEqual([]);
});

test('a continuous drain warns once, and empties it when it can be read again', async () => {
  const entity = await failToForward();
  const refusal = refuse('MessagingEntityNotFound', { entity });
  const stop = new AbortController();
  const clock = drainClock();
  const options = { queueName: 'relay', continuous: true, signal: stop.signal, clock };
  const draining = bench.drain(options);
  await eventually(() => expect(clock.monotonic()).toBeGreaterThan(310_000));

  refusal.dispose();

  await eventually(() => expect(bench.broker.counts('relay').transferDeadLettered).toBe(0));
  stop.abort();
  await draining;
  expect(problems()).toMatchObject([warningAbout(entity)]);
});

test.each(['UnauthorizedAccess', 'InternalError'])(
  'if the dead-letter queue answers %s too, the error says so and nothing is skipped',
  async (error) => {
    await bench.archived(numbered(1));
    refuse(error, { entity: 'orders' });

    await expect(bench.drain({ maxPauseMs: 0 })).rejects.toThrow(error);
    await expect(bench.replay()).rejects.toThrow(error);
    expect(problems()).toEqual([]);
  },
);
