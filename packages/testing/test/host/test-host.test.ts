import { app, input, output, trigger } from '@azure/functions';
import { ServiceBusClient } from '@azure/service-bus';
import { queueClient } from '@holdfast/connections';
import { eventually, startAzurite } from '@holdfast/test-support';
import { startLocalBroker, startTestHost } from '@holdfast/testing';

import { envelopeOf } from '../../src/host/service-bus/envelope';
import { receive, RECEIVER_OPTIONS, sdkRhea } from '../../src/host/service-bus/sdk';

// Plain functions throughout: these tests are about the host, not about holdfast's triggers.

const orders = { connection: 'Bus', queueName: 'orders' };
const never = () => new Promise(() => {});

let broker;
let client;
let host;

beforeEach(async () => {
  broker = await startLocalBroker({ queues: { orders: { maxDeliveryCount: 2 } } });
  client = new ServiceBusClient(broker.connectionString);
});

afterEach(async () => {
  await host?.stop();
  await client.close();
  await broker.close();
});

const send = (messages) => client.createSender('orders').sendMessages(messages);
const start = async (load, { settings, ...options } = {}) =>
  (host = await startTestHost({
    load,
    settings: { Bus: broker.connectionString, ...settings },
    ...options,
  }));

async function received(messages, options = {}) {
  const handler = jest.fn();
  await send(messages);
  await start(() => app.serviceBusQueue('f', { ...orders, handler, ...options }));
  const [invocation] = await host.invoked('f');
  const [body, context] = handler.mock.calls[0] ?? [];
  return { body, metadata: context?.triggerMetadata, invocation };
}

describe('a classic Service Bus trigger does the damage that the real one does', () => {
  test('to numbers, ids, times and property names', async () => {
    const { body, metadata } = await received({
      messageId: '1e3',
      subject: 'true',
      body: Buffer.from('{"id":12345678901234567890}'),
      applicationProperties: { TenantId: 'a', Tries: 2 },
    });
    expect(String(body.id)).toBe('12345678901234567000');
    expect(metadata).toMatchObject({
      messageId: 1000,
      subject: true,
      deliveryCount: 1,
      sequenceNumber: 1,
    });
    expect(metadata.applicationProperties).toEqual({ tenantId: 'a', tries: 2 });
    expect(metadata.enqueuedTimeUtc).not.toMatch(/Z$|\+/);
    expect(metadata).not.toHaveProperty('correlationId');
  });

  test("by letting a body's keys replace the metadata", async () => {
    const { metadata } = await received({
      messageId: 'real',
      body: { MESSAGEID: 'forged', deliveryCount: 9 },
    });
    expect(metadata).toMatchObject({ messageId: 'forged', deliveryCount: 9 });
  });

  test.each([
    [undefined, '\uFFFDa'],
    ['binary', Buffer.from([0xff, 0x61])],
  ])('to bytes, with dataType %s', async (dataType, expected) => {
    expect((await received({ body: Buffer.from([0xff, 0x61]) }, { dataType })).body).toEqual(
      expected,
    );
  });

  test('by failing on a sequence body before the handler runs', async () => {
    const { metadata, invocation } = await received({ bodyType: 'sequence', body: [1, 2] });
    expect([metadata, invocation.status]).toEqual([undefined, 'failed']);
  });

  test("by dropping empty items from a batch's lists", async () => {
    const messages = [{ body: Buffer.alloc(0) }, { body: 2, correlationId: 'second' }];
    const { body, metadata } = await received(messages, { cardinality: 'many' });
    expect([body, metadata.correlationIdArray]).toEqual([[2], ['second']]);
    expect(metadata.sequenceNumberArray[1]).toMatchObject({ low: 2, high: 0 });
  });

  test('by dropping the SDK binding when another binding holds an expression', async () => {
    const extraInputs = [input.storageBlob({ connection: 'Storage', path: 'orders/{id}' })];
    expect((await received({ body: { id: 7 } }, { sdkBinding: true, extraInputs })).body).toEqual({
      id: 7,
    });
  });
});

test('an envelope counts deliveries from one, and keeps the rest of the message', async () => {
  await send({ body: Buffer.from('kept'), timeToLive: 60_000 });
  const [message] = await receive(client.createReceiver('orders', RECEIVER_OPTIONS), 1, {});
  expect(sdkRhea().message.decode(envelopeOf(message).content.subarray(16))).toMatchObject({
    delivery_count: 1,
    ttl: 60_000,
    body: { content: Buffer.from('kept') },
  });
});

