import { constant } from '@holdfast/backoff';
import { OutcomeUnknownError, PermanentError, RetryLater } from '@holdfast/classification';
import { memoryInbox } from '@holdfast/inbox';
import { circuitBreaker, compose, fallback, retry, TransientError } from '@holdfast/policies';
import { Processor } from '@holdfast/recovery';
import { memoryLogger } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

import { receivedOf } from './fake-transport';

const MINUTE = 60_000;
const throwing = (error) => () => Promise.reject(error);

function start(options, { body = '{"id":1}', ...delivery } = {}) {
  const runtime = { clock: manualClock(), random: () => 0.5 };
  const { logger, lines } = memoryLogger();
  const processor = new Processor('test', { logger, ...options }, runtime);
  const received = receivedOf(body, delivery, runtime);
  const { settlements } = received;
  return {
    ...runtime,
    lines,
    settlements,
    lease: received.lease,
    outcome: processor.process(received),
  };
}

describe("a PermanentError's reason", () => {
  class CardDeclined extends PermanentError {}

  test("is the dead letter's, through a wrapper too, and a subclass is its type", async () => {
    const declined = new CardDeclined('No funds', { reason: 'CardDeclined' });
    const direct = start({ handler: throwing(declined) });
    await direct.outcome;
    expect(direct.settlements).toMatchObject([
      { reason: 'CardDeclined', errorType: 'CardDeclined' },
    ]);
    const wrapped = start({ handler: throwing(new Error('Failed', { cause: declined })) });
    expect((await wrapped.outcome).reason).toBe('CardDeclined');
  });

  test('never hides an unknown outcome', async () => {
    const error = new PermanentError('No', { reason: 'Gone', cause: new OutcomeUnknownError() });
    expect((await start({ handler: throwing(error) }).outcome).reason).toBe('OutcomeUnknown');
  });

  test.each([
    [{ reason: 'outcomeunknown' }, "not one of holdfast's own reasons"],
    [{ reason: 'x'.repeat(101) }, 'at most 100 characters'],
    [{ reson: 'Gone' }, 'Did you mean "reason"?'],
  ])('that is mistaken, as in %j, is named on the dead letter', async (options, words) => {
    const app = start({ handler: throwing(new PermanentError('No', options)) });
    await app.outcome;
    const description = expect.stringContaining(words);
    expect(app.settlements).toMatchObject([{ reason: 'PermanentError', description }]);
  });
});

describe('RetryLater', () => {
  const later = (afterMs) => new RetryLater('No stock', { afterMs, cause: new TypeError('x') });

  test.each([1, 600 * MINUTE])('waits %d ms, even on the last attempt', async (afterMs) => {
    const app = start({ handler: throwing(later(afterMs)) }, { history: { attempt: 10 } });
    expect(await app.outcome).toMatchObject({
      action: 'park',
      delayMs: afterMs,
      next: { attempt: 10 },
    });
  });

  test('is bounded by maxAgeMs', async () => {
    const app = start({ handler: throwing(later(2 * MINUTE)), retry: { maxAgeMs: MINUTE } });
    expect((await app.outcome).reason).toBe('MaxAgeExceeded');
  });

  test('is no failure to any policy, whatever it is told to handle', async () => {
    const always = { when: () => true, classify: () => ({ kind: 'transient' }) };
    const breaker = circuitBreaker({ failureThreshold: 2, ...always });
    const again = retry({ backoff: constant({ delayMs: 0 }), ...always });
    const policy = compose(fallback({ use: 'cached', ...always }), again, breaker);
    const call = jest.fn().mockRejectedValueOnce(new Error('Down')).mockRejectedValue(later(5));
    const app = start({ handler: () => policy.execute(call), classify: always.classify });
    expect(await app.outcome).toMatchObject({ action: 'park', delayMs: 5 });
    expect([call.mock.calls.length, breaker.state]).toEqual([2, 'closed']);
  });

  const postponing = (call) => () =>
    call().catch((cause) => Promise.reject(new RetryLater('Busy', { afterMs: 5, cause })));
  const unrepeatable = (call) => retry({ idempotent: false }).execute(call);
  const failedWith = (code) => throwing(Object.assign(new Error(code), { code }));

  describe.each([
    ['a step', (call, once) => once('charge', postponing(call))],
    ['idempotent: false', (call) => unrepeatable(postponing(call))],
    [
      'both',
      (call, once) =>
        once(
          'charge',
          postponing(() => unrepeatable(call)),
        ),
    ],
  ])('inside %s', (_name, charge) => {
    test.each([
      ['ECONNREFUSED', { action: 'park', delayMs: 5 }],
      ['ECONNRESET', { reason: 'OutcomeUnknown' }],
    ])('goes by whether its cause, %s, may have taken effect', async (code, expected) => {
      const handler = (_body, { once }) => charge(failedWith(code), once);
      expect(await start({ handler, inbox: memoryInbox() }).outcome).toMatchObject(expected);
    });
  });

  test('waits whatever its cause, around a call that may be repeated', async () => {
    for (const call of [failedWith('ECONNRESET'), throwing(new PermanentError('No'))]) {
      const app = start({ handler: () => retry().execute(postponing(call)) });
      expect(await app.outcome).toMatchObject({ action: 'park', delayMs: 5 });
    }
  });

  test("is not what a rule's label of the same name means", async () => {
    const classify = () => ({ kind: 'transient', reason: 'RetryLater' });
    const app = start({ handler: throwing(new Error('Busy')), classify });
    expect(await app.outcome).toMatchObject({ action: 'reschedule', delayMs: 10_000 });
  });

  test('refuses a delay that is no number', () => {
    expect(() => later('600000')).toThrow('afterMs must be a finite number');
  });
});

