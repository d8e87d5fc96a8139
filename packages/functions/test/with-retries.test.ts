import { InvocationContext, trigger } from '@azure/functions';
import { PermanentError } from '@holdfast/classification';
import {
  MaxRetriesReachedError,
  MessageExpiredError,
  serviceBusQueueWithRetries,
} from '@holdfast/functions';
import { fc } from '@holdfast/test-support';

import { retryOf } from '../src/compat/configuration';
import { jsonOrText, unwrapped } from '../src/compat/wrapper';
import { EMPTY, linesOf, orders, startBus } from './setup';

const quickly = { maxRetries: 2, delaySeconds: 0.01 };
const fail = () => Promise.reject(new Error('down'));

async function start(options, queue = {}) {
  const bus = await startBus({ queues: { orders: queue } });
  const calls = [];
  const handler = (message, context) => {
    calls.push({
      message: structuredClone(message),
      count: context.publishCount,
      original: context.originalBindingData,
    });
    return options.handler?.(message, context);
  };
  const host = await bus.host(() =>
    serviceBusQueueWithRetries('process', {
      ...orders,
      retryConfiguration: quickly,
      ...options,
      handler,
    }),
  );
  return { bus, host, calls };
}

test('runs maxRetries + 1 times on the unchanged body, then dead-letters with the cause', async () => {
  const badRequest = Object.assign(new Error('bad request'), { status: 400 });
  const { bus, host, calls } = await start({
    handler: (order) => ((order.id = 0), Promise.reject(badRequest)),
  });
  await bus.send({ messageId: 'o-1', correlationId: 'c-1', body: { id: 7 } });

  const last = (await host.invoked('process', 3)).at(-1);
  const { original } = calls[0];
  expect(calls).toEqual([1, 2, 3].map((count) => ({ message: { id: 7 }, count, original })));
  expect(original).toEqual({
    messageId: 'o-1',
    enqueuedTimeUtc: expect.stringMatching(/^20\d\d-.*\d$/),
    expiresAtUtc: expect.stringMatching(/^9999-/),
  });
  expect(last.error).toBeInstanceOf(MaxRetriesReachedError);
  expect(bus.broker.stats()).toMatchObject({ deadLettered: 1, abandoned: 0 });
  const [dead] = await bus.deadLetters();
  expect(String(dead.body)).toBe('{"id":7}');
  expect(dead).toMatchObject({
    correlationId: 'c-1',
    deadLetterErrorDescription: 'Error: bad request',
  });
});

test('a PermanentError is not retried', async () => {
  const { bus, calls } = await start({ handler: () => Promise.reject(new PermanentError('no')) });
  await bus.send({ body: {} });
  await bus.holds({ ...EMPTY, deadLettered: 1 });
  expect(calls).toHaveLength(1);
});

test('the handler gets text that is not JSON, a working context, and gives the result', async () => {
  function handler(message, context) {
    context.warn('seen', context instanceof InvocationContext, context.functionName);
    return `${message}!`;
  }
  const { bus, host } = await start({ handler });
  await bus.send({ body: Buffer.from('hello') });
  expect(await host.invoked('process')).toMatchObject([
    { returnValue: 'hello!', logs: [{ level: 'warning', message: 'seen true process' }] },
  ]);
});

test('a wrapped copy in flight is unwrapped, goes on counting, and is not wrapped again', async () => {
  const { bus, host, calls } = await start({ handler: fail });
  const original = {
    messageId: 'o-1',
    enqueuedTimeUtc: '2026-01-02T03:04:05.678',
    expiresAtUtc: '9999-12-31T23:59:59.999',
  };
  await bus.send({ body: { message: { id: 7 }, originalBindingData: original, publishCount: 2 } });

  await host.invoked('process', 2);
  expect(calls).toEqual([2, 3].map((count) => ({ message: { id: 7 }, count, original })));
  expect((await bus.deadLetters()).map(({ body }) => String(body))).toEqual(['{"id":7}']);
});

test('a body that merely has a publishCount is left alone', async () => {
  const { bus, host, calls } = await start({});
  const body = { message: 'hi', publishCount: 5 };
  await bus.send({ body });
  await host.invoked('process');
  expect(calls).toMatchObject([{ message: body, count: 1 }]);
});

test.each([
  [undefined, { deadLettered: 1 }],
  [false, { scheduled: 1 }],
])(
  'with preserveExpiresAt %s, a retry past the expiry gives %j',
  async (preserveExpiresAt, counts) => {
    const retryConfiguration = { maxRetries: 5, delaySeconds: 600, preserveExpiresAt };
    const { bus, host } = await start({ handler: fail, retryConfiguration });
    await bus.send({ body: {}, timeToLive: 60_000 });

    const [{ error }] = await host.invoked('process');
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, ...counts });
    expect(error instanceof MessageExpiredError).toBe(preserveExpiresAt !== false);
  },
);

