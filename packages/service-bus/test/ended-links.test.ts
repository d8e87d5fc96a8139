import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { constant } from '@holdfast/backoff';
import { telemetry } from '@holdfast/core';
import { leaseServiceBus, receiverOptions, settle } from '@holdfast/service-bus';
import { eventually } from '@holdfast/test-support';

import { errorOf } from '../../testing/src/broker/amqp/codec';
import { Connection } from '../../testing/src/broker/amqp/connection';
import { soon, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';

// Each test has less time than the SDK would wait for the lost answer.
describe.each(['detachLinks', 'closeConnections'])('a call that crosses %s()', (end) => {
  let lease;
  let receiver;
  beforeEach(async () => {
    lease = leaseServiceBus(rig.bus.connectionString);
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1);
    receiver = lease.client.createReceiver(queueName, { ...receiverOptions });
  });
  afterEach(() => lease.release());

  /** `call` leaves before the client has heard of the end. */
  function crossing(call) {
    rig.bus.setLatency(200);
    rig.bus[end]();
    return sleep(20).then(() => {
      rig.bus.setLatency(0);
      return call();
    });
  }

  test('is made again if it is a send', async () => {
    const sender = lease.client.createSender(queueName);
    await sender.sendMessages({ body: 1 });
    await crossing(() => sender.sendMessages({ body: 2 }));
    expect(rig.bus.counts(queueName).active).toBe(3);
  }, 9_000);

  test('is made by lock token if it is a settlement', async () => {
    const [message] = await receiver.receiveMessages(1);
    await crossing(() => settle(receiver, message, { type: 'complete' }));
    expect(rig.bus.stats().completed).toBe(1);
  }, 9_000);

  test('fails in time for another try if it is a renewal', async () => {
    const [message] = await receiver.receiveMessages(1);
    await receiver.renewMessageLock(message);
    await expect(crossing(() => receiver.renewMessageLock(message))).rejects.toThrow();
    await eventually(() => receiver.renewMessageLock(message));
  }, 9_000);
});

test.each([false, true])(
  'a worker outlives the end of its idle links, and then of its connection (sessions: %s)',
  async (sessions) => {
    rig.bus.createQueue(queueName, { requiresSession: sessions });
    await rig.worker({
      queueName,
      sessions,
      retry: soon,
      handler(_body, { attempt }) {
        if (attempt === 1) throw unavailable();
      },
    });
    const ends = ['detachLinks', 'closeConnections', 'detachLinks', 'closeConnections'];
    for (const [index, end] of ends.entries()) {
      await rig.client.close();
      rig.client = new ServiceBusClient(rig.bus.connectionString);
      rig.bus[end]();
      await rig.sendNumbers(queueName, 1, { sessionId: `s-${index}` });
      await rig.emptied(queueName);
    }
    expect(rig.bus.stats()).toMatchObject({ completed: sessions ? 4 : 8, deadLettered: 0 });
  },
);

test.each([
  ['is slow to end a batch', 400, 0],
  ['is so slow that the link is closed', 5_300, 1],
])(
  "a broker that %s gets no session's message handled twice",
  async (_how, latencyMs, returned) => {
    rig.bus.createQueue(queueName, { requiresSession: true });
    await rig.sendNumbers(queueName, 2, { sessionId: 'A' });
    // The first settlement is quick, so the worker waits only briefly for the second message.
    const slowing = telemetry.on(({ type }) => {
      if (type === 'outcome') rig.bus.setLatency(latencyMs);
    });
    const handled = [];
    await rig.worker({
      queueName,
      sessions: true,
      concurrency: 1,
      handler: (number) => handled.push(number),
    });
    await eventually(() => expect(rig.bus.stats().deliveries).toBe(2));
    slowing.dispose();
    rig.bus.setLatency(0);

    await rig.emptied(queueName);
    expect(handled).toEqual([0, 1]);
    expect(rig.bus.stats().deliveries).toBe(2 + returned);
  },
);

test.each(['detachLinks', 'expireLocks'])(
  'a waiting message is not run again once %s() has ended its session',
  async (end) => {
    rig.bus.createQueue(queueName, { requiresSession: true });
    await rig.sendNumbers(queueName, 2, { sessionId: 'A' });
    const runs = [];
    const outcomes = [];
    const listening = telemetry.on(
      ({ type, action }) => type === 'outcome' && outcomes.push(action),
    );
    await rig.worker({
      queueName,
      sessions: true,
      retry: { backoff: constant({ delayMs: 2_000, jitter: 0 }) },
      handler(number) {
        if (runs.push(number) > 1) return;
        rig.bus[end](queueName);
        throw unavailable();
      },
    });

    await eventually(() => expect(outcomes.length === 4 || runs.length === 4).toBe(true));
    listening.dispose();
    expect(runs).toEqual([0, 0, 1]);
    expect(outcomes.sort()).toEqual(['abandon', 'complete', 'complete', 'reschedule']);
  },
);

test('a connection that has dropped is not opened again by a call that still holds it', async () => {
  rig.bus.createQueue(queueName);
  const { client, release } = leaseServiceBus(rig.bus.connectionString);
  await client.createSender(queueName).sendMessages({ body: 1 });
  const context = client._connectionContext;
  const { connection } = context;
  rig.bus.dropConnections();
  await eventually(() => expect(context.connection).not.toBe(connection));

  await expect(connection.open()).rejects.toMatchObject({ retryable: true });
  await release();
});

describe('a connection that the broker closes is replaced at once, and only once', () => {
  afterEach(() => jest.restoreAllMocks());

  test.each([
    ['amqp:connection:forced', 'detached first'],
    ['amqp:internal-error', 'detached first'],
    ['amqp:internal-error', 'left open'],
    [undefined, 'left open'],
  ])(
    'with the error %s and its links %s',
    async (condition, links) => {
      jest.spyOn(Connection.prototype, 'forceClose').mockImplementation(function () {
        // A broker waits for the client's answer before it ends the socket.
        const end = this.wire.end.bind(this.wire);
        this.wire.end = () => setTimeout(end, 100);
        this.close(condition && errorOf(condition, 'Closed.'));
      });
      rig.bus.createQueue(queueName);
      const worker = await rig.worker({ queueName, handler() {} });
      if (links === 'detached first') rig.bus.detachLinks();
      rig.bus.closeConnections();
      rig.bus.send(queueName, { body: 1 });

      await eventually(() => expect(rig.bus.stats().completed).toBe(1));
      await worker.stop();
      await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(0));
      expect(rig.bus.stats().connectionsOpened).toBe(2);
    },
    9_000,
  );
});