describe('byError', () => {
  class StockError extends Error {}
  const hourly = { maxAttempts: 2, backoff: constant({ delayMs: 60 * MINUTE, jitter: 0 }) };
  const byError = (error) => (error instanceof StockError ? hourly : undefined);

  test.each([
    [new StockError(), 1, { delayMs: 60 * MINUTE }],
    [new StockError(), 2, { reason: 'RetriesExhausted' }],
    [new Error(), 2, { delayMs: 20_000 }],
  ])('decides for %p at attempt %d', async (error, attempt, expected) => {
    const app = start({ handler: throwing(error), retry: { byError } }, { history: { attempt } });
    expect(await app.outcome).toMatchObject(expected);
  });

  test.each([
    ['throws', (error) => error.response.status],
    ['misspells', () => ({ maxAtempts: 1 })],
    ['is async', async () => ({ maxAttempts: 1 })],
  ])('that %s is logged and ignored', async (_name, mistaken) => {
    const app = start({ handler: throwing(new Error()), retry: { byError: mistaken } });
    expect((await app.outcome).delayMs).toBe(10_000);
    expect(app.lines[0]).toMatchObject({ level: 'error', msg: 'byError failed, and is ignored' });
  });
});

describe('onDeadLetter', () => {
  const error = new PermanentError('No', { reason: 'CardDeclined' });

  test('runs before the settlement, with the body as it was sent', async () => {
    const seen = [];
    const handler = (body) => throwing(error)(delete body.id);
    const app = start({ handler, onDeadLetter: (event) => seen.push(event, ...app.settlements) });
    await app.outcome;
    const message = expect.objectContaining({ messageId: 'o-1' });
    expect(seen).toEqual([{ reason: 'CardDeclined', error, body: { id: 1 }, message, attempt: 1 }]);
  });

  test.each([
    ['UnreadableBody', { body: '{' }, false],
    ['MessageExpired', { refusal: () => ({ type: 'expired' }) }, true],
  ])('runs for %s, where the handler does not', async (reason, delivery, hasBody) => {
    const onDeadLetter = jest.fn();
    await start({ handler() {}, onDeadLetter }, delivery).outcome;
    const [[event]] = onDeadLetter.mock.calls;
    expect([event.reason, 'body' in event, typeof event.error.message]).toEqual([
      reason,
      hasBody,
      'string',
    ]);
  });

  test.each([
    ['onDeadLetter failed', throwing(new Error('Down'))],
    ['onDeadLetter is slow, and was not awaited', () => new Promise(() => {})],
  ])('stops nothing: %s', async (msg, onDeadLetter) => {
    const app = start({ handler: throwing(error), onDeadLetter });
    await app.clock.advance(11_000);
    expect((await app.outcome).action).toBe('dead-letter');
    expect(app.lines[0]).toMatchObject({ level: 'error', msg });
  });

  test('that is under way at a shutdown leaves time to settle', async () => {
    const app = start({ handler: throwing(error), onDeadLetter: () => new Promise(() => {}) });
    await app.clock.advance(1_000);
    app.lease.end('shutdown');
    await app.clock.advance(1_000);
    expect(app.settlements).toMatchObject([{ type: 'dead-letter' }]);
  });
});

describe('a step of once', () => {
  const charged = (handler, options) =>
    start({ handler, inbox: memoryInbox(), ...options }).outcome;

  test('that is in doubt ends as OutcomeUnknown, whatever the handler throws in its place', async () => {
    const handler = (_body, { once }) =>
      once('charge', throwing(new TransientError('Lost'))).catch(throwing(new Error('Failed')));
    expect((await charged(handler)).reason).toBe('OutcomeUnknown');
  });

  test('that is given a call already made is not retried', async () => {
    const { reason, error } = await charged((_body, { once }) => once('charge', Promise.resolve()));
    expect([reason, error.cause.message]).toEqual([
      'OutcomeUnknown',
      expect.stringContaining('work must be a function'),
    ]);
  });

  test('does not run if idempotencyKey finds no key', async () => {
    const work = jest.fn();
    const idempotencyKey = (order) => order.orderId;
    const { error } = await charged((_body, { once }) => once('charge', work), { idempotencyKey });
    expect(error.message).toMatch(/idempotencyKey.*but is undefined/);
    expect(work).not.toHaveBeenCalled();
  });
});
