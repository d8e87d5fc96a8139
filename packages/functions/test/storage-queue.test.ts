import { output } from '@azure/functions';
import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { queueClient } from '@holdfast/connections';
import { storageQueue } from '@holdfast/functions';
import { circuitBreaker } from '@holdfast/policies';
import { startAzurite } from '@holdfast/test-support';

import { aborted, hostFor, linesOf } from './setup';

let azurite;
let queues = 0;
beforeAll(async () => (azurite = await startAzurite()));
afterAll(() => azurite.close());

const fail = () => Promise.reject(new Error('payments are down'));
const aSecond = { backoff: constant({ delayMs: 1, jitter: 0 }) };
const base64 = (body) => Buffer.from(body).toString('base64');

async function start(options, { text = base64('{}'), hostJson } = {}) {
  const name = `jobs-${++queues}`;
  const queue = queueClient(azurite.connectionString, name);
  await queue.create();
  const { messageId } = await queue.sendMessage(text);
  const host = await hostFor(
    () => storageQueue('work', { connection: 'Storage', queueName: '%Jobs%', ...options }),
    {
      settings: { Storage: azurite.connectionString, Jobs: name.toUpperCase() },
      hostJson,
    },
  );
  const peek = async (other) => {
    const client = queueClient(azurite.connectionString, other);
    return (await client.exists())
      ? (await client.peekMessages({ numberOfMessages: 32 })).peekedMessageItems
      : [];
  };
  return {
    host,
    messageId,
    peek,
    visible: () => peek(name),
    poisoned: () => peek(`${name}-poison`),
    count: async () => (await queue.getProperties()).approximateMessagesCount,
  };
}

test("a success is deleted, and a body's keys cannot pass for the metadata", async () => {
  const handler = jest.fn();
  const text = base64('{"id":"forged","dequeueCount":4,"big":"ü"}');
  const { host, messageId, count } = await start({ handler }, { text });

  expect(await host.invoked('work')).toMatchObject([{ status: 'succeeded', logs: [] }]);
  const [body, context] = handler.mock.calls[0];
  expect(body.big).toBe('ü');
  expect(context).toMatchObject({ attempt: 1, message: { messageId } });
  expect(context.message.expiresAtUtc - context.message.enqueuedTimeUtc).toBe(7 * 86_400_000);
  expect(await count()).toBe(0);
});

test('a failure hides the message for its backoff, where the host would release it at once', async () => {
  const { host, visible, count } = await start({ handler: fail });

  const [invocation] = await host.invoked('work');
  expect(invocation.error.message).toMatch(/tried again in \d\d s\. Error: payments are down/);
  expect(linesOf(invocation)).toMatchObject([{ level: 'warning', action: 'reschedule' }]);
  expect([await count(), await visible(), host.invocations.length]).toEqual([1, [], 1]);
});

test("the host's last dequeue goes to the poison queue, once, with its text unchanged", async () => {
  const runs = [];
  const text = base64('{"id": 9007199254740993, "amount": 10.50}');
  const handler = (_body, { attempt, idempotencyKey }) => (
    runs.push([attempt, idempotencyKey]),
    Promise.reject()
  );
  const hostJson = { extensions: { queues: { maxDequeueCount: 3 } } };
  const { host, poisoned, count } = await start({ handler, retry: aSecond }, { text, hostJson });

  const last = (await host.invoked('work', 3)).at(-1);
  expect(runs).toEqual([1, 2, 3].map((attempt) => [attempt, runs[0][1]]));
  expect(linesOf(last)).toMatchObject([{ level: 'error', reason: 'RetriesExhausted' }]);
  const [dead, ...more] = await poisoned();
  expect([dead.messageText, dead.expiresOn.getUTCFullYear(), more, await count()]).toEqual([
    text,
    9999,
    [],
    0,
  ]);
});

test.each([
  ['base64', base64([0xff, 0x00, 0xfe]), Buffer.from([0xff, 0x00, 0xfe])],
  ['None', '<a b="c">ü & 💥</a>', Buffer.from('<a b="c">ü & 💥</a>')],
])(
  'a permanent failure is poisoned at once, in the encoding %s',
  async (messageEncoding, text, bytes) => {
    const handler = jest.fn(() => Promise.reject(new PermanentError('no')));
    const hostJson = { extensions: { queues: { messageEncoding } } };
    const { host, poisoned, count } = await start({ handler, body: 'bytes' }, { text, hostJson });

    await host.invoked('work');
    expect(handler.mock.calls.map(([body]) => body)).toEqual([bytes]);
    expect(await poisoned()).toMatchObject([{ messageText: text }]);
    expect(await count()).toBe(0);
  },
);

test('an open circuit waits the stretched backoff, since it spends an attempt', async () => {
  const breaker = circuitBreaker({ name: 'payments' });
  breaker.isolate();
  const { host } = await start({ handler: () => breaker.execute(fail) });

  const [line] = linesOf((await host.invoked('work'))[0]);
  expect(line).toMatchObject({ action: 'reschedule', failureKind: 'blocked' });
  expect(line.delayMs).toBeGreaterThanOrEqual(56_000);
});

test('the signal fires before functionTimeout', async () => {
  const handler = (_body, { signal }) => aborted(signal);
  const { host } = await start({ handler }, { hostJson: { functionTimeout: '00:00:04' } });

  const [invocation] = await host.invoked('work');
  expect(invocation.status).toBe('failed');
  expect(linesOf(invocation)).toMatchObject([{ action: 'reschedule', failureKind: 'interrupted' }]);
});

describe("once the host's renewal has made the receipt stale", () => {
  async function renewAndFail(_body, { invocation: { triggerMetadata } }) {
    const queue = queueClient(azurite.connectionString, `jobs-${queues}`);
    await queue.updateMessage(triggerMetadata.id, triggerMetadata.popReceipt, undefined, 60);
    throw new Error('down');
  }

  test('the backoff is spent within the invocation, which then fails', async () => {
    const retry = { backoff: constant({ delayMs: 1_500, jitter: 0 }) };
    const startedAt = Date.now();
    const { host, count } = await start({ handler: renewAndFail, retry });

    const [invocation] = await host.invoked('work');
    expect(Date.now() - startedAt).toBeGreaterThanOrEqual(1_500);
    expect(invocation.status).toBe('failed');
    expect(linesOf(invocation)).toMatchObject([
      { level: 'warning', action: 'reschedule', delayMs: 0 },
    ]);
    expect(await count()).toBe(1);
  });

  test("the wait ends before the function's time does", async () => {
    const hostJson = { functionTimeout: '00:00:03' };
    const { host } = await start({ handler: renewAndFail }, { hostJson });

    expect(await host.invoked('work')).toMatchObject([{ status: 'failed' }]);
  });
});

test('only a success writes outputs', async () => {
  const done = output.storageQueue({ connection: 'Storage', queueName: 'done' });
  function handler(body, { invocation }) {
    invocation.extraOutputs.set(done, body);
    if (body === 'bad') throw new PermanentError('no');
  }
  const { host, peek } = await start(
    { handler, body: 'text', extraOutputs: [done] },
    { text: base64('bad') },
  );
  await queueClient(azurite.connectionString, `jobs-${queues}`).sendMessage(base64('good'));

  await host.invoked('work', 2);
  expect(await peek('done')).toMatchObject([{ messageText: base64('good') }]);
});

test('more attempts than the host allows are refused', async () => {
  await expect(start({ handler: fail, retry: { maxAttempts: 6 } })).rejects.toThrow(
    /maxAttempts must be at most 5.*maxDequeueCount in host.json.*but is 6/,
  );
});
