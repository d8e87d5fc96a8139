import { input, output } from '@azure/functions';
import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { serviceBusQueue } from '@holdfast/functions';
import { circuitBreaker } from '@holdfast/policies';
import { decodeMessage } from '@holdfast/service-bus';
import { eventually, memoryLogger } from '@holdfast/test-support';
import rhea from 'rhea';

import { aborted, EMPTY, linesOf, never, orders, soon, startBus } from './setup';

const fail = () => Promise.reject(new Error('payments are down'));

test('a success is completed by the host, with no call or connection of ours', async () => {
  const bus = await startBus();
  const handler = jest.fn(() => ({ charged: true }));
  const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }));
  await bus.send({ messageId: '1e3', body: { id: 7, messageId: 'forged', deliveryCount: 9 } });

  const [invocation] = await host.invoked('process');
  expect(invocation).toMatchObject({
    status: 'succeeded',
    returnValue: { charged: true },
    logs: [],
  });
  const [body, context] = handler.mock.calls[0];
  expect(body.id).toBe(7);
  expect(context).toMatchObject({ attempt: 1, message: { messageId: '1e3' } });
  expect(context.invocation.functionName).toBe('process');
  expect(bus.broker.counts('orders')).toMatchObject(EMPTY);
  expect(bus.broker.stats()).toMatchObject({ connectionsOpened: 2, sendTransfers: 1 });
});

test('a failure is scheduled with backoff before the original is completed', async () => {
  const bus = await startBus();
  const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler: fail }));
  await bus.send({ messageId: 'o-1', body: {} });

  const [invocation] = await host.invoked('process');
  expect(invocation.status).toBe('succeeded');
  expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
  const [line] = linesOf(invocation);
  expect(line).toMatchObject({ level: 'warning', action: 'reschedule', messageId: 'o-1' });
  expect(line.delayMs).toBeGreaterThanOrEqual(8_000);
});

test('copies keep the bytes, the fields, and the case and type of every property', async () => {
  const bus = await startBus();
  const seen = [];
  await bus.host(() =>
    serviceBusQueue('process', {
      ...orders,
      body: 'bytes',
      retry: soon,
      handler(body, { attempt, idempotencyKey, message, invocation }) {
        seen.push({
          body,
          attempt,
          idempotencyKey,
          message,
          id: invocation.triggerMetadata.messageId,
        });
        if (attempt < 3) throw new Error('not yet');
      },
    }),
  );
  const body = Buffer.from([0xff, 0x00, 0xc3, 0x28]);
  const applicationProperties = { TenantId: 'A', tenantId: 'b', At: new Date(1e12) };
  await bus.send({
    messageId: 'o-1',
    correlationId: '12345678901234567890',
    subject: 'true',
    body,
    applicationProperties,
  });

  await eventually(() => expect(seen.map(({ attempt }) => attempt)).toEqual([1, 2, 3]));
  const [first, , last] = seen;
  expect(last.body).toEqual(body);
  expect(last.message).toEqual(first.message);
  expect(last.message).toMatchObject({ correlationId: '12345678901234567890', subject: 'true' });
  expect(Object.keys(last.message.applicationProperties)).toEqual(['TenantId', 'tenantId', 'At']);
  expect(last.idempotencyKey).toBe(first.idempotencyKey);
  expect(new Set(seen.map(({ id }) => id)).size).toBe(3);
});

test('a property sent as a long, an int or a whole double is still one on the copy', async () => {
  const bus = await startBus();
  const { app } = await import('@azure/functions');
  const envelopes = [];
  const host = await bus.host(() => {
    app.hook.preInvocation(({ inputs }) => void envelopes.push(inputs[0][0]));
    serviceBusQueue('process', { ...orders, retry: { ...soon, maxAttempts: 2 }, handler: fail });
  });
  const { wrap_long, wrap_int, wrap_double } = rhea.types;
  const applicationProperties = { long: wrap_long(5), int: wrap_int(5), double: wrap_double(5) };
  await bus.send({ bodyType: 'data', body: Buffer.from('1'), applicationProperties });

  await host.invoked('process', 2);
  const { properties } = decodeMessage(envelopes[1].subarray(16));
  expect(properties.holdfastAttempt).toBeDefined();
  expect(['long', 'int', 'double'].map((name) => properties[name].bytes.toString('hex'))).toEqual([
    '5505',
    '5405',
    '824014000000000000',
  ]);
});

