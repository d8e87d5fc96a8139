import { output } from '@azure/functions';
import { QueueSASPermissions } from '@azure/storage-queue';
import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { queueClient } from '@holdfast/connections';
import { storageQueue } from '@holdfast/functions';
import { circuitBreaker } from '@holdfast/policies';
import { readContent } from '@holdfast/storage-queue';
import { startAzurite } from '@holdfast/test-support';

import { aborted, hostFor, linesOf } from './setup';

let azurite;
let queues = 0;
beforeAll(async () => (azurite = await startAzurite()));
afterAll(() => azurite.close());

const fail = () => Promise.reject(new Error('payments are down'));
const aSecond = { backoff: constant({ delayMs: 1, jitter: 0 }) };
const base64 = (body) => Buffer.from(body).toString('base64');

function blocked() {
  const breaker = circuitBreaker({ name: 'payments' });
  breaker.isolate();
  return breaker.execute(fail);
}

function withRights(queue, rights) {
  const permissions = QueueSASPermissions.parse(rights);
  const expiresOn = new Date(Date.now() + 3_600_000);
  const signature = new URL(queue.generateSasUrl({ permissions, expiresOn })).search.slice(1);
  const endpoint = queue.url.slice(0, queue.url.lastIndexOf('/'));
  return `QueueEndpoint=${endpoint};SharedAccessSignature=${signature}`;
}

