import { expandSettings, resolveConnection } from '@holdfast/connections';
import { fc } from '@holdfast/test-support';

import { readIdentity } from '../src/identity';

const BUS = 'Endpoint=sb://shop.example/;SharedAccessKeyName=app;SharedAccessKey=c2VjcmV0+/==';
const STORAGE =
  'DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=c2VjcmV0;EndpointSuffix=core.windows.net';

const failureOf = (...args) => {
  try {
    resolveConnection(...args);
  } catch (error) {
    return error;
  }
};

describe('a connection string', () => {
  test('means the same however it is cased, spaced, ordered or quoted', () => {
    const space = fc.constantFrom('', ' ', '\t', '\r\n');
    const parts = BUS.split(';').map((part) => {
      const [, key, value] = /^(\w+)=(.*)$/.exec(part);
      return fc
        .tuple(
          space,
          fc.mixedCase(fc.constant(key)),
          space,
          fc.constant('='),
          space,
          fc.constant(value),
          space,
        )
        .map((pieces) => pieces.join(''));
    });
    const spellings = fc
      .tuple(
        fc.tuple(...parts).chain((all) => fc.shuffledSubarray(all, { minLength: 3 })),
        fc.constantFrom('', ';', ';;'),
        fc.constantFrom('', '"', "'"),
      )
      .map(([all, end, quote]) => `${quote}${all.join(';')}${end}${quote}`);
    fc.assert(
      fc.property(
        spellings,
        (text) => void expect(resolveConnection(text, 'serviceBus')).toMatchObject({ text: BUS }),
      ),
      { seed: 21 },
    );
  });

  test('loses its EntityPath, so that a retry queue can share the client', () => {
    expect(resolveConnection(`${BUS};EntityPath=orders`, 'serviceBus')).toMatchObject({
      text: BUS,
    });
  });

  test('gets the defaults that .NET assumes', () => {
    expect(
      resolveConnection('AccountName=shop;AccountKey=c2VjcmV0', 'table').text.split(';').sort(),
    ).toEqual(STORAGE.split(';').sort());
  });

  test.each([
    [
      'Endpoint=sb://shop.example/;SharedAccessKey=c2VjcmV0',
      'serviceBus',
      'has no SharedAccessKeyName',
    ],
    ['SharedAccessKeyName=app;SharedAccessKey=c2VjcmV0', 'serviceBus', 'has no Endpoint'],
    ['c2VjcmV0==', 'serviceBus', 'has no Endpoint'],
    [STORAGE, 'serviceBus', 'is for a storage account'],
    [BUS, 'table', 'is for Service Bus'],
    ['AccountKey=c2VjcmV0', 'queue', 'has no AccountName'],
    [
      'SharedAccessSignature=sig=c2VjcmV0;QueueEndpoint=https://shop.example',
      'table',
      'has no TableEndpoint',
    ],
  ])('%s for %s is refused without being shown', (text, service, problem) => {
    const { name, message } = failureOf(text, service);
    expect([name, message]).toEqual(['ConnectionError', expect.stringContaining(problem)]);
    expect(message).not.toContain('c2VjcmV0');
  });

  test('that is any text at all resolves, or fails with our own error', () => {
    const services = fc.constantFrom('serviceBus', 'table', 'queue');
    fc.assert(
      fc.property(
        fc.string({
          unit: fc.constantFrom(
            'Endpoint',
            'AccountKey',
            'toString',
            '=',
            ';',
            '%',
            ' ',
            '"',
            'sb://',
            'x',
          ),
        }),
        services,
        (text, service) => {
          expect(failureOf(text, service, {})?.name ?? 'ConnectionError').toBe('ConnectionError');
        },
      ),
      { seed: 22 },
    );
  });
});

