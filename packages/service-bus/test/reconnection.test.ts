import { setTimeout as sleep } from 'node:timers/promises';

import { leaseServiceBus, receiverOptions, settle } from '@holdfast/service-bus';
import { eventually } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { Connection } from '../../testing/src/broker/amqp/connection';
import { useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';

/** The broker goes quiet, `call` is left unanswered, and then the connection breaks. */
async function dropDuring(call, quietMs = 100) {
  rig.bus.setLatency(2_000);
  const ended = call();
  await sleep(quietMs);
  rig.bus.dropConnections();
  rig.bus.setLatency(0);
  return ended;
}

describe('a dropped connection ends', () => {
  let lease;
  beforeEach(() => void (lease = leaseServiceBus(rig.bus.connectionString)));
  afterEach(() => lease.release());

  test('the closing of a link', async () => {
    rig.bus.createQueue(queueName, { requiresSession: true });
    const session = await lease.client.acceptSession(queueName, 'A');
    await expect(dropDuring(() => session.close())).resolves.toBeUndefined();
  }, 10_000);

  test('a batch whose link the SDK was closing, so that the client reconnects', async () => {
    rig.bus.createQueue(queueName);
    const receiver = lease.client.createReceiver(queueName);
    const receive = () => receiver.receiveMessages(5, { maxWaitTimeInMs: 20 });
    await receive();
    await dropDuring(() => Promise.allSettled([receive()]), 600);

    await rig.sendNumbers(queueName, 1);
    expect(await lease.client.createReceiver(queueName).receiveMessages(1)).toHaveLength(1);
  }, 10_000);

  test('the opening of links, also of those that wait their turn', async () => {
    rig.bus.createQueue(queueName);
    await lease.client.createSender(queueName).sendMessages(Array(3).fill({ body: 1 }));
    const receive = () => lease.client.createReceiver(queueName).receiveMessages(1);
    const received = await dropDuring(() => Promise.all([receive(), receive(), receive()]));
    expect(received.flat()).toHaveLength(3);
  }, 10_000);

  test('a send, which is then made again', async () => {
    rig.bus.createQueue(queueName, { duplicateDetectionWindowMs: 60_000 });
    const sender = lease.client.createSender(queueName);
    await sender.sendMessages({ body: 1 });
    await dropDuring(() => sender.sendMessages({ body: 2, messageId: 'second' }));
    expect(rig.bus.counts(queueName).active).toBe(2);
  }, 9_000);

  test('a renewal, and a settlement by lock token', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 2);
    const receiver = lease.client.createReceiver(queueName, { ...receiverOptions });
    const [renewed, settled] = await receiver.receiveMessages(2);
    await receiver.renewMessageLock(renewed);
    const [renewal] = await dropDuring(() =>
      Promise.allSettled([
        receiver.renewMessageLock(renewed),
        receiver.completeMessage({ ...settled, delivery: {} }),
      ]),
    );
    expect(renewal.reason).toMatchObject({ code: 'ServiceCommunicationProblem' });
    expect(rig.bus.counts(queueName).locked).toBe(1);
  }, 10_000);

  test('a settlement that waits for credit, which is then made again', async () => {
    rig.bus.createQueue(queueName);
    await rig.sendNumbers(queueName, 1);
    const receiver = lease.client.createReceiver(queueName, { ...receiverOptions });
    const [message] = await receiver.receiveMessages(1);
    await receiver.renewMessageLock(message);
    const { link } = lease.client._connectionContext.getManagementClient(queueName);
    // The SDK waits a second for credit, which here arrives just before the drop.
    const sendable = jest.spyOn(link.sender, 'sendable').mockReturnValueOnce(false);
    const settled = settle(receiver, { ...message, delivery: {} }, { type: 'complete' });
    await eventually(() => expect(sendable).toHaveBeenCalled());
    rig.bus.dropConnections();

    await settled;
    expect(rig.bus.stats().completed).toBe(1);
  }, 9_000);

  test("the settling of a session's message", async () => {
    rig.bus.createQueue(queueName, { requiresSession: true });
    await rig.sendNumbers(queueName, 1, { sessionId: 'A' });
    const session = await lease.client.acceptSession(queueName, 'A');
    const [message] = await session.receiveMessages(1);
    expect(
      await dropDuring(() => Promise.allSettled([session.completeMessage(message)])),
    ).toMatchObject([{ status: 'rejected' }]);
  }, 10_000);
});