async function start(options, { text = base64('{}'), hostJson, rights } = {}) {
  const name = `jobs-${++queues}`;
  const queue = queueClient(azurite.connectionString, name);
  await queue.create();
  const { messageId } = await queue.sendMessage(text);
  const connection = rights ? withRights(queue, rights) : azurite.connectionString;
  const host = await hostFor(
    () => storageQueue('work', { connection: 'Storage', queueName: '%Jobs%', ...options }),
    {
      settings: { Storage: connection, Jobs: name.toUpperCase() },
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
    poisoned: async () =>
      (await peek(`${name}-poison`)).map((item) => ({
        ...item,
        ...readContent(item.messageText, 'none'),
      })),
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
  expect([dead.text, dead.expiresOn.getUTCFullYear(), more, await count()]).toEqual([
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
    expect(await poisoned()).toMatchObject([{ text }]);
    expect(await count()).toBe(0);
  },
);

describe('parking', () => {
  const retry = { ...aSecond, maxParkMs: 1 };
  const withDequeues = (maxDequeueCount, messageEncoding = 'base64') => ({
    extensions: { queues: { maxDequeueCount, messageEncoding } },
  });
  const warningsOf = (invocations) =>
    invocations.flatMap(linesOf).filter((line) => JSON.stringify(line).includes('cannot be kept'));

  test.each([
    ['base64', base64([0xff, 0x00, 0x20, 0x09]), Buffer.from([0xff, 0x00, 0x20, 0x09])],
    ['None', '<a>ü & 💥</a> \t', Buffer.from('<a>ü & 💥</a> \t')],
  ])("outlasts the host's dequeues as the same message, in %s", async (encoding, text, bytes) => {
    const handler = jest.fn().mockImplementationOnce(blocked).mockImplementationOnce(blocked);
    const setup = { text, hostJson: withDequeues(1, encoding) };
    const { host, messageId, poisoned, count } = await start(
      { handler, retry, body: 'bytes' },
      setup,
    );

    const invocations = await host.invoked('work', 3);
    expect(invocations.map(({ status }) => status)).toEqual(Array(3).fill('succeeded'));
    const [[, first], , [body, last]] = handler.mock.calls;
    expect([body, last.attempt, last.idempotencyKey]).toEqual([bytes, 1, first.idempotencyKey]);
    expect(last.message).toMatchObject({
      messageId,
      enqueuedTimeUtc: first.message.enqueuedTimeUtc,
    });
    expect(Math.abs(last.message.expiresAtUtc - first.message.expiresAtUtc)).toBeLessThan(5_000);
    expect(last.invocation.triggerMetadata.queueTrigger).toBe(bytes.toString());
    expect([await poisoned(), await count()]).toEqual([[], 0]);
  });

  test('among other failures waits the usual backoff, not the stretched one', async () => {
    const { host } = await start({ handler: fail });
    await host.invoked('work');
    await queueClient(azurite.connectionString, `jobs-${queues}`).sendMessage(base64('{}'));

    const lines = (await host.invoked('work', 2)).flatMap(linesOf);
    expect(lines.find(({ action }) => action === 'park').delayMs).toBeLessThan(20_000);
  });

  test('writes no outputs', async () => {
    const parked = output.storageQueue({ connection: 'Storage', queueName: 'parked' });
    const handler = (_body, { invocation }) => (
      invocation.extraOutputs.set(parked, 'x'),
      blocked()
    );
    const { host, peek, visible, count } = await start({ handler, extraOutputs: [parked] });

    await host.invoked('work');
    expect([await peek('parked'), await visible(), await count()]).toEqual([[], [], 1]);
  });

  test('an original that could not be deleted and comes back is not copied twice', async () => {
    // A stale receipt keeps the host from deleting it.
    async function keepOriginal(_body, { invocation: { triggerMetadata } }) {
      const queue = queueClient(azurite.connectionString, `jobs-${queues}`);
      await queue.updateMessage(triggerMetadata.id, triggerMetadata.popReceipt, undefined, 1);
      return blocked();
    }
    const handler = jest.fn(blocked).mockImplementationOnce(keepOriginal);
    const { host, count } = await start({ handler });

    await host.invoked('work', 2);
    expect(await count()).toBe(1);
  });

  test('without the right to add messages, each wait spends an attempt, which is said once', async () => {
    const handler = jest.fn().mockImplementationOnce(blocked).mockImplementationOnce(blocked);
    const { host, count } = await start({ handler, retry }, { rights: 'rup' });

    const warnings = warningsOf(await host.invoked('work', 3));
    expect(handler.mock.calls.map(([, { attempt }]) => attempt)).toEqual([1, 2, 3]);
    expect(JSON.stringify(warnings)).toContain('needs the right to add');
    expect([warnings.length, await count()]).toEqual([1, 0]);
  });

  test('a message with no room for a trailer waits the stretched backoff', async () => {
    const text = base64(Buffer.alloc(48 * 1024, 'x'));
    const { host } = await start({ handler: blocked, body: 'text' }, { text });

    const [invocation] = await host.invoked('work');
    expect(linesOf(invocation).at(-1).delayMs).toBeGreaterThanOrEqual(56_000);
  });

  test('a function with {queueTrigger} in a binding never sees a trailer', async () => {
    const named = output.storageQueue({ connection: 'Storage', queueName: 'to-{queueTrigger}' });
    const text = base64('1');
    const { host, poisoned } = await start(
      { handler: blocked, retry, extraOutputs: [named] },
      { text, hostJson: withDequeues(2) },
    );

    const invocations = await host.invoked('work', 2);
    expect(warningsOf(invocations)).toHaveLength(1);
    expect(linesOf(invocations[1]).at(-1)).toMatchObject({ reason: 'CopyRefused' });
    expect(await poisoned()).toMatchObject([{ messageText: text }]);
  });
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

test('attempts can outnumber the dequeues that the host allows', async () => {
  const handler = jest.fn(fail);
  const hostJson = { extensions: { queues: { maxDequeueCount: 2 } } };
  const retry = { ...aSecond, maxAttempts: 3 };
  const { host, messageId, poisoned } = await start({ handler, retry }, { hostJson });

  await host.invoked('work', 3);
  expect(handler.mock.calls.map(([, { attempt }]) => attempt)).toEqual([1, 2, 3]);
  expect(await poisoned()).toMatchObject([{ text: base64('{}'), trailer: { messageId } }]);
});
