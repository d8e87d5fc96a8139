import { setTimeout as sleep } from 'node:timers/promises';

import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { queueClient } from '@holdfast/connections';
import { circuitBreaker } from '@holdfast/policies';
import { readContent, startQueueWorker } from '@holdfast/storage-queue';
import { eventually, memoryLogger, startAzurite } from '@holdfast/test-support';

let azurite;
let queues = 0;
let worker;
beforeAll(async () => (azurite = await startAzurite()));
afterEach(() => worker?.stop());
afterAll(() => azurite.close());

const base64 = (body) => Buffer.from(body).toString('base64');
const fail = () => Promise.reject(new Error('down'));
const aSecond = constant({ delayMs: 1, jitter: 0 });

function blocked() {
  const breaker = circuitBreaker({ name: 'payments' });
  breaker.isolate();
  return breaker.execute(() => {});
}

async function queueWith(texts, sendOptions) {
  const queueName = `jobs-${++queues}`;
  const connection = azurite.connectionString;
  const queue = queueClient(connection, queueName);
  const poison = queueClient(connection, `${queueName}-poison`);
  await queue.create();
  for (const text of texts) await queue.sendMessage(text, sendOptions);
  const { logger, lines } = memoryLogger();
  const peek = async (client) =>
    (await client.peekMessages({ numberOfMessages: 32 })).peekedMessageItems;
  const count = async () => (await queue.getProperties()).approximateMessagesCount;
  return {
    queue,
    lines,
    count,
    visible: () => peek(queue),
    poisoned: async () =>
      (await peek(poison)).map((item) => ({ ...item, ...readContent(item.messageText, 'none') })),
    emptied: () => eventually(async () => expect(await count()).toBe(0)),
    logged: (line) => eventually(() => expect(lines).toContainEqual(expect.objectContaining(line))),
    start: async (options) =>
      (worker = await startQueueWorker({
        connection,
        queueName,
        logger,
        maxPollIntervalMs: 50,
        ...options,
      })),
  };
}

test('handles each message once, within its concurrency', async () => {
  const ids = Array.from({ length: 40 }, (_, id) => id);
  const jobs = await queueWith(ids.map((id) => base64(`${id}`)));
  const seen = [];
  let running = 0;
  let mostRunning = 0;
  async function handler(id) {
    mostRunning = Math.max(mostRunning, ++running);
    await sleep(10);
    running--;
    seen.push(id);
  }
  await jobs.start({ handler, concurrency: 5 });

  await jobs.emptied();
  expect(seen.toSorted((a, b) => a - b)).toEqual(ids);
  expect([mostRunning, jobs.lines]).toEqual([5, []]);
});

test('a failure is hidden for its backoff', async () => {
  const jobs = await queueWith([base64('{}')]);
  await jobs.start({ handler: fail, visibilityTimeoutMs: 1_000 });
  await jobs.logged({ action: 'reschedule', attempt: 1 });
  await sleep(1_500);
  expect([await jobs.count(), await jobs.visible(), jobs.lines.length]).toEqual([1, [], 1]);
});

test('the attempts that byError adds are not taken for crashes', async () => {
  const jobs = await queueWith([base64('{}')]);
  const attempts = [];
  const handler = (_body, { attempt }) => attempts.push(attempt) < 4 && fail();
  const byError = () => ({ maxAttempts: 4 });
  await jobs.start({ handler, retry: { maxAttempts: 1, backoff: aSecond, byError } });
  await jobs.emptied();
  expect(attempts).toEqual([1, 2, 3, 4]);
});

test('the last attempt is poisoned, for good, with its text, its first id and the reason', async () => {
  const text = base64('{"id": 9007199254740993}');
  const jobs = await queueWith([text]);
  const attempts = [];
  const [{ messageId }] = await jobs.visible();
  const handler = (_body, { attempt }) => (attempts.push(attempt), fail());
  await jobs.start({ handler, retry: { maxAttempts: 2, backoff: aSecond } });

  await jobs.logged({ level: 'error', reason: 'RetriesExhausted' });
  const [dead] = await jobs.poisoned();
  expect([attempts, dead.text, dead.expiresOn.getUTCFullYear()]).toEqual([[1, 2], text, 9999]);
  expect(dead.trailer).toMatchObject({
    messageId,
    history: { attempt: 1 },
    deadLetter: { reason: 'RetriesExhausted', attempts: 2 },
  });
  expect(await jobs.count()).toBe(0);
});

test.each(['{"a": "<b> & ü"}', '  padded  ', '007', 'true', 'two\nlines'])(
  'the plain text %j is handed over and poisoned unchanged',
  async (text) => {
    const jobs = await queueWith([text]);
    const handler = jest.fn(() => Promise.reject(new PermanentError('no')));
    await jobs.start({ handler, encoding: 'none', body: 'text' });

    await jobs.logged({ reason: 'PermanentError' });
    expect(handler.mock.calls.map(([body]) => body)).toEqual([text]);
    expect(await jobs.poisoned()).toMatchObject([{ text }]);
  },
);

