import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { HostJson } from '@holdfast/functions';
import { fc } from '@holdfast/test-support';

const directory = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
const { env } = process;
afterEach(() => (process.env = env));
afterAll(() => rmSync(directory, { recursive: true }));

function configOf(text, settings = {}) {
  writeFileSync(path.join(directory, 'host.json'), text);
  process.env = { AzureWebJobsScriptRoot: directory, ...settings };
  return HostJson.ofThisApp();
}

test.each([
  ['{}', {}, 300_000],
  ['', { WEBSITE_SKU: 'Dynamic' }, 300_000],
  ['{}', { WEBSITE_SKU: 'FlexConsumption' }, 1_800_000],
  ['{"functionTimeout":"00:10:00"}', {}, 600_000],
  ['{"FUNCTIONTIMEOUT":"1.02:03:04.5"}', {}, 93_784_500],
  ['{"functionTimeout":"02:30"}', {}, 9_000_000],
  ['{"functionTimeout":"1:02:00:00"}', {}, 93_600_000],
  ["{ functionTimeout: '00:00:07' }", {}, 7_000],
  [Buffer.from('\uFEFF{"functionTimeout":"00:00:08"}\r\n', 'utf16le'), {}, 8_000],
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
    /functionTimeout must be a time such as.*"5m"/,
  );
  expect(() => configOf('{"extensions":{"queues":{"maxDequeueCount":0}}}').maxDequeueCount).toThrow(
    /maxDequeueCount must be/,
  );
  expect(() => configOf('{"a"')).toThrow(/host.json is not valid JSON: see line 1/);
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

test.each([
  [{}, 300_000],
  [{ messageHandlerOptions: { maxAutoRenewDuration: '00:55:00' } }, 3_300_000],
  [{ sessionHandlerOptions: { maxAutoRenewDuration: '00:02:00' } }, 120_000],
  [
    {
      maxAutoLockRenewalDuration: '00:00:00',
      messageHandlerOptions: { maxAutoRenewDuration: '00:55:00' },
    },
    0,
  ],
])('%j renews a lock for %d ms, but not in a batch', (serviceBus, expected) => {
  const host = new HostJson({ extensions: { serviceBus } });
  expect([host.lockRenewalMs(), host.lockRenewalMs('many')]).toEqual([expected, 0]);
});

test('an error never quotes the file', () => {
  expect(() => configOf('{\n"key": s3cret}')).toThrow(/JSON: see line 2\.$/);
});
