import { execFile } from 'node:child_process';
import path from 'node:path';

import { eventually } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { BrokerError } from '../../testing/src/broker/errors';
import { Intake } from '../../testing/src/broker/store/intake';

const BIN = path.join(__dirname, '../../../dist/cli.js');

let broker;
beforeEach(async () => {
  broker = await startLocalBroker({ queues: { scratch: {} } });
});
afterEach(() => {
  jest.restoreAllMocks();
  return broker.close();
});

function verify(words) {
  let child;
  const args = [BIN, 'verify', '--queue', 'scratch', ...words.split(' ')];
  const env = { HOLDFAST_SERVICE_BUS: broker.connectionString };
  const ended = new Promise((resolve) => {
    child = execFile(process.execPath, args, { cwd: __dirname, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
  return Object.assign(ended, { child });
}

const refuseSends = (code, text) =>
  jest.spyOn(Intake.prototype, 'send').mockImplementation(() => {
    throw new BrokerError(code, text);
  });

test('it prints a table, and exits with 0 though some checks were not tried', async () => {
  const { code, stdout } = await verify('--only bytes etags rows session-order');

  expect(code).toBe(0);
  expect(stdout.split('\n').slice(1).join('\n')).toBe(`Queue: Standard tier, a lock of 1m

Check             Result     Assumption
alone             passed     Nothing else receives from the scratch entities
bytes             passed     A copy keeps every byte, type and counter
etags             not tried  Of two writers with one ETag, only one wins
                             (not-named) Name a storage account (--storage).
rows              not tried  Rows come in key order, and keep their bytes
session-order     not tried  An abandoned message stays first in its session
                             (not-named) Name a queue that requires sessions
                             (--session-queue).

2 passed, 0 failed, 3 not tried. Nothing was left behind.
`);
});

test('a failure exits with 3, and shows no secret, host or control character in 80 columns', async () => {
  refuseSends('InvalidOperation', `No \u001b[2J ${'x'.repeat(90)} at ${broker.connectionString}`);

  const { code, stdout } = await verify('--only bytes');

  expect(code).toBe(3);
  expect(stdout).toMatch(/^bytes +FAILED/m);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBe(80);
  const key = /SharedAccessKey=([^;]+)/.exec(broker.connectionString)[1];
  for (const hidden of [key, '127.0.0.1', '\u001b'])
    expect(stdout.replace(/\s/g, '')).not.toContain(hidden);
});

test('a broker that is busy exits with 1, and --json says why', async () => {
  refuseSends('ServiceBusy', 'Busy.');

  const { code, stdout } = await verify('--json --only bytes transfer-queue');

  expect(code).toBe(1);
  expect(JSON.parse(stdout).checks).toMatchObject([
    { check: 'alone', reason: 'unavailable' },
    { reason: 'unavailable' },
    { result: 'passed' },
  ]);
});

test('a queue that is not empty exits with 2', async () => {
  broker.send('scratch', { body: 1 });

  expect(await verify('--only bytes')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('"scratch" is not empty'),
  });
});

test('Ctrl-C removes the copies that wait, and exits with 130', async () => {
  const running = verify('--only scheduled-batch lock-renewal');
  await eventually(() => expect(broker.counts('scratch').scheduled).toBeGreaterThan(0));

  running.child.kill('SIGINT');

  expect(await running).toMatchObject({
    code: 130,
    stdout: expect.stringContaining('(interrupted)'),
  });
  expect(Object.values(broker.counts('scratch'))).toEqual([0, 0, 0, 0, 0]);
});