describe('an app setting', () => {
  test.each([
    [{ Bus: BUS, AzureWebJobsBus: 'ignored=1' }],
    [{ BUS }],
    [{ AzureWebJobsBus: BUS }],
    [{ ConnectionStrings__Bus: BUS }],
    [{ Bus: BUS, Bus__fullyQualifiedNamespace: 'ignored' }],
  ])('is found in %j', (settings) => {
    expect(resolveConnection('Bus', 'serviceBus', settings)).toMatchObject({ text: BUS });
  });

  const FORMS = ['ConnectionStrings:X', 'CUSTOMCONNSTR_X', 'X'];
  const namesOf = (...names) =>
    names.flatMap((name) => FORMS.map((form) => form.replace(/X$/, name)));

  test.each([
    ['serviceBus', namesOf('App', 'AzureWebJobsApp')],
    ['queue', namesOf('AzureWebJobsApp', 'App')],
    ['table', namesOf('App', 'AzureWebJobsApp')],
  ])('for %s is looked up in the order %j', (service, names) => {
    const textOf = (index) =>
      service === 'serviceBus'
        ? `Endpoint=sb://n${index}.example;SharedAccessSignature=s`
        : `AccountName=n${index};AccountKey=k`;
    const entries = names.map((name, index) => [name, textOf(index)]);
    for (const index of names.keys()) {
      const settings = Object.fromEntries(entries.slice(index).reverse());
      expect(resolveConnection('App', service, settings).text).toContain(textOf(index));
    }
  });

  test.each([
    [
      'queue',
      { App__queueServiceUri: 'https://queues.example', App__accountName: 'shop' },
      'https://shop.queue.core.windows.net',
    ],
    ['serviceBus', { App__fullyQualifiedNamespace: 'shop.example' }, 'shop.example'],
    ['serviceBus', { 'App:fullyQualifiedNamespace': 'shop.example' }, 'shop.example'],
    [
      'table',
      { App__tableServiceUri: 'https://tables.example', App__accountName: 'shop' },
      'https://tables.example',
    ],
    ['queue', { App__accountName: 'shop' }, 'https://shop.queue.core.windows.net'],
  ])('for %s may be an identity: %j', (service, settings, endpoint) => {
    expect(resolveConnection('App', service, settings)).toMatchObject({
      type: 'endpoint',
      endpoint,
    });
  });

  test('that is missing is named, with both ways to set it', () => {
    expect(failureOf('Bus', 'serviceBus', { Bus: ' ' }).message).toMatch(
      /"Bus" is not set.*"Bus__fullyQualifiedNamespace"/,
    );
  });

  test('is expanded from %NAME%', () => {
    expect(expandSettings('%Stage%-orders', { STAGE: 'test' })).toBe('test-orders');
    expect(resolveConnection('%Which%', 'serviceBus', { Which: 'Bus', Bus: BUS })).toMatchObject({
      text: BUS,
    });
    expect(() => expandSettings('%Stage%-orders', {})).toThrow('"Stage"');
  });
});

describe('an identity', () => {
  // These only make credentials. Asking one for a token would call outside this machine.
  test.each([
    [{ credential: 'ManagedIdentity', clientId: 'app' }, 'ManagedIdentityCredential'],
    [
      { credential: 'workloadidentity', tenantId: 'shop', clientId: 'app', tokenFilePath: 'token' },
      'WorkloadIdentityCredential',
    ],
    [{ tenantId: 'shop', clientId: 'app', clientSecret: 'made-up' }, 'ClientSecretCredential'],
  ])('from %j is one shared %s', (group, className) => {
    const settings = Object.fromEntries(
      Object.entries({ ...group, fullyQualifiedNamespace: 'shop.example' }).map(([key, value]) => [
        `Bus__${key}`,
        value,
      ]),
    );
    const credential = () => resolveConnection('Bus', 'serviceBus', settings).credential();
    expect(credential().constructor.name).toBe(className);
    expect(credential()).toBe(credential());
  });

  test('is the default chain when the settings name none', () => {
    expect(readIdentity(() => undefined)).toEqual({ type: 'default' });
  });
});
