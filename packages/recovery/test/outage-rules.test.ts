import { constant } from '@holdfast/backoff';
import { PermanentError, TransientError } from '@holdfast/classification';
import { Processor } from '@holdfast/recovery';
import { fc, memoryLogger } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

import { receivedOf } from './fake-transport';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const status = (code) => () => new Response(null, { status: code });
const throwing = (error) => () => Promise.reject(error);
const ok = () => 'done';
const down = status(503);

/** One handler, with messages that carry their history from each delivery to the next. */
function handlerWith(retry) {
  const clock = manualClock();
  const runtime = { clock, random: () => 0.5 };
  const { logger, lines } = memoryLogger();
  const histories = new Map();
  const handler = (_body, { answer }) => answer();
  const processor = new Processor('test', { handler, retry, logger }, runtime);

  async function deliver(messageId, answer, afterMs = 1_000) {
    await clock.advance(afterMs);
    const history = histories.get(messageId) ?? { attempt: 1 };
    const received = receivedOf('{}', { messageId, history }, runtime);
    const outcome = await processor.process(received, { answer });
    histories.set(messageId, outcome.next);
    return outcome;
  }
  async function actionsOf(ids, answer) {
    const actions = [];
    for (const id of ids) actions.push((await deliver(id, answer)).action);
    return actions;
  }
  const announced = () => lines.filter((line) => line.outage).map((line) => line.outage);
  return { clock, deliver, actionsOf, announced };
}

describe('a failure that may pass', () => {
  test('spends an attempt while it is alone, and none once others fail too', async () => {
    const { actionsOf } = handlerWith();
    expect(await actionsOf('aabac', down)).toEqual([
      'reschedule',
      'reschedule',
      'park',
      'park',
      'park',
    ]);
  });

  test('spends attempts again once others succeed', async () => {
    const { actionsOf } = handlerWith();
    await actionsOf('abc', down);
    await actionsOf('de', ok);
    expect(await actionsOf('abc', down)).toEqual(Array(3).fill('reschedule'));
  });

  test('spends none if fresh messages have begun to fail again since that success', async () => {
    const { actionsOf } = handlerWith();
    await actionsOf('abc', down);
    await actionsOf('de', ok);
    await actionsOf('f', down);
    expect(await actionsOf('abc', down)).toEqual(Array(3).fill('park'));
  });

  test.each([
    [503, 'MaxAgeExceeded'],
    [500, 'RetriesExhausted'],
  ])('of a lone message that always gets a %d ends as %s', async (code, reason) => {
    const { deliver } = handlerWith();
    let outcome = { delayMs: 0 };
    while (!outcome.reason) outcome = await deliver('a', status(code), outcome.delayMs);
    expect(outcome.reason).toBe(reason);
  });
});

describe.each([
  ['a bare 404', status(404)],
  ['a TypeError', throwing(new TypeError("Cannot read properties of undefined (reading 'id')"))],
])('%s, which only looks permanent,', (_, answer) => {
  test('dead-letters five messages in a row, and parks the rest', async () => {
    const { actionsOf } = handlerWith();
    expect(await actionsOf('abcdefg', answer)).toEqual([
      ...Array(5).fill('dead-letter'),
      'park',
      'park',
    ]);
  });

  test('dead-letters a parked message only once others succeed', async () => {
    const { actionsOf } = handlerWith();
    await actionsOf('abcdefg', answer);
    expect(await actionsOf('fg', answer)).toEqual(['park', 'park']);
    await actionsOf('h', ok);
    expect(await actionsOf('fg', answer)).toEqual(['dead-letter', 'dead-letter']);
  });

  test('only spends attempts for 15 minutes after such a message has succeeded', async () => {
    const { actionsOf, deliver } = handlerWith();
    await actionsOf('abcdef', answer);
    await actionsOf('f', ok);
    expect(await actionsOf('g', answer)).toEqual(['reschedule']);
    await actionsOf('h', ok);
    expect(await actionsOf('g', answer)).toEqual(['reschedule']);
    await actionsOf('i', ok);
    expect((await deliver('g', answer, 15 * MINUTE)).reason).toBe('PermanentError');
  });
});

