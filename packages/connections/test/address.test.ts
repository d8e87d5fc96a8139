import { addressOf, resolveConnection } from '@holdfast/connections';
import { fc } from '@holdfast/test-support';

const BUS =
  'Endpoint=sb://shop.servicebus.windows.net/;SharedAccessKeyName=a;SharedAccessKey=b+c/d=';
const STORAGE = 'DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=a2V5==';
const credential = { getToken: async () => null };

test('what comes along with a pasted connection string is left off', () => {
  const before = fc.constantFrom(
    '',
    'ServiceBus=',
    'export BUS=',
    '$env:Bus = ',
    '"Bus": ',
    'Bus: ',
    'Endpoint=',
    '\uFEFF',
    '\u200B',
  );
  const quotes = fc.constantFrom(
    ['', ''],
    ['"', '"'],
    ["'", "'"],
    ['“', '”'],
    ['‘', '’'],
    ['„', '“'],
    ['«', '»'],
    ['`', '`'],
    ['', '"'],
  );
  const after = fc.constantFrom('', ',', ';', ', \r\n', '\u00A0');
  const clean = fc.constantFrom(
    [BUS, 'serviceBus'],
    [STORAGE, 'table'],
    ['UseDevelopmentStorage=true', 'queue'],
  );
  fc.assert(
    fc.property(before, quotes, after, clean, (name, [open, close], end, [text, service]) => {
      expect(resolveConnection(name + open + text + close + end, service)).toEqual(
        resolveConnection(text, service),
      );
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test.each([
  ['@Microsoft.KeyVault(SecretUri=https://vault.invalid/secrets/bus)', 'a Key Vault reference'],
  ['"@Microsoft.KeyVault(VaultName=shop;SecretName=bus)",', 'a Key Vault reference'],
  [
    '@Microsoft.AppConfiguration(Endpoint=https://shop.invalid; Key=bus)',
    'an App Configuration reference',
  ],
])('%s is named for what it is', (value, cause) => {
  expect(() => resolveConnection(value, 'serviceBus')).toThrow(cause);
  expect(() => resolveConnection('Store', 'table', { Store: value })).toThrow(
    `"Store" is ${cause}`,
  );
});

test.each([
  [BUS, 'serviceBus', 'shop.servicebus.windows.net', false],
  [{ to: BUS, webProxy: 'http://127.0.0.1:1' }, 'serviceBus', 'shop.servicebus.windows.net', false],
  [
    { endpoint: 'Shop.servicebus.windows.net', credential },
    'serviceBus',
    'shop.servicebus.windows.net',
    false,
  ],
  [
    'Endpoint=sb://bus:5672;SharedAccessKeyName=a;SharedAccessKey=b;UseDevelopmentEmulator=True',
    'serviceBus',
    'bus:5672',
    true,
  ],
  [STORAGE, 'table', 'shop', false],
  [{ endpoint: 'https://shop.z12.table.storage.azure.net', credential }, 'table', 'shop', false],
  [{ url: 'https://shop.queue.core.windows.net/?sig=secret' }, 'queue', 'shop', false],
  ['UseDevelopmentStorage=true', 'table', 'devstoreaccount1', true],
  [
    'AccountName=devstoreaccount1;AccountKey=a2V5;TableEndpoint=http://azurite:10002/devstoreaccount1',
    'table',
    'devstoreaccount1',
    true,
  ],
  [
    'AccountName=mine;AccountKey=a2V5;TableEndpoint=https://mine.table.localhost:10002',
    'table',
    'mine',
    true,
  ],
  [{ url: 'http://[::1]:10002/mine' }, 'table', 'mine', true],
])('%j leads to %s %s', (connection, service, name, isDevelopment) => {
  expect(addressOf(connection, service)).toMatchObject({ name, isDevelopment });
});
