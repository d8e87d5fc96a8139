import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { addressOf, expandSettings, readSetting } from '@holdfast/connections';

import { loadSettings, serviceBusConnection, storageConnection } from '../src/shared';

const bus = (name) => `Endpoint=sb://${name}.invalid/;SharedAccessKeyName=a;SharedAccessKey=b`;
const storage = (name) => `AccountName=${name};AccountKey=a2V5;EndpointSuffix=invalid`;
const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-connections-'));
const settings = path.join(directory, 'staging.json');

function given(exported, Values) {
  jest.replaceProperty(process, 'env', exported);
  writeFileSync(settings, JSON.stringify({ Values }));
}
afterEach(() => jest.restoreAllMocks());
afterAll(() => rmSync(directory, { recursive: true }));

test.each([
  [{ HOLDFAST_SERVICE_BUS: bus('live') }, { ServiceBus: bus('staging') }],
  [{ ServiceBus: bus('live') }, { OrdersBus: bus('staging') }],
  [{ SERVICEBUS: bus('live') }, { ServiceBus: bus('staging') }],
  [{ ServiceBus: bus('live') }, { ServiceBus__fullyQualifiedNamespace: 'staging.invalid' }],
  [{ ConnectionStrings__ServiceBus: bus('live') }, { ServiceBus: bus('staging') }],
  [{ CUSTOMCONNSTR_ServiceBus: bus('live') }, { AzureWebJobsServiceBus: bus('staging') }],
])('beside %j, a named file with %j wins', (exported, inFile) => {
  given(exported, inFile);
  expect(addressOf(serviceBusConnection({ settings }), 'serviceBus').name).toBe('staging.invalid');
});

test("so do its account and its entities' names, while a secret that it lacks may be exported", () => {
  given(
    { HOLDFAST_STORAGE: storage('live'), Stage: 'live', Bus__clientSecret: 'secret' },
    {
      AzureWebJobsStorage: storage('staging'),
      Stage: 'staging',
      Bus__fullyQualifiedNamespace: 'a.invalid',
    },
  );
  expect(addressOf(storageConnection({ settings }), 'table').name).toBe('staging');
  expect([expandSettings('%Stage%-orders'), readSetting('Bus:clientSecret')]).toEqual([
    'staging-orders',
    'secret',
  ]);
});

test('an exported connection stands in for one that the file lacks only if it is named too', () => {
  given(
    { HOLDFAST_SERVICE_BUS: bus('live') },
    { OrdersBus: '@Microsoft.KeyVault(SecretName=bus)' },
  );
  loadSettings(settings);
  expect(() => serviceBusConnection({ settings })).toThrow(
    /no Service Bus connection in .*staging\.json/,
  );
  const named = serviceBusConnection({ settings, connection: 'HOLDFAST_SERVICE_BUS' });
  expect(addressOf(named, 'serviceBus').name).toBe('live.invalid');
});
