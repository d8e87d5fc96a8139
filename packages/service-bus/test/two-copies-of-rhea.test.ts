import { rhea } from '@holdfast/service-bus';

import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();

test('a binary correlation id is copied when the SDK has a rhea of its own', async () => {
  const correlationId = rhea().types.wrap_binary(Buffer.from('abc'));
  rig.bus.createQueue('orders');
  await rig.send('orders', [{ bodyType: 'data', body: 1, properties: { correlationId } }]);
  // The worker now loads the SDK afresh, and with it a second rhea.
  jest.resetModules();
  await rig.worker({
    queueName: 'orders',
    retry: muchLater,
    handler: () => Promise.reject(unavailable()),
  });

  expect((await rig.onlyCopy('orders')).correlationId).toEqual(Buffer.from('abc'));
});