describe('settling', () => {
  test.each([
    ['a return completes', () => {}, { completed: 1, abandoned: 0 }],
    ['a rejection with no value completes', () => Promise.reject(), { completed: 1, abandoned: 0 }],
    ['a throw abandons', () => Promise.reject(new Error('no')), { completed: 0, abandoned: 2 }],
    ['a result that cannot be serialised abandons', () => [1n], { completed: 0, abandoned: 2 }],
  ])('%s', async (_name, handler, stats) => {
    await start(() => app.serviceBusQueue('f', { ...orders, handler }));
    await send({ body: {} });
    await host.invoked('f', stats.completed + stats.abandoned);
    expect(broker.stats()).toMatchObject(stats);
  });

  test('without auto-complete a return settles nothing', async () => {
    await received({ body: {} }, { autoCompleteMessages: false });
    expect(broker.counts('orders').locked).toBe(1);
  });

  test('a settlement that the broker refuses is not tried again', async () => {
    broker.refuse({ operation: 'settle', error: 'InternalError', times: 1 });
    await received({ body: {} });
    expect(broker.counts('orders').locked).toBe(1);
    expect(host.logs.at(-1).message).toContain('told to refuse');
  });

  test('an output that cannot be written abandons', async () => {
    const missing = output.serviceBusQueue({ connection: 'Bus', queueName: 'missing' });
    const { invocation } = await received({ body: {} }, { return: missing, handler: () => 'out' });
    expect([invocation.status, broker.stats().completed]).toEqual(['failed', 0]);
  });

  test('neighbours that finish together each get their own outcome', async () => {
    await send(Array.from({ length: 64 }, (_, body) => ({ body })));
    async function handler(number) {
      await new Promise((resolve) => setTimeout(resolve, 20 - (Date.now() % 20)));
      if (number % 2 === 1) throw new Error('odd');
    }
    await start(() => app.serviceBusQueue('f', { ...orders, handler }));

    await host.invoked('f', 96);
    const dead = await client
      .createReceiver('orders/$DeadLetterQueue', RECEIVER_OPTIONS)
      .peekMessages(100);
    expect(dead.map(({ body }) => Number(body) % 2)).toEqual(Array(32).fill(1));
  });

  test("a timeout ends the worker's other invocations too", async () => {
    const handler = jest.fn(never);
    await start(
      () => {
        app.serviceBusQueue('f', { ...orders, handler });
        app.timer('bystander', { schedule: '0 * * * * *', handler: never });
      },
      { hostJson: { functionTimeout: '00:00:01' } },
    );
    await send({ body: {} });
    await eventually(() => expect(handler).toHaveBeenCalled());

    const bystander = await host.fireTimer('bystander');
    expect(bystander.status).toBe('failed');
    expect(bystander.error.message).toMatch(/"f" ran past functionTimeout/);
    expect((await host.invoked('f'))[0].status).toBe('timed-out');
    expect(broker.stats().abandoned).toBeGreaterThan(0);
  });

  test('a stop gives back what is still running', async () => {
    const handler = jest.fn(never);
    await start(() => app.serviceBusQueue('f', { ...orders, handler }));
    await send({ body: {} });
    await eventually(() => expect(handler).toHaveBeenCalled());
    await host.stop();
    expect(broker.counts('orders')).toMatchObject({ active: 1, locked: 0 });
  });
});

test('a Storage Queue message is released at once, and poisoned after five dequeues', async () => {
  const azurite = await startAzurite();
  try {
    const counts = [];
    const handler = (_body, { triggerMetadata }) => (
      counts.push(triggerMetadata.dequeueCount),
      Promise.reject('no')
    );
    await start(
      () => app.storageQueue('f', { connection: 'Storage', queueName: 'jobs', handler }),
      {
        settings: { Storage: azurite.connectionString },
      },
    );
    const jobs = queueClient(azurite.connectionString, 'jobs');
    await jobs.create();
    for (const text of ['not base64!', 'e30=']) await jobs.sendMessage(text);

    await host.invoked('f', 5);
    await host.stop();
    const { peekedMessageItems } = await queueClient(
      azurite.connectionString,
      'jobs-poison',
    ).peekMessages({ numberOfMessages: 5 });
    expect(counts).toEqual([1, 2, 3, 4, 5]);
    expect(peekedMessageItems.map(({ messageText }) => messageText).sort()).toEqual([
      'e30=',
      'not base64!',
    ]);
  } finally {
    await azurite.close();
  }
});

