import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { circuitBreaker, compose, retry, timeout } from '@holdfast/policies';
import { eventually, startHttpServer } from '@holdfast/test-support';

import { muchLater, soon, unavailable, useServiceBus } from './rig';

const rig = useServiceBus();

async function failingWith(error, options = {}, message = {}, queueOptions = {}) {
  const queueName = await rig.bus.createQueue(queueOptions);
  await rig.send(queueName, [{ body: { id: 1 }, messageId: 'o-1', ...message }]);
  const runs = [];
  await rig.worker({
    queueName,
    retry: soon,
    handler(_body, context) {
      runs.push({ ...context });
      throw error;
    },
    ...options,
  });
  return { queueName, runs };
}

test('a success completes the message, quietly', async () => {
  const queueName = await rig.bus.createQueue();
  const handler = jest.fn();
  await rig.worker({ queueName, handler });
  await rig.send(queueName, [{ body: { id: 7 }, messageId: 'o-7' }]);

  await rig.emptied(queueName);
  expect(handler.mock.calls).toEqual([[{ id: 7 }, expect.objectContaining({ attempt: 1 })]]);
  expect(rig.logs.lines).toEqual([]);
});

test('a transient failure leaves one copy, due after the backoff', async () => {
  const before = Date.now();
  const { queueName } = await failingWith(unavailable(), { retry: muchLater });

  const copy = await rig.onlyCopy(queueName);
  expect(Number(copy.scheduledEnqueueTimeUtc)).toBeGreaterThanOrEqual(before + 60_000);
  expect(Number(copy.scheduledEnqueueTimeUtc)).toBeLessThanOrEqual(Date.now() + 60_000);
  await eventually(() =>
    expect(rig.logs.lines).toMatchObject([
      {
        level: 'warn',
        entity: queueName,
        messageId: 'o-1',
        attempt: 1,
        action: 'reschedule',
        delayMs: 60_000,
      },
    ]),
  );
});

