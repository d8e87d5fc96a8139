import { constant } from '@holdfast/backoff';
import { recoverySettings } from '@holdfast/recovery';
import { decodeText, encodeText, retryWithin, toQueueDelivery } from '@holdfast/storage-queue';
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

describe('retryWithin', () => {
  const waitsOf = (options) => {
    const { maxAttempts, backoff } = recoverySettings('test', options);
    return Array.from({ length: maxAttempts - 1 }, (_, n) =>
      backoff.delayMs(n + 1, undefined, 0.5),
    );
  };
  const minutes = (waits) => waits.reduce((sum, waitMs) => sum + waitMs) / 60_000;

  test.each([2, 3, 4, 5, 6, 7, 8, 9])('%i dequeues span 50 minutes', (dequeues) => {
    const waits = waitsOf(retryWithin('test', dequeues));
    expect(waits).toHaveLength(dequeues - 1);
    expect(minutes(waits)).toBeCloseTo(50);
  });

  test.each([10, 100])('%i dequeues leave the defaults as they are', (dequeues) => {
    expect(waitsOf(retryWithin('test', dequeues))).toEqual(waitsOf());
  });

  test('a backoff that was given is kept, and one dequeue means one attempt', () => {
    const backoff = constant({ delayMs: 7, jitter: 0 });
    expect(waitsOf(retryWithin('test', 3, { backoff }))).toEqual([7, 7]);
    expect(waitsOf(retryWithin('test', 1))).toEqual([]);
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

  expect(historyAt(1)).toMatchObject({ firstFailedAt: undefined, expiresAt: undefined });
  expect(Math.round((Date.now() - historyAt(4).firstFailedAt) / 60_000)).toBe(3);
});