describe('the app', () => {
  const tick = (handler = () => {}) => app.timer('tick', { schedule: '* * * * * *', handler });

  test('has its hooks run in order, around a timer that fires on demand', async () => {
    const steps = [];
    await start(() => {
      for (const hook of ['appStart', 'preInvocation', 'postInvocation', 'appTerminate'])
        app.hook[hook](() => void steps.push(hook));
      tick((timer) => void steps.push(`past due: ${timer.isPastDue}`));
    });
    await host.fireTimer('tick');
    await host.stop();
    expect(steps).toEqual([
      'appStart',
      'preInvocation',
      'past due: false',
      'postInvocation',
      'appTerminate',
    ]);
  });

  test('has its settings only while the host runs', async () => {
    const { argv } = process;
    const before = [...argv];
    await start(() => tick(() => process.env.Colour), { settings: { Colour: 'green' } });
    expect((await host.fireTimer('tick')).returnValue).toBe('green');
    await host.stop();
    expect([process.env.Colour, process.argv]).toEqual([undefined, before]);
  });

  test('can be started again from a module that is already loaded', async () => {
    for (let time = 1; time <= 2; time++) {
      await start(() => import('./ticking-app'));
      expect((await host.fireTimer('tick')).returnValue).toBe('ticked');
      await host.stop();
    }
  });

  test('can be started again from several modules, some of them new', async () => {
    const [first, second] = ['one', 'two'].map((name) => {
      let exported;
      return () => {
        if (!exported) app.timer(name, { schedule: '0 * * * * *', handler() {} });
        return (exported ??= {});
      };
    });
    const namesWith = async (load) => {
      await (await start(load)).stop();
      return host.functionNames;
    };

    expect(await namesWith(() => first())).toEqual(['one']);
    expect(await namesWith(() => [first(), second()])).toEqual(['one', 'two']);
    expect(await namesWith(() => [first(), second()])).toEqual(['one', 'two']);
    expect(await namesWith(() => second())).toEqual(['two']);
  });

  test('can be started again by the same load, whatever it returns', async () => {
    const load = jest.fn().mockImplementationOnce(() => void tick());
    await (await start(load)).stop();
    expect((await start(load)).functionNames).toEqual(['tick']);
  });

  test('is not doubled by a module that registers for each host', async () => {
    const exported = { register: tick };
    for (let time = 1; time <= 2; time++) {
      await start(() => (exported.register(), exported));
      expect(host.functionNames).toEqual(['tick']);
      await host.stop();
    }
  });

  test.each([false, true])(
    'ends a wait on a missing queue, with sessions %s',
    async (isSessionsEnabled) => {
      await start(() => {
        app.serviceBusQueue('f', { ...orders, queueName: 'late', isSessionsEnabled, handler() {} });
        app.serviceBusQueue('other', { ...orders, handler() {} });
      });
      const other = host.invoked('other');

      await expect(host.invoked('f')).rejects.toThrow(
        '"f" listens to "late", which the broker does not have',
      );

      await send({ body: {} });
      expect(await other).toHaveLength(1);
      broker.createQueue('late', { requiresSession: isSessionsEnabled });
      await client.createSender('late').sendMessages({ body: {}, sessionId: 'a' });
      expect(await host.invoked('f')).toHaveLength(1);
    },
  );

  test('may have triggers that the host does not feed', async () => {
    await start(() =>
      app.generic('hub', { trigger: trigger.generic({ type: 'eventHubTrigger' }), handler() {} }),
    );
    expect(host.functionNames).toEqual(['hub']);
  });

  test('is told what went wrong', async () => {
    await expect(start(() => {})).rejects.toThrow(/registered no function/);
    await expect(start(() => [tick(), tick()])).rejects.toThrow(/two functions are named "tick"/);
    await expect(start(tick, { directory: __dirname })).rejects.toThrow(/has a host.json/);
    await expect(start(tick, { settings: { Url: undefined } })).rejects.toThrow(
      /settings.Url must/,
    );
    const plain = (options) => () =>
      app.serviceBusQueue('f', { ...orders, handler() {}, ...options });
    await expect(start(plain({ connection: 'Other' }))).rejects.toThrow(/"Other" is not set/);

    broker.createQueue('carts', { requiresSession: true });
    await start(plain({ queueName: 'carts' }));
    await expect(startTestHost({ load: tick })).rejects.toThrow(/already running/);
    await expect(host.fireTimer('f')).rejects.toThrow(/no timerTrigger named "f"/);
    await eventually(() => expect(host.logs).not.toEqual([]));
    await expect(host.invoked('f', 1, 10)).rejects.toThrow(
      /invoked 0 of 1 times.*requires sessions/,
    );
    await expect(host.invoked('f', NaN)).rejects.toThrow(/count must be/);
  });
});