test.each([
  [
    'PermanentError',
    () => Promise.reject(new PermanentError('no such card')),
    '{}',
    /no such card/,
    1,
  ],
  ['RetriesExhausted', fail, '{}', /payments are down/, 2],
  ['RetriesExhausted', () => Promise.reject(), '{}', /undefined/, 2],
  ['UnreadableBody', () => {}, 'not json', /body: 'text'/, 1],
  [
    'PermanentError',
    () => Promise.reject(new PermanentError('💥'.repeat(2_500))),
    '{}',
    /💥…$/u,
    1,
  ],
])(
  'dead-letters as %s, and logs an error (%#)',
  async (reason, handler, body, description, attempts) => {
    const bus = await startBus();
    const retry = { ...soon, maxAttempts: 2 };
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, retry, handler }));
    await bus.send({ body: Buffer.from(body) });

    const last = (await host.invoked('process', attempts)).at(-1);
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, deadLettered: 1 });
    const [dead] = await bus.deadLetters();
    expect(dead.deadLetterReason).toBe(reason);
    expect(dead.deadLetterErrorDescription).toMatch(description);
    expect(dead.applicationProperties.holdfastFailedAttempts).toBe(attempts);
    expect(linesOf(last)).toMatchObject([{ level: 'error', action: 'dead-letter', reason }]);
  },
);

test('an open circuit parks without spending an attempt, and its opening is logged', async () => {
  const bus = await startBus();
  const breaker = circuitBreaker({ name: 'payments', failureThreshold: 1 });
  const attempts = [];
  const host = await bus.host(() =>
    serviceBusQueue('process', {
      ...orders,
      retry: { ...soon, maxAttempts: 2, minParkMs: 20, maxParkMs: 20 },
      handler: (_body, { attempt }) => (attempts.push(attempt), breaker.execute(fail)),
    }),
  );
  await bus.send({ body: {} });

  const [first] = await host.invoked('process', 5);
  expect(Math.max(...attempts)).toBeLessThanOrEqual(2);
  expect(bus.broker.counts('orders').deadLettered).toBe(0);
  expect(linesOf(first)).toContainEqual(
    expect.objectContaining({ level: 'warning', state: 'open' }),
  );
});

describe('when the outcome cannot be carried out', () => {
  test('a refused copy is sent again, and the original is completed only then', async () => {
    const bus = await startBus();
    await bus.send({ body: {} });
    bus.broker.refuse({ operation: 'send', error: 'QuotaExceeded', times: 2 });
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler: fail }));

    expect(await host.invoked('process')).toMatchObject([{ status: 'succeeded' }]);
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
  });

  test('without the Send right the invocation fails in time, and the message stays', async () => {
    const bus = await startBus();
    await bus.send({ messageId: 'o-1', body: {} });
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler: fail }), {
      settings: { Bus: bus.broker.connectionStringWith({ rights: ['Listen'] }) },
      hostJson: { functionTimeout: '00:00:04' },
    });

    const [invocation] = await host.invoked('process');
    await host.stop();
    expect(invocation.status).toBe('failed');
    expect(invocation.error.message).toMatch(/"o-1" goes back to the broker.*payments are down/);
    expect(linesOf(invocation)[0].msg).toMatch(/needs the Send right/);
    expect(await bus.peek('orders')).toMatchObject([{ messageId: 'o-1' }]);
  });

  test('a termination ends the wait to send it again, and nothing is logged afterwards', async () => {
    const bus = await startBus();
    await bus.send({ body: {} });
    bus.broker.refuse({ operation: 'send', error: 'QuotaExceeded' });
    const logs = [];
    const handler = (_body, { log }) => logs.push(log) && fail();
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }));
    // By then the waits between sends are longer than a termination allows.
    await new Promise((resolve) => setTimeout(resolve, 4_800));
    await host.stop();
    expect(host.invocations).toMatchObject([{ status: 'failed' }]);

    const printed = jest.spyOn(console, 'error');
    logs[0].error('too late');
    expect(printed).not.toHaveBeenCalled();
  });

  test('sendConnection supplies that right', async () => {
    const bus = await startBus();
    const options = { ...orders, sendConnection: 'Sender', handler: fail };
    const host = await bus.host(() => serviceBusQueue('process', options), {
      settings: {
        Bus: bus.broker.connectionStringWith({ rights: ['Listen'] }),
        Sender: bus.broker.connectionStringWith({ rights: ['Send'] }),
      },
    });
    await bus.send({ body: {} });
    await host.invoked('process');
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
  });

  test('a failed dead-lettering fails the invocation, so the message is not completed', async () => {
    const bus = await startBus();
    bus.broker.refuse({ operation: 'settle', error: 'MessagingEntityDisabled', times: 1 });
    const handler = () => Promise.reject(new PermanentError('no'));
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }));
    await bus.send({ body: {} });

    const [first] = await host.invoked('process');
    expect(first.status).toBe('failed');
    expect(linesOf(first).map(({ msg }) => msg)).not.toContain('Message dead-lettered');
    await bus.holds({ ...EMPTY, deadLettered: 1 });
    expect(bus.broker.stats().completed).toBe(0);
  });

  test('a message too large to copy is dead-lettered', async () => {
    const bus = await startBus({ queues: { orders: { maxMessageBytes: 2_000 } } });
    await bus.host(() => serviceBusQueue('process', { ...orders, body: 'text', handler: fail }));
    await bus.send({ messageId: 'big', body: Buffer.alloc(1_900, 'x') });
    await bus.holds({ ...EMPTY, deadLettered: 1 });
    expect(await bus.deadLetters()).toMatchObject([{ deadLetterReason: 'CopyTooLarge' }]);
  });
});

