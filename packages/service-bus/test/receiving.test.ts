import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

import { ServiceBusClient } from '@azure/service-bus';
import { circuitBreaker } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { Link as BrokerLink } from '../../testing/src/broker/amqp/link';
import { BrokerError } from '../../testing/src/broker/errors';
import { unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker({ queues: { orders: {} } });
const queueName = 'orders';

afterEach(() => jest.restoreAllMocks());

/** Lets `answer` replace what the broker does with the credit of the queue's receivers. */
function onFlow(answer) {
  const { flow } = BrokerLink.prototype;
  return jest.spyOn(BrokerLink.prototype, 'flow').mockImplementation(function (frame) {
    const asUsual = () => flow.call(this, frame);
    return this.request.role && this.address === queueName ? answer(this, asUsual) : asUsual();
  });
}

test.each([
  ['MessagingEntityNotFound', 'It does not exist'],
  ['UnauthorizedAccess', 'The credential was refused'],
] as const)('%s just after the link has opened gets its advice', async (code, advice) => {
  onFlow((link) => link.detach(new BrokerError(code, 'No.')));
  await expect(rig.worker({ queueName, handler() {} })).rejects.toThrow(advice);
});

test('a key that cannot listen gets its advice', async () => {
  const connection = rig.bus.connectionStringWith({ rights: ['Send'] });
  await expect(rig.worker({ connection, queueName, handler() {} })).rejects.toThrow(
    'The credential was refused',
  );
});

test('a worker whose every link is refused after a moment says so, and backs off', async () => {
  const worker = await rig.worker({ queueName, handler() {} });
  const refused = new Set();
  const refusing = onFlow((link, asUsual) => {
    asUsual();
    if (refused.has(link)) return;
    refused.add(link);
    setTimeout(() => link.detach(new BrokerError('MessagingEntityDisabled', 'Disabled.')), 100);
  });
  rig.bus.detachLinks();

  await eventually(() => expect(worker.status.state).toBe('failing'));
  expect(worker.status.error.code).toBe('MessagingEntityDisabled');
  refusing.mockRestore();
  await eventually(() => expect(worker.status.state).toBe('running'));
});

test("links that drop or fail to open leave nothing on a user's own client", async () => {
  const connection = new ServiceBusClient(rig.bus.connectionString, {
    retryOptions: { maxRetries: 0 },
  });
  const handler = jest.fn();
  const worker = await rig.worker({ connection, queueName, handler });
  for (let count = 1; count <= 3; count++) {
    rig.bus.dropConnections();
    rig.bus.send(queueName, { body: count });
    await eventually(() => expect(rig.bus.stats().connectionsOpened).toBeGreaterThan(count));
    await sleep(100);
  }
  await rig.bus.close();
  await eventually(() => expect(rig.logs.lines).not.toEqual([]));

  await worker.stop();
  const left = Object.keys(connection._connectionContext.messageReceivers);
  await connection.close();
  expect(left).toEqual([]);
});

test('a handler runs in the async context of its worker, not of whoever opened the connection', async () => {
  const tenant = new AsyncLocalStorage();
  await tenant.run('a request', () => rig.sendNumbers(queueName, 1));
  const seen = [];
  await tenant.run('the worker', () =>
    rig.worker({ connection: rig.client, queueName, handler: () => seen.push(tenant.getStore()) }),
  );
  await eventually(() => expect(seen).toEqual(['the worker']));
});

test('pauseWhileOpen takes back the credit that was granted before the breaker opened', async () => {
  const breaker = circuitBreaker({ name: 'steady', failureThreshold: 1, openMs: 60_000 });
  let runs = 0;
  await rig.worker({
    queueName,
    concurrency: 50,
    pauseWhileOpen: [breaker],
    async handler() {
      // Messages keep coming, so the worker never finds the queue empty.
      setTimeout(() => rig.bus.send(queueName, { body: runs }), 2);
      if (++runs > 2) await breaker.execute(() => Promise.reject(unavailable()));
    },
  });
  rig.bus.send(queueName, { body: 0 });

  await eventually(() => expect(breaker.state).toBe('open'));
  await sleep(500);
  expect(runs).toBeLessThan(10);
});
