import { ServiceBusClient } from '@azure/service-bus';
import { memoryLogger } from '@holdfast/test-support';
import { startWorker } from '@holdfast/service-bus';
import { startLocalBroker, startVirtualTime } from '@holdfast/testing';

import { Claims } from '../../testing/src/broker/access';
import { Link as BrokerLink } from '../../testing/src/broker/amqp/link';
import { soon, unavailable } from './rig';

const MINUTE_MS = 60_000;
// The SDK signs a token for an hour, and renews it after this long.
const RENEWAL_MS = 45 * MINUTE_MS;
const queueName = 'orders';

let time;
let bus;
let worker;
let detach;

beforeEach(async () => {
  time = startVirtualTime();
  bus = await startLocalBroker();
  detach = jest.spyOn(BrokerLink.prototype, 'detach');
});

afterEach(async () => {
  jest.restoreAllMocks();
  await worker.stop();
  await bus.close();
  time.stop();
});

const expiredLinks = () =>
  detach.mock.calls.filter(([refusal]) => refusal?.message.includes('ExpiredToken')).length;

async function start(options) {
  bus.createQueue(queueName, { requiresSession: options.sessions, lockDurationMs: 5 * MINUTE_MS });
  const { logger } = memoryLogger();
  const connection = bus.connectionString;
  worker = await startWorker({ connection, queueName, logger, retry: soon, ...options });
}

const send = () => bus.send(queueName, { body: 1, sessionId: 'A' });
const lasting = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));

/** Sees each of the SDK's renewal timers that fires. */
function watchRenewals() {
  const client = new ServiceBusClient(bus.connectionString);
  let prototype = client.createSender(queueName)._sender;
  while (!Object.hasOwn(prototype, '_negotiateClaim')) prototype = Object.getPrototypeOf(prototype);
  const { _negotiateClaim: asUsual } = prototype;
  const negotiate = jest.spyOn(prototype, '_negotiateClaim');
  return {
    /** As a credential does that is slow to give a token. */
    delay: (kind, until) =>
      negotiate.mockImplementation(async function (options) {
        if (options.setTokenRenewal && this.constructor.name === kind) await until();
        return asUsual.call(this, options);
      }),
    clear: () => negotiate.mockClear(),
    links: () =>
      negotiate.mock.contexts
        .filter((_link, index) => negotiate.mock.calls[index][0].setTokenRenewal)
        .map((link) => link.constructor.name)
        .sort(),
  };
}

describe.each([false, true])('sessions: %s', (sessions) => {
  test('tokens are renewed, so a message can be held for longer than one lasts', async () => {
    const handler = jest.fn(() => lasting(110 * MINUTE_MS));
    await start({ sessions, concurrency: 1, handler });
    send();
    await bus.idle();

    expect(handler).toHaveBeenCalledTimes(1);
    expect(expiredLinks()).toBe(0);
  });

  test('a worker goes on after the broker has ended its links for their expired tokens', async () => {
    const attempts = [];
    async function handler(_body, { attempt }) {
      attempts.push(attempt);
      // Long enough to need a renewal of the lock.
      await lasting(MINUTE_MS);
      if (attempt === 1) throw unavailable();
    }
    await start({ sessions, concurrency: 1, handler });
    send();
    await bus.idle();

    const ignoring = jest.spyOn(Claims.prototype, 'put').mockImplementation(() => {});
    await time.advance(62 * MINUTE_MS);
    expect(expiredLinks()).toBeGreaterThan(0);
    expect(worker.status).toMatchObject({
      state: 'failing',
      error: { code: 'UnauthorizedAccess' },
    });

    ignoring.mockRestore();
    send();
    await bus.idle();
    expect(attempts).toEqual([1, 2, 1, 2]);
    expect(worker.status.state).toBe('running');
  });
});

test('only the links that are in use are renewed, and none after a stop', async () => {
  const renewals = watchRenewals();
  const connection = new ServiceBusClient(bus.connectionString);
  await start({ connection, handler() {} });
  for (const end of ['detachLinks', 'dropConnections', 'closeConnections', 'detachLinks']) {
    await time.advance(MINUTE_MS);
    bus[end]();
  }
  await time.advance(RENEWAL_MS + MINUTE_MS);
  // The sender was not needed again after the first drop.
  expect(renewals.links()).toEqual(['BatchingReceiver']);

  await worker.stop();
  renewals.clear();
  await time.advance(2 * RENEWAL_MS);
  await connection.close();
  expect(renewals.links()).toEqual([]);
});

test.each(['BatchingReceiver', 'MessageSender', 'ManagementClient'])(
  "a stop during the renewal of a %s's token leaves no timer to keep the process alive",
  async (kind) => {
    const renewals = watchRenewals();
    await start({ handler: () => lasting(MINUTE_MS) });
    send();
    await bus.idle();

    renewals.delay(kind, () => worker.stop());
    await time.advance(RENEWAL_MS + MINUTE_MS);
    expect(worker.status.state).toBe('stopped');

    renewals.clear();
    await time.advance(2 * RENEWAL_MS);
    expect(renewals.links()).toEqual([]);
  },
);