test.each([false, true])(
  'a busy worker outlives a connection that goes quiet before it breaks (sessions: %s)',
  async (sessions) => {
    rig.bus.createQueue(queueName, { requiresSession: sessions, lockDurationMs: 2_000 });
    await rig.send(
      queueName,
      Array.from({ length: 100 }, (_, body) => ({ body, sessionId: `s-${body}` })),
    );
    const handled = new Set();
    await rig.worker({
      queueName,
      sessions,
      concurrency: 4,
      handler: (number) => sleep(10).then(() => handled.add(number)),
    });
    await eventually(() => expect(handled.size).toBeGreaterThan(10));
    await dropDuring(() => undefined, 600);

    await eventually(() => expect(handled.size).toBe(100), 25_000);
  },
);

test('stop() does not wait out its grace period for a connection that breaks under it', async () => {
  rig.bus.createQueue(queueName);
  const worker = await rig.worker({ queueName, stopGraceMs: 600_000, handler: jest.fn() });
  await expect(dropDuring(() => worker.stop())).resolves.toBeUndefined();
}, 10_000);

test.each([false, true])(
  'a worker outlives a restarted broker and a recreated queue (sessions: %s)',
  async (sessions) => {
    const options = { requiresSession: sessions };
    const handler = jest.fn();
    const handledNext = async () => {
      handler.mockClear();
      await rig.sendNumbers(queueName, 1, { sessionId: 'A' });
      await eventually(() => expect(handler).toHaveBeenCalled());
    };
    rig.bus.createQueue(queueName, options);
    await rig.worker({ queueName, sessions, handler });

    await rig.bus.close();
    rig.bus = await startLocalBroker({ port: rig.bus.port, queues: { [queueName]: options } });
    await handledNext();

    rig.bus.deleteEntity(queueName);
    rig.bus.createQueue(queueName, options);
    await handledNext();
  },
);

describe('a worker that stops while the connection is opening', () => {
  afterEach(() => jest.restoreAllMocks());

  /** Drops the connection, and stops the worker in the middle of the next handshake. */
  function stopInHandshake(worker, isAnswered = true) {
    const { greet } = Connection.prototype;
    return new Promise((resolve) => {
      jest.spyOn(Connection.prototype, 'greet').mockImplementationOnce(function (header) {
        resolve(worker.stop());
        if (isAnswered) greet.call(this, header);
      });
      rig.bus.dropConnections();
    });
  }

  test('leaves it to the others who share it', async () => {
    rig.bus.createQueue(queueName);
    const lease = leaseServiceBus(rig.bus.connectionString);
    await stopInHandshake(await rig.worker({ queueName, handler() {} }));

    await lease.client.createSender(queueName).sendMessages({ body: 1 });
    await lease.release();
    expect(rig.bus.stats().connectionsOpened).toBe(2);
  });

  test.each([true, false])(
    'closes it, if nobody else uses it (answered: %s)',
    async (isAnswered) => {
      rig.bus.createQueue(queueName);
      await stopInHandshake(await rig.worker({ queueName, handler() {} }), isAnswered);
      await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(0));
    },
  );
});

test('a handshake that is never answered leaves no socket behind', async () => {
  rig.bus.createQueue(queueName);
  const lease = leaseServiceBus(rig.bus.connectionString);
  lease.client._connectionContext.connection.options.operationTimeoutInSeconds = 1;
  const greet = jest.spyOn(Connection.prototype, 'greet').mockImplementation(() => {});
  const sender = lease.client.createSender(queueName);
  try {
    await expect(sender.sendMessages({ body: 1 })).rejects.toThrow('Unable to open');
    greet.mockRestore();
    await sender.sendMessages({ body: 1 });
  } finally {
    greet.mockRestore();
    await lease.release();
  }
  await eventually(() => expect(rig.bus.stats().connectionsOpen).toBe(0));
});

// SDK 7.9.5 makes such a signal itself for each peek, renewal and settlement by lock token.
test('a call can open the connection with a signal that has only what the SDK asks for', async () => {
  rig.bus.createQueue(queueName);
  const lease = leaseServiceBus(rig.bus.connectionString);
  const abortSignal = { aborted: false, addEventListener() {}, removeEventListener() {} };
  try {
    await lease.client.createSender(queueName).sendMessages({ body: 1 }, { abortSignal });
  } finally {
    await lease.release();
  }
  expect(rig.bus.counts(queueName).active).toBe(1);
});
