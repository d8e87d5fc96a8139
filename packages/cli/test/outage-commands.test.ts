import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { constant } from '@holdfast/backoff';
import { circuitBreaker } from '@holdfast/circuit-breaker';
import { tableCircuitStore } from '@holdfast/fleet';
import { eventually, startAzurite, type Azurite } from '@holdfast/test-support';
import { rehearse, startLocalBroker, type LocalBroker } from '@holdfast/testing';

import { version } from '../../../package.json';

const BIN = path.join(__dirname, '../../../dist/cli.js');

let azurite: Azurite;
let broker: LocalBroker;
let app: string;
beforeAll(async () => {
  azurite = await startAzurite();
  broker = await startLocalBroker({
    queues: { sound: { deadLetterOnExpiry: true }, orders: { maxDeliveryCount: 1 } },
  });
  app = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
  const Values = {
    ServiceBus: broker.connectionString,
    AzureWebJobsStorage: azurite.connectionString,
  };
  writeFileSync(path.join(app, 'local.settings.json'), JSON.stringify({ Values }));
  writeFileSync(path.join(app, 'host.json'), '\uFEFF{ // Mine\r\n"functionTimeout": "00:01:00", }');
});
afterAll(async () => {
  rmSync(app, { recursive: true });
  await Promise.all([azurite.close(), broker.close()]);
});