test.each([
  [1, [1]],
  [2, [2]],
])('a message that came back unsettled %i times runs as attempt %j', async (returns, expected) => {
  const bus = await startBus();
  await bus.send({ body: {} });
  const receiver = bus.client.createReceiver('orders');
  for (let count = 0; count < returns; count++)
    await receiver.abandonMessage((await receiver.receiveMessages(1))[0]);
  await receiver.close();

  const attempts = [];
  const handler = (_body, { attempt }) => void attempts.push(attempt);
  await bus.host(() => serviceBusQueue('process', { ...orders, retry: soon, handler }));
  await eventually(() => expect(attempts).toEqual(expected));
});

describe('time', () => {
  test.each([
    ['heeds its signal', (_body, { signal }) => aborted(signal)],
    ['ignores its signal', never],
  ])('a handler that %s is rescheduled before functionTimeout', async (_name, handler) => {
    const bus = await startBus();
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }), {
      hostJson: { functionTimeout: '00:00:06' },
    });
    await bus.send({ body: {} });

    const [invocation] = await host.invoked('process');
    expect(invocation.status).toBe('succeeded');
    expect(linesOf(invocation)).toMatchObject([
      { action: 'reschedule', failureKind: 'interrupted' },
    ]);
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
  });

  test('the signal also fires before the host stops renewing the lock', async () => {
    const bus = await startBus({ queues: { orders: { lockDurationMs: 2_000 } } });
    const handler = (_body, { signal }) => aborted(signal);
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }), {
      hostJson: { extensions: { serviceBus: { maxAutoLockRenewalDuration: '00:00:04' } } },
    });
    await bus.send({ body: {} });

    await host.invoked('process');
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
    expect(bus.broker.stats()).toMatchObject({ deliveries: 1, completed: 1 });
    expect(bus.broker.stats().renewals).toBeGreaterThan(0);
  });

  test('termination aborts handlers, gives their messages back and closes our client', async () => {
    const bus = await startBus();
    let signal;
    const handler = (body, context) => (body.hang ? aborted((signal = context.signal)) : fail());
    const host = await bus.host(() => serviceBusQueue('process', { ...orders, handler }));
    await bus.send([{ body: { hang: true } }, { body: {} }]);
    await host.invoked('process');
    await eventually(() => expect(signal).toBeDefined());
    expect(bus.broker.stats().connectionsOpen).toBe(3);

    await host.stop();
    expect(signal.aborted).toBe(true);
    expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, active: 1, scheduled: 1 });
    await eventually(() => expect(bus.broker.stats().connectionsOpen).toBe(1));
  });
});

