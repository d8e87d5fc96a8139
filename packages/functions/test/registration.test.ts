import { app, input, output } from '@azure/functions';
import {
  archiveDeadLetters,
  serviceBusQueue,
  serviceBusQueueWithRetries,
  serviceBusTopic,
  storageQueue,
} from '@holdfast/functions';

import { hostFor, orders, startBus } from './setup';

const handler = () => {};
const queue = (options) => () => serviceBusQueue('f', { ...orders, handler, ...options });
const topic = (options) => () =>
  serviceBusTopic('f', {
    connection: 'Bus',
    topicName: 't',
    subscriptionName: 's',
    handler,
    ...options,
  });
const receipts = output.serviceBusQueue({ connection: 'Bus', queueName: 'receipts' });
const Bus = 'Endpoint=sb://127.0.0.1:1;SharedAccessKeyName=a;SharedAccessKey=s3cret';

test.each([
  [/serviceBusQueue "f": unknown option "isSessionsEnabled"/, queue({ isSessionsEnabled: true })],
  [/connection must be the name of an app setting/, queue({ connection: Bus })],
  [/"Missing" is not set.*Missing__fullyQualifiedNamespace/, queue({ connection: 'Missing' })],
  [/"Missing" is not set/, queue({ sendConnection: 'Missing' })],
  [/"QUEUE", named in "%QUEUE%", is not set/, queue({ queueName: '%QUEUE%' })],
  [/overwrite each other's outputs/, queue({ cardinality: 'many', extraOutputs: [receipts] })],
  [/overwrite each other's outputs/, queue({ cardinality: 'many', return: receipts })],
  [/maxConcurrentCalls/, queue({ concurrency: 4 })],
  [
    /path of its blob binding holds an \{expression\}/,
    queue({ extraInputs: [input.storageBlob({ connection: 'S', path: 'a/{id}' })] }),
  ],
  [
    /path of its blob binding/,
    queue({ return: output.storageBlob({ connection: 'S', path: 'a/{rand-guid}' }) }),
  ],
  [/retry: maxAttempts must be/, queue({ retry: { maxAttempts: 0 } })],
  [/needs a retryQueue/, topic({})],
  [/leave out retryQueue/, topic({ sessions: true, retryQueue: 'r' })],
  [/function's name must be/, () => serviceBusQueue('1 bad', { ...orders, handler })],
  [
    /"Storage" is not set.*Storage__queueServiceUri/,
    () => storageQueue('f', { connection: 'Storage', queueName: 'jobs', handler }),
  ],
  [/"AzureWebJobsStorage" is not set/, () => archiveDeadLetters('f', orders)],
  [
    /retryConfiguration: delaySeconds must be/,
    () =>
      serviceBusQueueWithRetries('f', {
        ...orders,
        handler,
        retryConfiguration: { maxRetries: 1 },
      }),
  ],
])('registration refuses: %s', async (message, load) => {
  const error = await hostFor(load, { settings: { Bus } }).catch((refusal) => refusal);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('s3cret');
});

test('an identity is accepted at registration', async () => {
  const registered = jest.fn();
  const load = () => {
    queue({})();
    registered();
  };
  const settings = {
    Bus__fullyQualifiedNamespace: 'localhost',
    Bus__credential: 'managedidentity',
  };
  await expect(hostFor(load, { settings })).rejects.toThrow(/test host needs a connection string/);
  expect(registered).toHaveBeenCalled();
});

test.each([[{ id: 1 }], [[]], ['text']])(
  'when the host sends only the body %j, the handler is not run',
  async (body) => {
    const bus = await startBus({ queues: { orders: { maxDeliveryCount: 1 } } });
    const notRun = jest.fn();
    const host = await bus.host(() => {
      queue({ handler: notRun })();
      // Stands for whatever else makes a host drop the SDK binding.
      app.hook.preInvocation((context) => void (context.inputs = [body]));
    });
    await bus.send({ body });

    const [{ error }] = await host.invoked('f');
    expect(error.message).toMatch(/sent a body without its message.*4\.9 or later/);
    expect(notRun).not.toHaveBeenCalled();
  },
);

test.each(['prefetchCount', 'maxConcurrentCallsPerSession'])(
  'sessions refuse a %s that would break their order',
  async (key) => {
    const hostJson = { extensions: { serviceBus: { [key]: 2 } } };
    await expect(
      hostFor(queue({ sessions: true }), { settings: { Bus }, hostJson }),
    ).rejects.toThrow(
      `overtake one that is waiting for a retry. Set extensions.serviceBus.${key} to`,
    );
  },
);