test('copies go through sendConnectionString, EntityPath and all, with no age limit', async () => {
  const bus = await startBus();
  const sendConnectionString = `${bus.broker.connectionStringWith({ rights: ['Send'] })};EntityPath=orders`;
  const retryConfiguration = {
    maxRetries: 1,
    delaySeconds: 3 * 86_400,
    jitter: 0,
    sendConnectionString,
  };
  const binding = trigger.serviceBusQueue({ connection: 'Bus', queueName: '%Queue%' });
  const host = await bus.host(
    () =>
      serviceBusQueueWithRetries('process', {
        trigger: binding,
        retryConfiguration,
        handler: fail,
      }),
    {
      settings: { Bus: bus.broker.connectionStringWith({ rights: ['Listen'] }), Queue: 'orders' },
    },
  );
  await bus.send({ body: {} });

  expect(linesOf((await host.invoked('process'))[0])).toMatchObject([{ delayMs: 3 * 86_400_000 }]);
  expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
});

test('in a batch each message has its own count, and one that gives up fails no other', async () => {
  const seen = [];
  async function handler(message, context) {
    await Promise.resolve();
    seen.push([message, context.publishCount]);
    if (message === 'old') throw new Error('down');
  }
  const { bus } = await start({ handler, cardinality: 'many' });
  await bus.send([
    { body: { message: 'old', originalBindingData: {}, publishCount: 3 } },
    { body: 'new' },
  ]);

  await bus.holds({ ...EMPTY, deadLettered: 1 });
  expect(seen).toEqual([
    ['old', 3],
    ['new', 1],
  ]);
});

test('sessions keep their order', async () => {
  const handler = (message, { publishCount }) =>
    message === 1 && publishCount < 3 ? fail() : undefined;
  const { bus, host, calls } = await start(
    { handler, isSessionsEnabled: true },
    { requiresSession: true },
  );
  await bus.send([1, 2].map((body) => ({ body, sessionId: 'A' })));
  await host.invoked('process', 2);
  expect(calls.map(({ message }) => message)).toEqual([1, 1, 1, 2]);
});

test('without retryConfiguration it is a plain trigger', async () => {
  const { bus, calls } = await start(
    { handler: fail, retryConfiguration: undefined },
    { maxDeliveryCount: 2 },
  );
  await bus.send({ body: { id: 7 } });
  await bus.holds({ ...EMPTY, deadLettered: 1 });
  expect(calls).toEqual(Array(2).fill({ message: { id: 7 } }));
  expect(await bus.deadLetters()).toMatchObject([{ deadLetterReason: 'MaxDeliveryCountExceeded' }]);
});

test.each([
  [{}, [10, 10, 10, 10]],
  [{ retryStrategy: 'linear' }, [10, 11, 12, 13]],
  [{ retryStrategy: 'linear', linearIncreaseSeconds: 20, maxDelaySeconds: 45 }, [10, 30, 45, 45]],
  [{ retryStrategy: 'exponential' }, [10, 20, 40, 80]],
  [{ retryStrategy: 'exponential', exponentialFactor: 3, maxDelaySeconds: 100 }, [10, 30, 90, 100]],
  [{ retryStrategy: 'exponential', maxDelaySeconds: 5 }, [5, 5, 5, 5]],
])('%j waits %j seconds', (configuration, seconds) => {
  const { backoff } = retryOf('test', {
    maxRetries: 4,
    delaySeconds: 10,
    jitter: 0,
    ...configuration,
  });
  expect([1, 2, 3, 4].map((retry) => backoff.delayMs(retry) / 1_000)).toEqual(seconds);
});

test('the default jitter is a tenth', () => {
  const { backoff } = retryOf('test', { maxRetries: 1, delaySeconds: 10 });
  expect(backoff.delayMs(1, undefined, 0)).toBe(9_000);
});

describe('unwrapping', () => {
  const received = (body) => ({
    messageId: 'm',
    body: Buffer.from(JSON.stringify(body)),
    fields: {},
    properties: {},
    enqueuedAt: Date.now(),
  });
  const seeded = { seed: 6 };

  test('gives back any value, whatever the binding data holds', () => {
    const data = fc.dictionary(
      fc.constantFrom('messageId', 'enqueuedTimeUtc', 'expiresAtUtc'),
      fc.jsonValue(),
    );
    fc.assert(
      fc.property(
        fc.jsonValue(),
        data,
        fc.integer({ min: 1 }),
        (message, originalBindingData, publishCount) => {
          const { body, properties } = unwrapped(
            received({ message, originalBindingData, publishCount }),
            'orders',
          );
          expect(JSON.stringify(jsonOrText(String(body)))).toBe(JSON.stringify(message));
          expect(properties.holdfastAttempt).toBe(publishCount);
        },
      ),
      seeded,
    );
  });

  test('touches no body that has a key of its own', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (extra) => {
        const message = received({ message: 1, originalBindingData: {}, publishCount: 2, extra });
        expect(unwrapped(message, 'orders')).toBe(message);
      }),
      seeded,
    );
  });

  test('a replayed wrapper starts afresh', () => {
    const replayed = received({ message: 1, originalBindingData: {}, publishCount: 9 });
    replayed.properties = { holdfastSource: 'orders', holdfastAttempt: 1 };
    expect(unwrapped(replayed, 'orders')).toMatchObject({
      body: Buffer.from('1'),
      properties: replayed.properties,
    });
  });
});