test('the last attempt dead-letters, and duplicate detection swallows no retry', async () => {
  const retry = { ...soon, maxAttempts: 4 };
  const { queueName, runs } = await failingWith(
    unavailable(),
    { retry },
    {},
    { duplicateDetectionWindowMs: 60_000 },
  );

  const [letter] = await rig.deadLetters(queueName, 1);
  expect(letter).toMatchObject({
    deadLetterReason: 'RetriesExhausted',
    deadLetterErrorDescription: 'Error: Service Unavailable',
    applicationProperties: { holdfastFailedAttempts: 4, holdfastErrorType: 'Error' },
  });
  expect(runs.map(({ attempt }) => attempt)).toEqual([1, 2, 3, 4]);
  expect(runs.map(({ message }) => message.messageId)).toEqual(['o-1', 'o-1', 'o-1', 'o-1']);
  expect(new Set(runs.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
});

test('two messages with one id each get their own retry and key', async () => {
  const queueName = await rig.bus.createQueue();
  await rig.send(
    queueName,
    ['a', 'b'].map((body) => ({ body, messageId: 'same' })),
  );
  const keys = new Set();
  await rig.worker({
    queueName,
    retry: muchLater,
    handler(_body, { idempotencyKey }) {
      keys.add(idempotencyKey);
      throw unavailable();
    },
  });

  await eventually(async () => {
    const copies = (await rig.peek(queueName)).filter(({ state }) => state === 'scheduled');
    expect(new Set(copies.map(({ messageId }) => messageId)).size).toBe(2);
  });
  expect(keys.size).toBe(2);
});

test('a permanent failure dead-letters at once, with bounded and masked text', async () => {
  const secret = 'Endpoint=sb://x/;SharedAccessKey=c2VjcmV0a2V5=;';
  const cause = new Error('😀'.repeat(5_000), { cause: new Error('😀'.repeat(5_000)) });
  const { queueName, runs } = await failingWith(
    new PermanentError(`${secret} ${'😀'.repeat(2_500)}`, { cause }),
  );

  const [{ deadLetterReason, deadLetterErrorDescription: text }] = await rig.deadLetters(
    queueName,
    1,
  );
  expect(deadLetterReason).toBe('PermanentError');
  expect(text.length).toBeGreaterThan(4_000);
  expect(text.length).toBeLessThanOrEqual(4_096);
  expect(text).not.toContain('\uFFFD');
  expect(runs).toHaveLength(1);
  await eventually(() =>
    expect(rig.logs.lines).toMatchObject([{ level: 'error', reason: 'PermanentError' }]),
  );
  expect(text + JSON.stringify(rig.logs.lines)).not.toContain('c2VjcmV0a2V5');
});

test('a body that is not JSON is dead-lettered with the option to set, and is not logged', async () => {
  const { queueName, runs } = await failingWith(
    unavailable(),
    {},
    { body: Buffer.from('card 4111') },
  );

  const [letter] = await rig.deadLetters(queueName, 1);
  expect(letter.deadLetterReason).toBe('UnreadableBody');
  expect(letter.deadLetterErrorDescription).toContain("body: 'text'");
  expect(runs).toEqual([]);
  await eventually(() => expect(rig.logs.lines).toHaveLength(1));
  expect(JSON.stringify(rig.logs.lines)).not.toContain('4111');
});

test('an outage parks messages without spending attempts, and ends with an empty DLQ', async () => {
  let isUp = false;
  const api = await startHttpServer((_request, response) =>
    response.writeHead(isUp ? 200 : 503).end(),
  );
  const payments = compose(
    retry({ maxAttempts: 2, backoff: constant({ delayMs: 1 }) }),
    circuitBreaker({ name: 'payments', openMs: 50 }),
    timeout({ ms: 5_000 }),
  );
  const queueName = await rig.bus.createQueue();
  await rig.sendNumbers(queueName, 30);
  const paid = new Set();
  await rig.worker({
    queueName,
    retry: { ...soon, maxAttempts: 3, minParkMs: 20, maxParkMs: 100 },
    async handler(number, { signal }) {
      await payments.execute((call) => fetch(api.url, { signal: call.signal }), signal);
      paid.add(number);
    },
  });

  await eventually(() =>
    expect(rig.logs.lines.filter(({ action }) => action === 'park').length).toBeGreaterThan(200),
  );
  isUp = true;
  await eventually(() => expect(paid.size).toBe(30));
  await rig.deadLetters(queueName, 0);
  expect(rig.logs.lines).toContainEqual(
    expect.objectContaining({ circuit: 'payments', state: 'open' }),
  );
  await api.close();
});

describe('expiry', () => {
  test('a next try after the expiry dead-letters now', async () => {
    const { queueName } = await failingWith(
      unavailable(),
      { retry: muchLater },
      { timeToLive: 30_000 },
    );
    expect(await rig.deadLetters(queueName, 1)).toMatchObject([
      { deadLetterReason: 'MessageExpired' },
    ]);
  });

  test('preserveExpiry: false reschedules all the same', async () => {
    const { queueName } = await failingWith(
      unavailable(),
      { retry: muchLater, preserveExpiry: false },
      { timeToLive: 30_000 },
    );
    expect((await rig.onlyCopy(queueName)).applicationProperties).not.toHaveProperty(
      'holdfastExpiresAt',
    );
  });

  test('the deadline travels in a property, and the copy has no short lifetime of its own', async () => {
    const { queueName, runs } = await failingWith(
      unavailable(),
      { retry: muchLater },
      { timeToLive: 120_000 },
    );
    const copy = await rig.onlyCopy(queueName);
    const { enqueuedTimeUtc, expiresAtUtc } = runs[0].message;
    expect(expiresAtUtc - enqueuedTimeUtc).toBe(120_000);
    expect(copy.applicationProperties.holdfastExpiresAt).toEqual(expiresAtUtc);
    expect(copy.timeToLive ?? Infinity).toBeGreaterThan(120_000);
  });

  test('a copy delivered late is dead-lettered without running the handler', async () => {
    const queueName = await rig.bus.createQueue();
    const applicationProperties = {
      holdfastSource: queueName,
      holdfastAttempt: 2,
      holdfastExpiresAt: new Date(Date.now() - 1),
    };
    await rig.send(queueName, [{ body: 1, applicationProperties }]);
    const handler = jest.fn();
    await rig.worker({ queueName, handler });

    expect(await rig.deadLetters(queueName, 1)).toMatchObject([
      { deadLetterReason: 'MessageExpired' },
    ]);
    expect(handler).not.toHaveBeenCalled();
  });
});

test('a message forwarded with its counters starts at attempt 1 in the other queue', async () => {
  const { queueName } = await failingWith(unavailable(), { retry: muchLater });
  const { applicationProperties } = await rig.onlyCopy(queueName);

  const other = await failingWith(
    unavailable(),
    { retry: muchLater },
    { messageId: 'forwarded', applicationProperties },
  );
  expect((await rig.onlyCopy(other.queueName)).applicationProperties.holdfastAttempt).toBe(2);
  expect(other.runs).toMatchObject([{ attempt: 1, message: { messageId: 'forwarded' } }]);
  expect(other.runs[0].message.applicationProperties).toEqual({});
});

test('a dead letter that is resubmitted by hand gets all its attempts again', async () => {
  const { queueName, runs } = await failingWith(unavailable(), {
    retry: { ...soon, maxAttempts: 2 },
  });
  const [{ body, applicationProperties }] = await rig.deadLetters(queueName, 1);
  await rig.send(queueName, [{ body, applicationProperties }]);

  await rig.deadLetters(queueName, 2);
  expect(runs.map(({ attempt }) => attempt)).toEqual([1, 2, 1, 2]);
  expect(new Set(runs.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
});

test('quick retries run in place before the first reschedule only', async () => {
  const retry = { ...soon, maxAttempts: 2, quickRetries: 2, quickRetryDelayMs: 5 };
  const { queueName, runs } = await failingWith(unavailable(), { retry });
  await rig.deadLetters(queueName, 1);
  expect(runs.map(({ attempt }) => attempt)).toEqual([1, 1, 1, 2]);
});

test('a quick retry that would outlast the lock is a reschedule instead', async () => {
  const retry = { ...muchLater, quickRetries: 2, quickRetryDelayMs: 30_000 };
  const { queueName, runs } = await failingWith(
    unavailable(),
    { retry },
    {},
    { lockDurationMs: 20_000 },
  );
  await rig.onlyCopy(queueName);
  expect(runs).toHaveLength(1);
});

test('a message that comes back twice with no verdict is rescheduled before it runs', async () => {
  const queueName = await rig.bus.createQueue();
  await rig.sendNumbers(queueName, 1);
  const receiver = rig.client.createReceiver(queueName);
  for (let time = 0; time < 2; time++)
    await receiver.abandonMessage((await receiver.receiveMessages(1))[0]);
  await receiver.close();
  const handler = jest.fn();
  await rig.worker({ queueName, handler, retry: muchLater });

  expect((await rig.onlyCopy(queueName)).applicationProperties).toMatchObject({
    holdfastAttempt: 2,
    holdfastCrashes: 1,
  });
  expect(handler).not.toHaveBeenCalled();
});
