import { classify } from '@holdfast/classification';
import { startLocalBroker } from '@holdfast/testing';
import { load } from './support/load';
import { refusingPort } from './support/servers';
import * as expected from './support/verdicts';
import { failureOf, verdictOn } from './support/verdicts';

const { ServiceBusClient } = load('@azure/service-bus');

let broker;
let clients;

beforeEach(async () => {
  clients = [];
  broker = await startLocalBroker({
    queues: {
      orders: { maxMessageBytes: 2_000 },
      full: { maxSizeBytes: 1 },
      sessions: { requiresSession: true },
    },
  });
});
afterEach(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await broker.close();
});

function connect(connection = broker.connectionString, maxRetries = 0) {
  clients.push(
    new ServiceBusClient(connection, { retryOptions: { maxRetries, retryDelayInMs: 1 } }),
  );
  return clients.at(-1);
}

const send = (queue, client = connect(), body = 'a') =>
  client.createSender(queue).sendMessages({ body });

test.each([
  ['ServiceBusy', expected.THROTTLED],
  ['ServiceTimeout', expected.CUT_SHORT],
  ['MessagingEntityDisabled', expected.MISCONFIGURED],
])('a send refused with %s', async (error, verdict) => {
  broker.refuse({ operation: 'send', error });
  expect(await verdictOn(() => send('orders'))).toEqual({ ...verdict, reason: error });
});

test.each([
  ['a missing queue', () => send('missing'), expected.MISCONFIGURED],
  ['a full queue', () => send('full'), expected.THROTTLED],
  [
    'a key without the right',
    () => send('orders', connect(broker.connectionStringWith({ rights: ['Listen'] }))),
    expected.MISCONFIGURED,
  ],
  [
    'a plain receiver on a queue with sessions',
    () => connect().createReceiver('sessions').receiveMessages(1),
    expected.MISCONFIGURED,
  ],
  ['an oversized message', () => send('orders', connect(), 'a'.repeat(3_000)), expected.INVALID],
  [
    'an oversized list, which the SDK calls retryable',
    () =>
      connect()
        .createSender('orders')
        .sendMessages([{ body: 'a'.repeat(3_000) }]),
    expected.INVALID,
  ],
])('%s', async (_name, call, verdict) => {
  expect(await verdictOn(call)).toMatchObject(verdict);
});

test('a lost lock', async () => {
  await send('orders');
  const receiver = connect().createReceiver('orders');
  const [message] = await receiver.receiveMessages(1);
  broker.expireLocks('orders');
  expect(await verdictOn(() => receiver.completeMessage(message))).toEqual({
    ...expected.NOT_SENT,
    reason: 'MessageLockLost',
  });
});

test('a refused connection', async () => {
  const connection = broker.connectionString.replace(`:${broker.port}`, `:${await refusingPort()}`);
  expect(await verdictOn(() => send('orders', connect(connection)))).toMatchObject(
    expected.NOT_SENT,
  );
});

test("the aggregate of the SDK's own tries may have succeeded if one of them may have", async () => {
  broker.refuse({ operation: 'send', error: 'ServiceTimeout', times: 1 });
  broker.refuse({ operation: 'send', error: 'ServiceBusy' });
  const error = await failureOf(() => send('orders', connect(broker.connectionString, 1)));
  expect(error.errors).toHaveLength(2);
  expect(classify(error)).toEqual({
    kind: 'throttled',
    reason: 'ServiceBusy',
    mayHaveSucceeded: true,
  });
});