function holdfast(words: string, ...more: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    const args = [BIN, ...words.split(' '), ...more];
    execFile(process.execPath, args, { cwd: app, env: {} }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('--version is that of the package', async () => {
  expect(await holdfast('--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

describe('circuit', () => {
  test('lists an opened circuit, holds it and releases it', async () => {
    expect((await holdfast('circuit list')).stdout).toContain('No circuit');
    const store = tableCircuitStore({
      connection: azurite.connectionString,
      refreshMs: 20,
      timeoutMs: 20_000,
    });
    const breaker = circuitBreaker({ name: 'payments', store, failureThreshold: 1, openMs: 3e6 });
    const error = new Error('Down\u001b[2J at /pay?sig=hunter2');
    await breaker.execute(() => Promise.reject(error)).catch(() => {});

    await eventually(async () =>
      expect((await holdfast('circuit list')).stdout).toMatch(
        /payments +open .* probe in \d+m.* Error: Down\\u001b\[2J at \/pay\?sig=\*\*\*/,
      ),
    );
    expect(await holdfast('circuit isolate payments --for 30m')).toMatchObject({
      code: 0,
      stderr: 'On account holdfast.\n',
    });
    await eventually(() => expect(breaker.state).toBe('isolated'));
    const [{ until }] = JSON.parse((await holdfast('circuit list --json')).stdout);
    expect((Date.parse(until) - Date.now()) / 60_000).toBeCloseTo(30, 0);

    expect((await holdfast('circuit reset payments')).stdout).toContain('It was isolated');
    await eventually(() => expect(breaker.state).toBe('closed'));
  }, 60_000);

  test('a name that it has never seen is isolated only after a question, and is not reset', async () => {
    expect(await holdfast('circuit isolate email --table names --yes')).toMatchObject({ code: 0 });
    expect(await holdfast('circuit isolate emails --table names')).toMatchObject({
      code: 5,
      stderr: expect.stringContaining('Did you mean "email"?'),
    });
    expect(await holdfast('circuit reset emial --table names')).toMatchObject({
      code: 4,
      stderr: expect.stringContaining('The table has: email.'),
    });
  });
});

describe('doctor', () => {
  test("reads the app's folder, and gives each finding its fix", async () => {
    const { code, stdout } = await holdfast('doctor --queue orders --handler-time 2m');
    expect(code).toBe(3);
    expect(stdout).toContain('--name orders --max-delivery-count 10');
    expect(stdout).toContain('functionTimeout is 60 seconds');
    expect(stdout).toContain('2 errors, 1 warning.');
  });

  test('settings override host.json, also when the connection is a string', async () => {
    const Values = { AzureFunctionsJobHost__functionTimeout: '00:00:20' };
    writeFileSync(path.join(app, 'short.json'), JSON.stringify({ Values }));
    const words = 'doctor --queue sound --settings short.json --connection';
    const { stdout } = await holdfast(words, broker.connectionString);
    expect(stdout).toContain('functionTimeout is 20 seconds');
  });

  test('a sound queue ends with 0', async () => {
    const { code, stdout } = await holdfast('doctor --queue sound --json');
    expect([code, JSON.parse(stdout).findings]).toEqual([0, []]);
  });

  test('without Manage rights it lists what it could not check', async () => {
    const connection = broker.connectionStringWith({ rights: ['Listen', 'Send'] });
    const { stdout } = await holdfast('doctor --queue orders --connection', connection);
    expect(stdout).toMatch(/lacks Manage rights:\n.*delivery-limit/);
  });
});

describe('rehearse', () => {
  const small = 'rehearse --instances 2 --rate 30/min --outage 10m --capacity 5';

  test('prints the charts, and the figures beside the baselines', async () => {
    const { stdout } = await holdfast(small);
    expect(stdout).toContain('down for 10m, while 300 messages reach 2 instances');
    expect(stdout).toMatch(/Your backlog.*\n +3\d\d ┤ +[▁-█]+/);
    expect(stdout).toMatch(/Host default.* 300 +3,000 +0 +-/);
    expect(stdout).toMatch(/Your policy +0 /);
  });

  test.each(['1s', '10m', '20h'])(
    'the chart of an outage of %s fits 80 columns',
    async (outage) => {
      const { stdout } = await holdfast(`rehearse --instances 1 --rate 6/h --outage ${outage}`);
      expect(stdout).toContain(`Outage ends at ${outage}`);
      expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
    },
  );

  test('reports good dead letters apart from bad ones', async () => {
    const { stdout } = await holdfast(`${small} --trouble none --bad 10%`);
    expect(stdout).toContain('10% of the messages are invalid');
    expect(stdout).toMatch(/Dead letters[^]*Your policy +0 [^]*Bad ones[^]*Your policy +30 /);
  });

  test('its flags mean what the options of the function do', async () => {
    const policy =
      '--max-attempts 4 --backoff constant --delay 20s --call-attempts 2 --open-for 1m';
    const trouble =
      '--trouble throttling --failing 90% --flapping 3m/4m --quota 6/min --retry-after 2s --bad 5% --bad-kind poison';
    const { stdout } = await holdfast(
      `${small} ${policy} ${trouble} --timeout 5s --lifetime 8m --no-store --seed 3 --json`,
    );
    const expected = await rehearse({
      instances: 2,
      ratePerSecond: 0.5,
      outageMs: 600_000,
      capacityPerSecond: 5,
      lifetimeMs: 480_000,
      seed: 3,
      trouble: 'throttling',
      failingShare: 0.9,
      flapping: { downMs: 180_000, everyMs: 240_000 },
      quotaPerSecond: 0.1,
      retryAfterMs: 2_000,
      badShare: 0.05,
      badKind: 'poison',
      timeoutMs: 5_000,
      retry: { maxAttempts: 4, backoff: constant({ delayMs: 20_000 }) },
      callRetry: { maxAttempts: 2 },
      breaker: { openMs: 60_000 },
      sharedStore: false,
    });
    expect(JSON.parse(stdout)).toEqual(expected);
  });
});

test.each([
  ['rehearse --outage 40', 'Give a number with a unit'],
  ['rehearse --rate fast', 'such as 20/s'],
  ['rehearse --rate 200', 'would never clear'],
  ['rehearse --trouble slow', 'Allowed choices are down, hanging'],
  ['rehearse --failing 0.3', 'such as 30%'],
  ['rehearse --bad 101%', 'from 0% to 100%'],
  ['rehearse --flapping 90s', 'such as 90s/2m'],
  ['rehearse --flapping 2m/90s', 'a longer time after which it repeats'],
  ['doctor --topic events', 'Give --queue'],
  ['doctor --queue sound --host-json absent.json', 'Cannot read absent.json'],
  ['circuit isolate payments --for 0s', 'longer than 0s'],
])('%s is refused', async (words, message) => {
  expect(await holdfast(words)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
