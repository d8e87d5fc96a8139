import { constant } from '@holdfast/backoff';
import { recoverySettings } from '@holdfast/recovery';
import { decodeText, encodeText, settingsWithin, toQueueDelivery } from '@holdfast/storage-queue';
import { fc } from '@holdfast/test-support';

const seeded = { seed: 6 };

describe('text', () => {
  test('any bytes survive base64', () => {
    fc.assert(
      fc.property(fc.uint8Array(), (bytes) =>
        decodeText(encodeText(Buffer.from(bytes), 'base64'), 'base64').equals(bytes),
      ),
      seeded,
    );
  });

  test('text is decoded only if nothing in it would be skipped', () => {
    const text = fc.string({ unit: fc.constantFrom('A', 'Q', '=', '-', '{', '/') });
    fc.assert(
      fc.property(text, (given) => {
        const bytes = decodeText(given, 'base64');
        return bytes === undefined || encodeText(bytes, 'base64').length === given.length;
      }),
      { ...seeded, numRuns: 2_000 },
    );
  });

  test.each([
    ['aGVs\r\nbG8=', 'hello'],
    ['', ''],
    ['hello', undefined],
    ['{"a":12}', undefined],
  ])('%j reads as %j', (text, expected) => {
    expect(decodeText(text, 'base64')?.toString()).toBe(expected);
  });
});

describe('settingsWithin', () => {
  const waitsOf = ({ maxAttempts, backoff } = recoverySettings('test')) => {
    return Array.from({ length: maxAttempts - 1 }, (_, n) =>
      backoff.delayMs(n + 1, undefined, 0.5),
    );
  };
  const minutes = (waits) => waits.reduce((sum, waitMs) => sum + waitMs) / 60_000;

  test.each([2, 3, 4, 5, 6, 7, 8, 9])('%i dequeues span 50 minutes', (dequeues) => {
    const waits = waitsOf(settingsWithin('test', dequeues));
    expect(waits).toHaveLength(dequeues - 1);
    expect(minutes(waits)).toBeCloseTo(50);
  });

  test.each([10, 100])('%i dequeues leave the defaults as they are', (dequeues) => {
    expect(waitsOf(settingsWithin('test', dequeues))).toEqual(waitsOf());
  });

  test('parking keeps the waits that are not stretched', () => {
    const firstMs = ({ parkingBackoff }) => parkingBackoff.delayMs(1, undefined, 0.5);
    expect(firstMs(settingsWithin('test', 2))).toBe(firstMs(recoverySettings('test')));
  });

  test('more attempts than dequeues may be asked for', () => {
    expect(waitsOf(settingsWithin('test', 5, { maxAttempts: 10 }))).toEqual(waitsOf());
  });

  test('a backoff that was given is kept, and one dequeue means one attempt', () => {
    const backoff = constant({ delayMs: 7, jitter: 0 });
    expect(waitsOf(settingsWithin('test', 3, { backoff }))).toEqual([7, 7]);
    expect(waitsOf(settingsWithin('test', 1))).toEqual([]);
  });
});

test('time spent in a backlog does not count towards maxAgeMs', () => {
  const policy = recoverySettings('test', { backoff: constant({ delayMs: 60_000 }) });
  const message = {
    body: Buffer.alloc(0),
    insertedOn: new Date(0),
    expiresOn: new Date('9999-12-31'),
  };
  const historyAt = (dequeueCount) =>
    toQueueDelivery({ ...message, dequeueCount }, 'jobs', policy, Date.now()).history;

  expect(historyAt(1)).toEqual({ attempt: 1, crashes: 0 });
  expect(Math.round((Date.now() - historyAt(4).firstFailedAt) / 60_000)).toBe(3);
  expect(Math.round((Date.now() - historyAt(4).lastFailedAt) / 60_000)).toBe(1);
});

describe('a message with a trailer', () => {
  const HOUR = 3_600_000;
  const history = { attempt: 3, firstFailedAt: 1, later: 'kept' };
  const trailer = { source: 'jobs', messageId: 'first', enqueuedAt: 0, history, recordedAt: HOUR };
  const deliveryOf = (changes, source = 'jobs') =>
    toQueueDelivery(
      {
        messageId: 'copy',
        body: Buffer.alloc(0),
        trailer,
        dequeueCount: 1,
        insertedOn: new Date(HOUR),
        expiresOn: new Date('9999-12-31'),
        ...changes,
      },
      source,
      recoverySettings('test'),
      3 * HOUR,
    );

  test("has the original's identity and history", () => {
    const delivery = deliveryOf({});
    expect(delivery).toMatchObject({ messageId: 'first', history });
    expect(delivery.view()).toMatchObject({ messageId: 'first', enqueuedTimeUtc: new Date(0) });
  });

  test.each([
    [41, 3, undefined],
    [43, 5, undefined],
    [51, 13, { type: 'suspected-crash' }],
  ])('written at dequeue 40 is at dequeue %i on attempt %i', (dequeueCount, attempt, refusal) => {
    const delivery = deliveryOf({ dequeueCount, trailer: { ...trailer, dequeueCount: 40 } });
    expect([delivery.history.attempt, delivery.refusal(0)]).toEqual([attempt, refusal]);
  });

  test('starts afresh under its first id if it is sent again by hand', () => {
    const { messageId, history } = deliveryOf({ insertedOn: new Date(2 * HOUR) });
    expect([messageId, history]).toEqual(['first', { attempt: 1, crashes: 0 }]);
  });

  test('is an original in another queue', () => {
    expect(deliveryOf({}, 'other')).toMatchObject({ messageId: 'copy', history: { attempt: 1 } });
  });
});