test('plain JSON is read beside base64, by default', async () => {
  const jobs = await queueWith(['{"id":1}', base64('{"id":2}'), '{"id":1234567890123456789}']);
  const ids = [];
  await jobs.start({ handler: ({ id }) => void ids.push(id) });

  await jobs.emptied();
  expect(new Set(ids)).toEqual(new Set([1, 2, '1234567890123456789']));
});

test('plain text keeps its body and its key through parking, and is poisoned as it was sent', async () => {
  const text = '{"name": "Zoë"} 	';
  const jobs = await queueWith([text]);
  const seen = [];
  await jobs.start({
    body: 'text',
    retry: { minParkMs: 1, maxParkMs: 1 },
    handler(body, { idempotencyKey }) {
      if (seen.push({ body, idempotencyKey }) === 1) return blocked();
      throw new PermanentError('no');
    },
  });

  await jobs.logged({ reason: 'PermanentError' });
  expect(seen).toEqual([{ ...seen[0], body: text }, seen[0]]);
  expect(await jobs.poisoned()).toMatchObject([{ text }]);
});

test('text that is neither base64 nor JSON is poisoned', async () => {
  const text = base64('{"id":1}').slice(0, -1);
  const jobs = await queueWith([text]);
  const handler = jest.fn();
  await jobs.start({ handler });

  await jobs.logged({ reason: 'UnreadableBody' });
  expect(await jobs.poisoned()).toMatchObject([{ text }]);
  expect(handler).not.toHaveBeenCalled();
});

test('a message that would expire before its retry is poisoned, not dropped', async () => {
  const jobs = await queueWith([base64('{}')], { messageTimeToLive: 300 });
  await jobs.start({ handler: fail, retry: { backoff: constant({ delayMs: 600_000 }) } });
  await jobs.logged({ reason: 'MessageExpired' });
  expect(await jobs.poisoned()).toHaveLength(1);
});

test('slow work stays hidden, and is deleted with the newest receipt', async () => {
  const jobs = await queueWith([base64('{}')]);
  const handler = jest.fn(() => sleep(4_500));
  await jobs.start({ handler, visibilityTimeoutMs: 3_000 });
  await jobs.emptied();
  expect([handler.mock.calls.length, jobs.lines]).toEqual([1, []]);
});

test('when someone else takes the message, the signal aborts', async () => {
  const jobs = await queueWith([base64('{}')]);
  async function handler(_body, { signal }) {
    await jobs.queue.clearMessages();
    await sleep(20_000, undefined, { signal });
  }
  await jobs.start({ handler, visibilityTimeoutMs: 1_000 });
  await jobs.logged({ action: 'release' });
});

test('stop lets quick work finish, and gives back what outlasts the grace', async () => {
  const jobs = await queueWith([base64('50'), base64('20000')]);
  const handler = jest.fn((ms, { signal }) => sleep(ms, undefined, { signal }));
  await jobs.start({ handler, stopGraceMs: 1_000 });
  await eventually(() => expect(handler).toHaveBeenCalledTimes(2));

  await worker.stop();
  expect(await jobs.count()).toBe(1);
  expect(await jobs.visible()).toMatchObject([{ messageText: base64('20000') }]);
});

test('pauseWhileOpen spends no dequeue while the circuit is open', async () => {
  const jobs = await queueWith([base64('{}')]);
  const breaker = circuitBreaker({ name: 'payments' });
  breaker.isolate();
  await jobs.start({ handler: () => {}, pauseWhileOpen: [breaker] });
  await sleep(300);
  expect(await jobs.visible()).toMatchObject([{ dequeueCount: 0 }]);
  breaker.reset();
  await jobs.emptied();
});

test.each([
  [3, 1],
  [4, 0],
])(
  'after %i dequeues with no verdict and 2 attempts, the handler runs %i times',
  async (dequeues, runs) => {
    const jobs = await queueWith([base64('{}')]);
    for (let count = 0; count < dequeues; count++) {
      const [{ messageId, popReceipt }] = (await jobs.queue.receiveMessages()).receivedMessageItems;
      await jobs.queue.updateMessage(messageId, popReceipt, undefined, 0);
    }
    const handler = jest.fn(fail);
    await jobs.start({ handler, retry: { maxAttempts: 2 } });
    await jobs.logged({ reason: 'RetriesExhausted' });
    expect(handler).toHaveBeenCalledTimes(runs);
  },
);

test('it outlasts a queue that goes away, and logs that once', async () => {
  const jobs = await queueWith([]);
  await jobs.start({ handler: () => {} });
  await jobs.queue.delete();
  await jobs.logged({ msg: 'Receiving failed and will be tried again' });
  await jobs.queue.create();
  await jobs.queue.sendMessage(base64('{}'));
  await jobs.emptied();
  expect(jobs.lines).toHaveLength(1);
});

