import { ServiceBusClient } from '@azure/service-bus';

import { queueClient } from '@holdfast/connections';
import { telemetry } from '@holdfast/core';
import { tableAlertClaims } from '@holdfast/fleet';
import { healthChecks, startHealthChecks } from '@holdfast/monitoring';
import { circuitBreaker } from '@holdfast/policies';
import { eventually, memoryLogger, startAzurite } from '@holdfast/test-support';
import { manualClock, startLocalBroker } from '@holdfast/testing';

import { memoryClaims } from '../src/incidents/claims';
import { recordingChannel } from './support/recording';

const MINUTE = 60_000;

let clock, alerts, logger, checks;
beforeEach(() => {
  clock = manualClock();
  alerts = recordingChannel();
  ({ logger } = memoryLogger());
});
afterEach(() => checks?.stop());

const create = (options, factory = healthChecks) =>
  (checks = factory({ alerts, clock, logger, ...options }));
const resultOf = async (check) => (await checks.run()).checks.find((one) => one.check === check);

function outcomes(count, result = { action: 'complete' }) {
  for (let index = 0; index < count; index++)
    telemetry.emit({ type: 'outcome', source: 'orders', ...result });
}
const failure = (type, message = '') => ({
  action: 'reschedule',
  failureKind: 'transient',
  error: { type, message },
});

describe('the error rate', () => {
  it('is healthy at 10% and alerts above it, by error type and cause', async () => {
    create();
    outcomes(90);
    for (let order = 0; order < 10; order++) outcomes(1, failure('HttpError', `Order ${order}`));
    expect((await checks.run()).healthy).toBe(true);

    outcomes(1, failure('TimeoutError'));
    expect((await resultOf('error-rate')).errorTypes).toEqual([
      { cause: 'HttpError', count: 10 },
      { cause: 'TimeoutError', count: 1 },
    ]);
    expect(alerts.sent).toEqual([
      {
        key: 'error-rate:orders',
        status: 'firing',
        title: 'orders: 10.9% of 101 attempts failed within 15 min (HttpError 10, TimeoutError 1)',
        since: new Date(clock.now()),
        count: 11,
        causes: [
          { cause: 'HttpError: Order <n>', count: 10 },
          { cause: 'TimeoutError', count: 1 },
        ],
        scope: 'instance',
        nextCommand: 'holdfast status --source orders',
      },
    ]);
  });

  it('needs traffic to start an alert, but not to keep it', async () => {
    create();
    outcomes(19, failure('HttpError'));
    expect((await checks.run()).healthy).toBe(true);
    for (let round = 0; round < 5; round++) {
      outcomes(1, failure('HttpError'));
      await clock.advance(10 * MINUTE);
    }
    expect(alerts.statuses()).toEqual(['firing']);
  });

  it('forgets failures after the window and closes, with nobody calling run', async () => {
    create();
    outcomes(20, failure('HttpError'));
    await clock.advance(14 * MINUTE);
    expect(alerts.statuses()).toEqual(['firing']);
    await clock.advance(6 * MINUTE);
    expect(alerts.statuses()).toEqual(['firing', 'resolved']);
  });

  it('counts parked messages, but not a shutdown or another queue', async () => {
    create({ queueName: 'Orders', errorRate: { minAttempts: 1 } });
    outcomes(5, { action: 'abandon', failureKind: 'interrupted' });
    outcomes(5, { ...failure('HttpError'), source: 'invoices' });
    expect((await checks.run()).checks).toMatchObject([{ subject: 'orders', count: 0 }]);
    outcomes(2, { ...failure('CircuitOpenError'), action: 'park', failureKind: 'blocked' });
    expect(await resultOf('error-rate')).toMatchObject({ status: 'unhealthy', count: 2 });
  });
});

describe('circuits', () => {
  const call = (breaker, error) =>
    breaker.execute(() => (error ? Promise.reject(error) : 'ok')).catch(() => {});

  it('alerts as soon as one opens, once through failed probes, and closes with it', async () => {
    create();
    const breaker = circuitBreaker({ name: 'payments', failureThreshold: 1, clock });
    await call(breaker, new Error('Gateway 7 is down'));
    await clock.advance(0);
    expect(alerts.sent).toMatchObject([
      {
        key: 'circuit:payments',
        title: 'Circuit payments is open: its calls are refused',
        causes: [{ cause: 'Error: Gateway <n> is down', count: 1 }],
        nextCommand: 'holdfast circuit list',
      },
    ]);
    for (const error of [...Array(20).fill(new Error('down')), undefined, undefined]) {
      await clock.advance(MINUTE);
      await call(breaker, error);
    }
    await clock.advance(6 * MINUTE);
    expect(alerts.sent.slice(1)).toMatchObject([
      { status: 'resolved', title: 'Circuit payments is closed', count: 21 },
    ]);
  });

  it('remembers only so many that have closed again', async () => {
    create();
    for (let tenant = 0; tenant < 300; tenant++) {
      const breaker = circuitBreaker({ name: `tenant-${tenant}` });
      breaker.isolate();
      breaker.reset();
    }
    expect((await checks.run()).checks).toHaveLength(100);
  });
});

