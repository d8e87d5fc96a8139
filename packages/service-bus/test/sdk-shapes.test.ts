import { ServiceBusClient } from '@azure/service-bus';
import { version } from '@azure/service-bus/package.json';
import { leaseServiceBus, receiveBatch } from '@holdfast/service-bus';

import { useLocalBroker } from './rig';

const rig = useLocalBroker();

const naming = (missing: string) =>
  new RegExp(`@azure/service-bus ${version}: .*${missing}.* is missing. Use version`);

function withoutBatcherField(client, field) {
  const receiver = client.createReceiver('orders');
  const create = receiver._createBatchingReceiver.bind(receiver);
  receiver._createBatchingReceiver = (...args) =>
    Object.assign(create(...args), { [field]: undefined });
  jest.spyOn(ServiceBusClient.prototype, 'createReceiver').mockReturnValueOnce(receiver);
}

test.each([
  ['_connectionContext', (client) => delete client._connectionContext],
  ['messageSessions', (client) => delete client._connectionContext.messageSessions],
  ['negotiateClaim', (client) => (client._connectionContext.cbsSession.negotiateClaim = null)],
  ['decode', (client) => (client._connectionContext.connection.container = {})],
  ['_drainTimeoutInMs', (client) => withoutBatcherField(client, '_batchingReceiverLite')],
  ['_deliveryDispositionMap', (client) => withoutBatcherField(client, '_deliveryDispositionMap')],
  ['settleMessage', (client) => withoutBatcherField(client, 'settleMessage')],
])(
  "a worker does not start on a client without %s, and names the SDK's version",
  async (name, change) => {
    rig.bus.createQueue('orders');
    const connection = new ServiceBusClient(rig.bus.connectionString);
    change(connection);
    await expect(rig.worker({ connection, queueName: 'orders', handler() {} })).rejects.toThrow(
      naming(name),
    );
    expect(rig.bus.stats().connectionsOpened).toBe(0);
  },
);

test('the version is that of the client, which may come from another copy of the SDK', () => {
  const client = new ServiceBusClient(rig.bus.connectionString);
  client._connectionContext.connection.options.properties.version = '8.0.0';
  delete client._connectionContext.senders;
  expect(() => leaseServiceBus(client)).toThrow('@azure/service-bus 8.0.0');
});

test('the check leaves nothing behind on the client', () => {
  leaseServiceBus(rig.client);
  expect(rig.client._connectionContext.messageReceivers).toEqual({});
});

test.each([
  ['delivery.link', (message) => (message.delivery = {})],
  ['encoded form', (message) => (message._rawAmqpMessage.messageAnnotations = {})],
])('a received message without its %s is an error', async (name, change) => {
  rig.bus.createQueue('orders');
  await rig.sendNumbers('orders', 1);
  const receiver = rig.client.createReceiver('orders', { maxAutoLockRenewalDurationInMs: 0 });
  const receive = receiver.receiveMessages.bind(receiver);
  receiver.receiveMessages = async (count) => {
    const messages = await receive(count);
    messages.forEach(change);
    return messages;
  };
  await expect(receiveBatch(receiver, 1, {})).rejects.toThrow(naming(name));
});