test.each([
  [{ queueName: 'missing' }, /Cannot open "missing"\. It does not exist/],
  [{ queueName: 'x'.repeat(57) }, /queueName must be 3 to 56/],
  [{ visibilityTimeoutMs: 8 * 86_400_000 }, /visibilityTimeoutMs must be .* to 604800000/],
  [{ encoding: 'utf8' }, /encoding must be one of "base64", "none"/],
])('start-up refuses %j', async (options, message) => {
  const jobs = await queueWith([]);
  await expect(jobs.start({ handler: () => {}, ...options })).rejects.toThrow(message);
});

test('a backoff that throws neither ends the process nor holds up a retried message', async () => {
  const jobs = await queueWith([base64('{}')]);
  const [{ messageId, popReceipt }] = (await jobs.queue.receiveMessages()).receivedMessageItems;
  await jobs.queue.updateMessage(messageId, popReceipt, undefined, 0);
  const backoff = {
    delayMs() {
      throw new Error('a bug');
    },
  };
  await jobs.start({ handler: fail, retry: { backoff } });

  await jobs.logged({ msg: 'The backoff threw, so the default is used' });
  await jobs.logged({ action: 'reschedule', attempt: 2 });
});

test('a failure that defeats recovery itself is logged, and its message comes back', async () => {
  const jobs = await queueWith([base64('{}')]);
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const handler = jest.fn().mockImplementationOnce(() => Promise.reject(proxy));
  await jobs.start({ handler, visibilityTimeoutMs: 1_000 });

  await jobs.logged({ level: 'error', msg: expect.stringContaining('could not be processed') });
  await jobs.emptied();
});

test('a message with no text is an empty body', async () => {
  const jobs = await queueWith(['']);
  const handler = jest.fn();
  await jobs.start({ handler, body: 'text' });
  await jobs.emptied();
  expect(handler.mock.calls.map(([body]) => body)).toEqual(['']);
});

describe('parking', () => {
  const retry = { maxAttempts: 1, maxParkMs: 1, backoff: aSecond };

  test('spends no attempt, and keeps the bytes and the key', async () => {
    const bodies = [Buffer.from([0xff, 0, 0x20, 0x09]), Buffer.alloc(100, ' \t')];
    const jobs = await queueWith(bodies.map(base64));
    const runs = new Map();
    function handler(body, { attempt, idempotencyKey }) {
      runs.set(idempotencyKey, [...(runs.get(idempotencyKey) ?? []), [body, attempt]]);
      // By the fourth dequeue, plain counting would have taken it for the cause of a crash.
      if (runs.get(idempotencyKey).length < 4) return blocked();
    }
    await jobs.start({ handler, retry, body: 'bytes', concurrency: 1 });

    await jobs.emptied();
    expect([...runs.values()]).toEqual(bodies.map((body) => Array(4).fill([body, 1])));
  });

  test('keeps plain text as it was sent', async () => {
    const texts = ['<a b="c">ü &amp; & 💥</a> \t ', '007', 'two\nlines\n'];
    const jobs = await queueWith(texts);
    const seen = [];
    const handler = (text) => (seen.push(text) <= texts.length ? blocked() : undefined);
    await jobs.start({ handler, retry, body: 'text', encoding: 'none' });

    await jobs.emptied();
    expect(seen.toSorted()).toEqual([...texts, ...texts].toSorted());
  });

  test('leaves the same id and bytes for a reader that knows no trailer', async () => {
    const jobs = await queueWith([base64('{"id":1}')]);
    const [{ messageId }] = await jobs.visible();
    await jobs.start({ handler: blocked, retry });
    await jobs.logged({ action: 'park' });
    await worker.stop();

    await eventually(async () => expect(await jobs.visible()).toMatchObject([{ messageId }]));
    const [{ messageText }] = await jobs.visible();
    expect(readContent(messageText, 'base64').trailer).toMatchObject({ history: { attempt: 1 } });
    expect(atob(messageText)).toBe('{"id":1}');
  });

  test('a message with no room for a trailer spends attempts, which is said once', async () => {
    const text = base64(Buffer.alloc(48 * 1024, 'x'));
    const jobs = await queueWith([text]);
    const handler = jest.fn(blocked);
    await jobs.start({ handler, retry: { ...retry, maxAttempts: 3 }, body: 'text' });

    await jobs.logged({ reason: 'CopyTooLarge' });
    expect(handler.mock.calls.map(([, { attempt }]) => attempt)).toEqual([1, 2, 3]);
    expect(jobs.lines.filter(({ msg }) => msg.includes('cannot be kept'))).toHaveLength(1);
    expect(await jobs.poisoned()).toMatchObject([{ messageText: text }]);
  });
});
