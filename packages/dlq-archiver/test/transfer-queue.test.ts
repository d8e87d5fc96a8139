import { PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';
import { drainClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const TRANSFER = 'orders/$Transfer/$DeadLetterQueue';
const refuse = (error, more = {}) =>
  fixture.broker.refuse({ operation: 'peek', entity: TRANSFER, error, ...more });
const problems = () => fixture.lines.filter(({ level, alert }) => level !== 'info' && !alert);
const warningAbout = (entity) => ({
  level: 'warn',
  entity,
  error: { message: expect.stringContaining(entity) },
});

async function failToForward() {
  fixture.broker.createQueue('gone');
  fixture.broker.createQueue('relay', { forwardTo: 'gone' });
  fixture.broker.deleteEntity('gone');
  await fixture.send(numbered(1), 'relay');
  return 'relay/$Transfer/$DeadLetterQueue';
}

describe.each(['MessagingEntityNotFound', 'UnauthorizedAccess', 'NotImplemented', 'InternalError'])(
  'a transfer dead-letter queue that answers %s',
  (error) => {
    test('costs the drain one warning', async () => {
      await fixture.deadLetter(numbered(3));
      refuse(error);

      expect(await fixture.drain()).toMatchObject({ archived: 3, failed: 0, locked: 0 });
      expect(problems()).toMatchObject([warningAbout(TRANSFER)]);
    });

    test('costs the canary one warning', async () => {
      await fixture.archived(numbered(20));
      await fixture.work(() => {});
      refuse(error);

      expect(await fixture.replay()).toMatchObject({ sent: 20, pending: 0 });
      expect(problems()).toMatchObject([warningAbout(TRANSFER)]);
    });
  },
);

test('the canary still sees failures in the dead-letter queue', async () => {
  await fixture.archived(numbered(20));
  await fixture.work(() => Promise.reject(new PermanentError('no')));
  refuse('MessagingEntityNotFound');

  expect(await fixture.replay()).toMatchObject({ sent: 10, stopped: { reason: 'canary-failed' } });
});

test('one that may be peeked but not received from is skipped too', async () => {
  const entity = await failToForward();
  refuse('UnauthorizedAccess', { operation: 'receive', entity });

  expect(await fixture.drain({ queueName: 'relay' })).toMatchObject({ archived: 0, locked: 0 });
  expect(problems()).toMatchObject([warningAbout(entity)]);
});

test('a single failure skips nothing', async () => {
  refuse('MessagingEntityNotFound', { entity: await failToForward(), times: 1 });

  expect(await fixture.drain({ queueName: 'relay' })).toMatchObject({ archived: 1 });
  expect(problems()).toEqual([]);
});

test('a continuous drain warns once, and empties it when it can be read again', async () => {
  const entity = await failToForward();
  const refusal = refuse('MessagingEntityNotFound', { entity });
  const stop = new AbortController();
  const clock = drainClock();
  const options = { queueName: 'relay', continuous: true, signal: stop.signal, clock };
  const draining = fixture.drain(options);
  await eventually(() => expect(clock.monotonic()).toBeGreaterThan(310_000));

  refusal.dispose();

  await eventually(() => expect(fixture.broker.counts('relay').transferDeadLettered).toBe(0));
  stop.abort();
  await draining;
  expect(problems()).toMatchObject([warningAbout(entity)]);
});

test.each(['UnauthorizedAccess', 'InternalError'])(
  'if the dead-letter queue answers %s too, the error says so and nothing is skipped',
  async (error) => {
    await fixture.archived(numbered(1));
    refuse(error, { entity: 'orders' });

    await expect(fixture.drain({ maxPauseMs: 0 })).rejects.toThrow(error);
    await expect(fixture.replay({ canary: 10 })).rejects.toThrow(error);
    expect(problems()).toEqual([]);
  },
);