describe('the depth of dead letters', () => {
  let broker, client;
  beforeEach(async () => {
    broker = await startLocalBroker({
      queues: { orders: {}, 'billing-retries': {} },
      topics: { events: { subscriptions: { billing: {} } } },
    });
    client = new ServiceBusClient(broker.connectionString);
  });
  afterEach(async () => {
    await checks.stop();
    await client.close();
    await broker.close();
  });

  async function deadLetter(count, deadLetterReason, sendTo = 'orders', receiveFrom = sendTo) {
    await client.createSender(sendTo).sendMessages(Array(count).fill({ body: 'x' }));
    const receiver = client.createReceiver(receiveFrom);
    for (let left = count; left > 0;) {
      const messages = await receiver.receiveMessages(left);
      const fields = { deadLetterReason, deadLetterErrorDescription: '' };
      await Promise.all(messages.map((message) => receiver.deadLetterMessage(message, fields)));
      left -= messages.length;
    }
  }

  const onOrders = (options, factory) =>
    create({ connection: broker.connectionString, queueName: 'orders', ...options }, factory);
  const listenOnly = () => broker.connectionStringWith({ rights: ['Listen'] });
  const depth = () => resultOf('dead-letter-depth');

  it('is healthy at 100 and alerts above, from the runtime properties', async () => {
    onOrders();
    await deadLetter(100, 'RetriesExhausted');
    expect(await depth()).toMatchObject({ status: 'healthy', count: 100 });
    await deadLetter(30, 'PermanentError');
    await checks.run();
    expect(alerts.sent).toMatchObject([
      {
        title: 'orders: 130 dead letters are waiting (the limit is 100)',
        count: 130,
        scope: 'fleet',
        nextCommand: 'holdfast dlq archive --queue orders',
        causes: [{ cause: 'RetriesExhausted (among the oldest 50)', count: 50 }],
      },
    ]);
  });

  it.each([
    ['with Manage rights', () => broker.connectionString],
    ['without', listenOnly],
  ])('counts what a queue could not forward, %s', async (_, connection) => {
    broker.createQueue('gone');
    broker.createQueue('relay', { forwardTo: 'gone' });
    broker.deleteEntity('gone');
    await client.createSender('relay').sendMessages({ body: 1 });
    onOrders({ queueName: 'relay', connection: connection() });
    expect(await depth()).toMatchObject({ status: 'healthy', count: 1 });
  });

  it.each([
    ['without Manage rights', listenOnly],
    ["through the user's own client", () => client],
  ])('peeks no further than the threshold %s, from the start each time', async (_, connection) => {
    onOrders({ connection: connection() });
    await deadLetter(70, 'RetriesExhausted');
    expect(await depth()).toMatchObject({ status: 'healthy', count: 70 });
    await deadLetter(60, 'PermanentError');
    expect(await depth()).toMatchObject({
      status: 'unhealthy',
      summary: 'orders: at least 101 dead letters are waiting (the limit is 100)',
      causes: [
        { cause: 'RetriesExhausted', count: 70 },
        { cause: 'PermanentError', count: 31 },
      ],
    });
  });

  it.each(['MessagingEntityNotFound', 'UnauthorizedAccess'])(
    'counts without a transfer dead-letter queue that answers %s, and warns once',
    async (error) => {
      const entity = 'orders/$Transfer/$DeadLetterQueue';
      const { logger, lines } = memoryLogger();
      broker.refuse({ operation: 'peek', entity, error });
      onOrders({ connection: listenOnly(), logger });
      await deadLetter(2, 'PermanentError');
      expect(await depth()).toMatchObject({ status: 'healthy', count: 2 });
      await clock.advance(60 * MINUTE);
      expect(await depth()).toMatchObject({ status: 'healthy', count: 2 });
      expect(lines).toMatchObject([{ level: 'warn', entity }]);
    },
  );

  it('does not call a queue healthy that is too deep to count by peeking', async () => {
    onOrders({ connection: listenOnly(), deadLetters: { threshold: 5_000 } });
    await deadLetter(1_001, 'PermanentError');
    expect(await depth()).toMatchObject({
      status: 'unknown',
      causes: [{ cause: expect.stringContaining('Manage rights') }],
    });
  });

  it.each([
    ['counted', () => broker.connectionString],
    ['peeked', listenOnly],
  ])("adds a subscription's retry queue and the archive when %s", async (_, connection) => {
    const archive = { countUnresolved: jest.fn(async () => 96) };
    const source = { topicName: 'events', subscriptionName: 'billing' };
    create({ connection: connection(), ...source, retryQueue: 'billing-retries', archive });
    await deadLetter(2, 'PermanentError', 'events', 'events/subscriptions/billing');
    await deadLetter(3, 'RetriesExhausted', 'billing-retries');
    expect(await depth()).toMatchObject({
      status: 'unhealthy',
      count: 101,
      summary: expect.stringContaining('96 of them in the archive'),
    });
    expect(archive.countUnresolved).toHaveBeenCalledWith('events/subscriptions/billing', 1_000);
  });

  it('alerts on the queue alone while the archive is down', async () => {
    const archive = { countUnresolved: () => Promise.reject(new Error('down')) };
    onOrders({ archive, deadLetters: { threshold: 1 } });
    expect(await depth()).toMatchObject({ status: 'unknown' });
    await deadLetter(2, 'PermanentError');
    expect((await depth()).summary).toBe(
      'orders: at least 2 dead letters are waiting (the limit is 1)',
    );
  });

  it('alerts when it has been blind three times in a row', async () => {
    onOrders({ queueName: 'misspelt' });
    await checks.run();
    expect((await checks.run()).healthy).toBe(false);
    expect(alerts.sent).toEqual([]);
    await checks.run();
    expect(alerts.sent).toMatchObject([
      {
        title: 'misspelt: the dead letters cannot be counted',
        nextCommand: 'holdfast doctor --queue misspelt',
        causes: [{ cause: expect.stringContaining('misspelt') }],
      },
    ]);
  });

  it('runs by itself beside a worker, until it is stopped', async () => {
    onOrders({ deadLetters: { threshold: 0 } }, startHealthChecks);
    await checks.run();
    await deadLetter(1, 'PermanentError');
    await clock.advance(MINUTE);
    await eventually(() => expect(alerts.statuses()).toEqual(['firing']));
    await checks.stop();
    expect(clock.pendingTimers).toBe(0);
    expect(telemetry.hasListeners).toBe(false);
  });
});

