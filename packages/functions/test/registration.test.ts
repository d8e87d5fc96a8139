import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { app, input, output } from '@azure/functions';
import {
  archiveDeadLetters,
  HostConfig,
  serviceBusQueue,
  serviceBusQueueWithRetries,
  serviceBusTopic,
  storageQueue,
} from '@holdfast/functions';
import { fc } from '@holdfast/test-support';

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

describe('host.json', () => {
  const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
  const { env } = process;
  afterEach(() => (process.env = env));
  afterAll(() => rmSync(directory, { recursive: true }));

  function configOf(text, settings = {}) {
    writeFileSync(path.join(directory, 'host.json'), text);
    process.env = { AzureWebJobsScriptRoot: directory, ...settings };
    return new HostConfig();
  }

  test.each([
    ['{}', {}, 300_000],
    ['', { WEBSITE_SKU: 'Dynamic' }, 300_000],
    ['{}', { WEBSITE_SKU: 'FlexConsumption' }, 1_800_000],
    ['{"functionTimeout":"00:10:00"}', {}, 600_000],
    ['{"FUNCTIONTIMEOUT":"1.02:03:04.5"}', {}, 93_784_500],
    ['{"functionTimeout":"02:30"}', {}, 9_000_000],
    ['{"functionTimeout":"-1"}', {}, Infinity],
    [
      '\uFEFF{ // why\n "a": "http://b/*", /* c */ "functionTimeout": "00:00:09", // d\n }',
      {},
      9_000,
    ],
    [
      '{"functionTimeout":"00:10:00"}',
      { AzureFunctionsJobHost__functionTimeout: '00:01:00' },
      60_000,
    ],
  ])('%j with %j gives a timeout of %d ms', (text, settings, expected) => {
    expect(configOf(text, settings).functionTimeoutMs).toBe(expected);
  });

  test('a wrong value or a broken file is named', () => {
    expect(() => configOf('{"functionTimeout":"5m"}').functionTimeoutMs).toThrow(
      /functionTimeout must be a time span.*"5m"/,
    );
    expect(
      () => configOf('{"extensions":{"queues":{"maxDequeueCount":0}}}').maxDequeueCount,
    ).toThrow(/maxDequeueCount must be/);
    expect(() => configOf('{"a"')).toThrow(/host.json is not JSON/);
  });

  test('no text in a string is taken for a comment or a comma', () => {
    const text = fc.string({
      unit: fc.constantFrom('/', '*', '"', '\\', ',', '}', ']', 'a'),
      minLength: 1,
    });
    fc.assert(
      fc.property(
        text,
        (value) => configOf(`{"key": ${JSON.stringify(value)}, /* " */}`).text('key') === value,
      ),
      { seed: 6 },
    );
  });
});