test('what is certain is dead-lettered at once, and is no sign of an outage', async () => {
  const { actionsOf, announced } = handlerWith();
  const invalid = throwing(new PermanentError('No such product'));
  expect(await actionsOf('abcdefgh', invalid)).toEqual(Array(8).fill('dead-letter'));
  expect(await actionsOf('i', down)).toEqual(['reschedule']);
  await actionsOf('jklmno', down);
  expect(await actionsOf('p', invalid)).toEqual(['dead-letter']);
  expect(announced()).toEqual(['began']);
});

test('parkInOutage: false counts every failure', async () => {
  const { actionsOf, announced } = handlerWith({ parkInOutage: false });
  expect(await actionsOf('abcdefg', down)).toEqual(Array(7).fill('reschedule'));
  expect(await actionsOf('hijklmn', status(404))).toEqual(Array(7).fill('dead-letter'));
  expect(announced()).toEqual([]);
});

test('an outage is announced once, and so is its end', async () => {
  const { actionsOf, announced } = handlerWith();
  await actionsOf('abcd', down);
  expect(announced()).toEqual([]);
  await actionsOf('efghabcd', down);
  expect(announced()).toEqual(['began']);
  await actionsOf('ab', ok);
  expect(announced()).toEqual(['began', 'ended']);
});

test('a parked message waits at least as long as the dependency asks', async () => {
  const { actionsOf, deliver } = handlerWith();
  await actionsOf('ab', down);
  const busy = throwing(new TransientError('Busy', { retryAfterMs: HOUR }));
  expect(await deliver('c', busy)).toMatchObject({ action: 'park', delayMs: HOUR });
});

const hourly = { backoff: constant({ delayMs: HOUR, jitter: 0 }) };

test.each([
  [hourly, HOUR],
  [{ byError: () => hourly }, HOUR],
  [{ ...hourly, maxParkMs: MINUTE }, MINUTE],
])('a parked message keeps to a backoff that was given (%#)', async (retry, delayMs) => {
  const { actionsOf, deliver } = handlerWith(retry);
  await actionsOf('a', down);
  expect(await deliver('b', down)).toMatchObject({ action: 'park', delayMs });
});

test("one of holdfast's errors is a failure even if it is returned", async () => {
  const returned = () => new PermanentError('No such product');
  expect((await handlerWith().deliver('a', returned)).action).toBe('dead-letter');
});

test.each([200, 204, 304])('a returned Response with status %d completes', async (code) => {
  expect((await handlerWith().deliver('a', status(code))).action).toBe('complete');
});

test('a returned error Response never completes a message', async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 400, max: 599 }), fc.boolean(), async (code, parks) => {
      const outcome = await handlerWith({ parkInOutage: parks }).deliver('a', status(code));
      expect(outcome).toMatchObject({ error: { status: code } });
      expect(outcome.action).not.toBe('complete');
    }),
  );
});

test('however long an outage lasts, it dead-letters at most five, and all are back soon after', async () => {
  const outage = fc.record({
    code: fc.constantFrom(500, 503, 401, 404),
    messages: fc.integer({ min: 2, max: 12 }),
    lengthMs: fc.integer({ min: MINUTE, max: 6 * HOUR }),
    gapMs: fc.integer({ min: 0, max: 5 * MINUTE }),
  });
  await fc.assert(
    fc.asyncProperty(outage, async ({ code, messages, lengthMs, gapMs }) => {
      const { clock, deliver } = handlerWith();
      const endsAt = clock.now() + lengthMs;
      const due = Array.from({ length: messages }, (_, id) => [clock.now() + id * gapMs, id]);
      let dead = 0;
      for (;;) {
        const [at, id] = due.sort(([one], [other]) => one - other)[0] ?? [Infinity];
        if (at >= endsAt) break;
        due.shift();
        const outcome = await deliver(`${id}`, status(code), at - clock.now());
        if (outcome.next) due.push([at + outcome.delayMs, id]);
        else dead++;
        expect(outcome.delayMs ?? 0).toBeLessThanOrEqual(16 * MINUTE);
      }
      expect(dead).toBeLessThanOrEqual(code === 404 ? 5 : 0);
    }),
    { numRuns: 25 },
  );
});