describe('with a storage account', () => {
  let azurite;
  beforeAll(async () => (azurite = await startAzurite()));
  afterAll(() => azurite.close());

  it('counts a poison queue, which is empty until it exists', async () => {
    const connection = azurite.connectionString;
    create({ connection, storageQueue: 'orders', deadLetters: { threshold: 1 } });
    expect(await resultOf('dead-letter-depth')).toMatchObject({ status: 'unknown' });
    await queueClient(connection, 'orders').create();
    expect(await resultOf('dead-letter-depth')).toMatchObject({ status: 'healthy', count: 0 });
    const poison = queueClient(connection, 'orders-poison');
    await poison.create();
    await Promise.all(['a', 'b'].map((text) => poison.sendMessage(text)));
    expect(await resultOf('dead-letter-depth')).toMatchObject({ status: 'unhealthy', count: 2 });
  });

  it('alerts once for instances that share their claims', async () => {
    const instances = [1, 2, 3].map(() =>
      healthChecks({
        alerts: (alert) => alerts(alert),
        alertClaims: tableAlertClaims({ connection: azurite.connectionString }),
      }),
    );
    circuitBreaker({ name: 'payments' }).isolate();
    await Promise.all(instances.map((instance) => instance.stop()));
    expect(alerts.sent).toMatchObject([{ key: 'circuit:payments', status: 'firing' }]);
  });
});

it('keeps an incident open between hourly runs, on whichever instance they fall', async () => {
  let count = 500;
  const archive = { countUnresolved: async () => count };
  const shared = { queueName: 'orders', archive, alertClaims: memoryClaims(clock), clock, logger };
  const instances = [1, 2].map(() => healthChecks({ ...shared, alerts: (one) => alerts(one) }));
  for (let hour = 0; hour < 4; hour++) {
    await instances[hour % 2].run();
    await clock.advance(60 * MINUTE);
  }
  expect(alerts.statuses()).toEqual(['firing', 'reminder', 'reminder', 'reminder']);

  count = 0;
  await instances[0].run();
  await Promise.all(instances.map((instance) => instance.stop()));
  expect(alerts.statuses().at(-1)).toBe('resolved');
});

it('runs no check that is turned off', async () => {
  const archive = { countUnresolved: async () => 500 };
  create({ queueName: 'orders', archive, errorRate: false, deadLetters: false, circuits: false });
  outcomes(50, failure('HttpError'));
  circuitBreaker().isolate();
  expect(await checks.run()).toEqual({ healthy: true, checks: [] });
});

it.each([
  [{ errorRate: { threshold: 10 } }, 'such as 0.1 for 10%, but is 10'],
  [{ errorRate: true }, 'errorRate must be an object, or false'],
  [{ deadLetters: { depth: 1 } }, 'unknown option "depth"'],
  [{ deadLetters: { threshold: 1 } }, 'needs a connection or an archive'],
  [{ queueName: 'orders', storageQueue: 'orders' }, 'not both'],
  [{ connection: 'ServiceBus' }, 'give either queueName'],
])('refuses %j', (options, message) => {
  expect(() => healthChecks(options)).toThrow(message);
});