describe('other bindings', () => {
  const receipts = output.serviceBusQueue({ connection: 'Bus', queueName: 'receipts' });
  const audit = output.serviceBusQueue({ connection: 'Bus', queueName: 'audit' });
  const queues = { orders: {}, receipts: {}, audit: {} };

  test('inputs, outputs and the result work, and only a success writes', async () => {
    const bus = await startBus({ queues });
    const prices = input.storageBlob({ connection: 'Storage', path: 'shop/prices.json' });
    const host = await bus.host(
      () =>
        serviceBusQueue('process', {
          ...orders,
          retry: soon,
          extraInputs: [prices],
          extraOutputs: [audit],
          return: receipts,
          handler(_body, { attempt, invocation }) {
            invocation.extraOutputs.set(audit, { attempt });
            if (attempt === 1) throw new Error('not yet');
            return invocation.extraInputs.get(prices);
          },
        }),
      { inputs: { [prices.name]: { tea: 3 } } },
    );
    await bus.send({ body: {} });

    await host.invoked('process', 2);
    const bodies = async (queue) => (await bus.peek(queue)).map(({ body }) => String(body));
    expect(await bodies('audit')).toEqual(['{"attempt":2}']);
    expect(await bodies('receipts')).toEqual(['{"tea":3}']);
  });

  test('an output set by a failed quick retry is not written with the success', async () => {
    const bus = await startBus({ queues });
    let runs = 0;
    const host = await bus.host(() =>
      serviceBusQueue('process', {
        ...orders,
        retry: { quickRetries: 1, quickRetryDelayMs: 1 },
        extraOutputs: [audit],
        handler(_body, { invocation }) {
          if (++runs > 1) return;
          invocation.extraOutputs.set(audit, 'half done');
          throw new Error('not yet');
        },
      }),
    );
    await bus.send({ body: {} });
    const [invocation] = await host.invoked('process');
    expect([runs, invocation.status, invocation.outputs]).toEqual([2, 'succeeded', {}]);
  });

  test('an output that a layer sets before the handler is written, unless that run fails', async () => {
    const bus = await startBus({ queues });
    let runs = 0;
    const layer = (_body, { invocation: { extraOutputs } }, next) => {
      extraOutputs.set(audit, { run: ++runs, earlier: extraOutputs.get(audit) });
      return next();
    };
    const host = await bus.host(() =>
      serviceBusQueue('process', {
        ...orders,
        retry: { quickRetries: 1, quickRetryDelayMs: 1 },
        extraOutputs: [audit],
        use: [layer],
        handler: () => runs === 1 && Promise.reject(new Error('not yet')),
      }),
    );
    await bus.send({ body: {} });
    await host.invoked('process');
    expect((await bus.peek('audit')).map(({ body }) => String(body))).toEqual(['{"run":2}']);
  });

  test('a result that goes nowhere cannot fail the invocation', async () => {
    const bus = await startBus();
    const host = await bus.host(() =>
      serviceBusQueue('process', { ...orders, handler: () => [1n] }),
    );
    await bus.send({ body: {} });
    expect(await host.invoked('process')).toMatchObject([{ status: 'succeeded' }]);
  });
});

describe('logs', () => {
  test("the handler's lines reach the invocation at their level, bound and without secrets", async () => {
    const bus = await startBus();
    const error = Object.assign(new Error('refused'), {
      config: { headers: { Authorization: 's3cret' } },
    });
    const host = await bus.host(() =>
      serviceBusQueue('process', {
        ...orders,
        handler(_body, { log }) {
          log.debug('checking %s', 'stock');
          log.info({ total: 5n }, 'charging');
          log.child({ step: 2 }).warn({ request: error.config });
          log.error(error, 'failed');
        },
      }),
    );
    await bus.send({ messageId: 'o-1', correlationId: 'c-1', body: {} });

    const [invocation] = await host.invoked('process');
    expect(linesOf(invocation)).toMatchObject([
      { level: 'debug', msg: 'checking stock', messageId: 'o-1', correlationId: 'c-1' },
      { level: 'information', msg: 'charging', total: '5' },
      { level: 'warning', step: 2, messageId: 'o-1' },
      { level: 'error', msg: 'failed', err: { message: 'refused' } },
    ]);
    expect(JSON.stringify(invocation.logs)).not.toContain('s3cret');
  });

  test("the logger option takes the place of the invocation's log", async () => {
    const bus = await startBus();
    const { logger, lines } = memoryLogger();
    const retry = { backoff: constant({ delayMs: 60_000 }) };
    const host = await bus.host(() =>
      serviceBusQueue('process', { ...orders, logger, retry, handler: fail }),
    );
    await bus.send({ body: {} });
    expect(await host.invoked('process')).toMatchObject([{ logs: [] }]);
    expect(lines).toMatchObject([{ level: 'warn', action: 'reschedule' }]);
  });
});

test('%SETTING% names resolve as in the host, for the copy too', async () => {
  const bus = await startBus();
  const options = { connection: '%which%', queueName: '%Queues:Orders%', handler: fail };
  const host = await bus.host(() => serviceBusQueue('process', options), {
    settings: {
      WHICH: 'Shop',
      AzureWebJobsShop: bus.broker.connectionString,
      QUEUES__ORDERS: 'orders',
    },
  });
  await bus.send({ body: {} });
  await host.invoked('process');
  expect(bus.broker.counts('orders')).toMatchObject({ ...EMPTY, scheduled: 1 });
});
