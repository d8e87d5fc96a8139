import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { CircuitAdmin } from '@holdfast/fleet';
import { RetryLater } from '@holdfast/policies';
import { answerError, eventually } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { numbered, useArchiveFixture } from '../../dlq-archiver/test/support/fixture';

const CLI = path.join(__dirname, '../../../dist/cli.js');
const BILLING = 'events/subscriptions/billing';
const fixture = useArchiveFixture();
let directory;

const save = (name, content) => writeFileSync(path.join(directory, name), content);
const saveSettings = (Values, name = 'local.settings.json') =>
  save(name, JSON.stringify({ Values }));
const namespace = () => `namespace 127.0.0.1:${fixture.broker.port}`;

beforeEach(async () => {
  await fixture.restartBroker({
    queues: { orders: {}, idle: {}, errors: {}, legacy: { forwardDeadLettersTo: 'errors' } },
    topics: { events: { subscriptions: { billing: {} } } },
  });
  directory = mkdtempSync(path.join(tmpdir(), 'holdfast-namespace-'));
  saveSettings({
    ServiceBus: fixture.connection,
    AzureWebJobsStorage: fixture.azurite.connectionString,
  });
  save('terminal.js', 'process.stdin.isTTY = true;');
});
afterEach(() => rmSync(directory, { recursive: true }));

/** With an `answer`, standard input passes for a terminal on which that is typed. */
function holdfast(words, { answer = undefined, env = {}, onStart = (_child) => {} } = {}) {
  const preload = answer === undefined ? [] : ['--require', './terminal.js'];
  const table = words.startsWith('doctor') ? [] : ['--table', fixture.tableName];
  return new Promise((resolve) => {
    const args = [...preload, CLI, ...words.split(' '), ...table];
    const child = execFile(
      process.execPath,
      args,
      { cwd: directory, env },
      (_error, stdout, stderr) => resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end(answer);
    onStart(child);
  });
}

async function leaveWaiting(count) {
  await fixture.send(numbered(count));
  const worker = await fixture.work(() => {
    throw new RetryLater('Not yet.', { afterMs: 3_600_000 });
  });
  await eventually(() =>
    expect(fixture.broker.counts('orders')).toMatchObject({ scheduled: count, locked: 0 }),
  );
  await worker.stop();
}

test('status and peek need no storage account, and no entity name', async () => {
  saveSettings({ ServiceBus: fixture.connection });
  await fixture.deadLetter(numbered(30, (n) => ({ description: `Order ${n} \x1b[2Jnot found` })));
  const status = await holdfast('status');
  expect(status.code).toBe(0);
  expect(status.stdout).toMatch(/^ACTIVE +WAITING +DEAD +SOURCE\n +0 +0 +30 +orders\n/);
  expect(status.stdout).toContain('legacy forwards its dead letters to errors.');
  expect(status.stderr).toContain(`On ${namespace()}.`);

  const peek = await holdfast(/Next: holdfast (.*?) --table/.exec(status.stderr)[1]);
  expect(peek.stdout.match(/ m-\d+ /g)).toHaveLength(20);
  expect(peek.stdout).toContain('30 dead letters in orders');
  expect(status.stdout + peek.stdout).not.toContain('\x1b');
  expect(fixture.deadLettered()).toBe(30);
});

test('the commands that peek suggests act on exactly the order that it found', async () => {
  await fixture.deadLetter(numbered(5));
  const peek = await holdfast('dlq peek --where n=3 --bodies');
  expect(peek.stdout).toMatch(/m-3 [^]*"n": ?3/);
  expect(peek.stdout).toContain('1 matching dead letter in orders.');
  for (const [, words] of peek.stderr.matchAll(/^ {2}holdfast (.*?) --table/gm))
    await holdfast(`${words} --yes${words.includes('replay') ? ' --canary 0' : ''}`);
  expect((await fixture.peek()).map(({ body }) => String(body))).toEqual(['{"n":3}']);
});

test('a command that finds no records says what is still in the queue', async () => {
  await fixture.deadLetter(numbered(7));
  const commands = ['list --json', 'stats', 'replay --yes'];
  for (const { stderr } of await Promise.all(
    commands.map((words) => holdfast(`dlq ${words} --source orders`)),
  )) {
    expect(stderr).toContain('have not been archived: 7 in orders');
    expect(stderr).not.toContain('No records');
  }
});

test('a topic stands for its subscriptions, and --all for the namespace', async () => {
  await fixture.deadLetter(numbered(2));
  await fixture.deadLetter(numbered(3), { to: 'events', from: BILLING });
  const topic = await holdfast('dlq archive --source events', { answer: 'y\n' });
  expect(topic.stderr).toContain(
    `On ${namespace()}, account holdfast.\nMove 3 dead letters of the topic events`,
  );
  expect(topic.stdout).toMatch(`3  ${BILLING}`);

  expect(await holdfast('dlq archive --all --yes')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Archived 2 dead letters.'),
    stderr: expect.stringContaining('legacy forwards its dead letters to errors'),
  });
});

test('--all --watch goes on until Ctrl-C, and then gives its totals', async () => {
  await fixture.deadLetter(numbered(2));
  await fixture.deadLetter(numbered(3), { to: 'events', from: BILLING });
  let child;
  const watching = holdfast('dlq archive --all --watch --yes', { onStart: (one) => (child = one) });
  try {
    await eventually(() => expect(fixture.deadLettered() + fixture.deadLettered(BILLING)).toBe(0));
  } finally {
    child.kill('SIGINT');
  }
  expect(await watching).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Archived 5 dead letters.'),
    stderr: expect.stringContaining('Stopping.'),
  });
});

test('a replay says what to pass for the records of a subscription, and for no others', async () => {
  await fixture.deadLetter(numbered(2));
  await fixture.deadLetter(numbered(3), { to: 'events', from: BILLING });
  await holdfast('dlq archive --all --yes');
  const { stderr } = await holdfast('dlq replay --dry-run');
  const [, flags] = /^ {2}(--source \S+ --to) RETRY_QUEUE$/m.exec(stderr);
  expect((await holdfast(`dlq replay --yes --canary 0 ${flags} idle`)).code).toBe(0);
  expect(fixture.broker.counts('idle').active).toBe(3);
});

test('finding nothing of a subscription does not speak for its retry queue', async () => {
  const commands = ['list', 'peek', 'erase --why test --dry-run'];
  const results = await Promise.all(
    commands.map((words) => holdfast(`dlq ${words} --source ${BILLING}`)),
  );
  for (const { stderr } of results) expect(stderr).toMatch(/retry\squeue/);
});

test('a dry run shows what triage would do with each cause', async () => {
  const nullReference =
    'System.NullReferenceException: Not set.\r\n   at Shop.TimeoutHandler.Run()';
  await fixture.deadLetter(
    numbered(3, (n) => ({ description: n > 0 ? nullReference : 'Timed out' })),
  );
  const { stdout } = await holdfast('dlq archive --source orders --triage by-cause --dry-run');
  expect(stdout).toMatch(/2 +archived .*NullReference.*\n +1 +sent back .*Timed out/);
  expect(fixture.deadLettered()).toBe(3);
});

test('a file that is named wins over what is exported for another namespace', async () => {
  const other = await startLocalBroker({ queues: { orders: {} } });
  await fixture.deadLetter(numbered(2));
  saveSettings(
    { OrdersBus: fixture.connection, AzureWebJobsStorage: fixture.azurite.connectionString },
    'staging.json',
  );
  const env = { HOLDFAST_SERVICE_BUS: other.connectionString, OrdersBus: other.connectionString };
  const { stdout, stderr } = await holdfast(
    'dlq archive --source orders --settings staging.json --yes',
    { env },
  );
  const { connectionsOpened } = other.stats();
  await other.close();
  expect([stdout, connectionsOpened]).toEqual(['Archived 2 dead letters.\n', 0]);
  expect(stderr).toContain('dlq stats --source orders --settings staging.json');
});

test('a real namespace beside development storage is refused before any connection', async () => {
  // Were the guard to fail, all traffic would end at this proxy.
  const onConnection = jest.fn((socket) => socket.destroy());
  const proxy = createServer(onConnection).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const env = {
    HOLDFAST_SERVICE_BUS: 'Endpoint=sb://shop.invalid/;SharedAccessKeyName=a;SharedAccessKey=b',
    HOLDFAST_WEB_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  };
  const results = await Promise.all(
    ['dlq archive --all -y', 'retries cancel --why test -y'].map((words) =>
      holdfast(words, { env }),
    ),
  );
  proxy.close();
  for (const result of results)
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('development storage'),
    });
  expect(onConnection).not.toHaveBeenCalled();
});

test('retries are listed, cancelled by a field of the body, and hurried after a reset', async () => {
  await leaveWaiting(4);
  expect((await holdfast('retries list')).stdout.match(/ m-\d .* (59m|1h).* orders/g)).toHaveLength(
    4,
  );
  expect(
    await holdfast('retries cancel --where n=2 --why withdrawn', { answer: 'y\n' }),
  ).toMatchObject({
    code: 0,
    stdout: '1 retry archived and cancelled.\n',
  });
  expect(await fixture.entries()).toMatchObject([{ messageId: 'm-2', description: 'withdrawn' }]);

  await new CircuitAdmin({
    connection: fixture.azurite.connectionString,
    tableName: fixture.tableName,
  }).isolate('payments');
  expect((await holdfast('circuit reset payments')).stderr).toContain('holdfast retries hurry');
  expect(fixture.broker.counts('orders').scheduled).toBe(3);
  const reset = await holdfast('circuit reset payments', { answer: 'y\n' });
  expect(reset.stderr).toContain('Hurry 3 retries of orders?');
  expect(fixture.broker.counts('orders')).toMatchObject({ scheduled: 0, active: 3 });
}, 60_000);

test('the replay that a cancel suggests leaves out what was cancelled earlier', async () => {
  await leaveWaiting(3);
  await holdfast('retries cancel --where n=0 --why withdrawn --yes');
  const { stderr } = await holdfast('retries cancel --why maintenance --yes');
  const [, words] = /replay them later: holdfast (.*?) --table/.exec(stderr);
  await holdfast(`${words} --yes --canary 0`);
  expect(await fixture.entries({ status: 'discarded' })).toMatchObject([{ messageId: 'm-0' }]);
  expect((await holdfast('dlq runs')).stdout).toMatch(/cancel +2 done/);
});

test('a hurry that was agreed to after a reset does not fail in silence', async () => {
  await leaveWaiting(1);
  const { tableName } = fixture;
  await new CircuitAdmin({ connection: fixture.azurite.connectionString, tableName }).isolate(
    'api',
  );
  const { connectionString } = fixture.proxy;
  saveSettings({ ServiceBus: fixture.connection, AzureWebJobsStorage: connectionString });
  fixture.proxy.intercept = ({ url }, response) =>
    url.includes('deadletters') && answerError(response, 403, 'AuthorizationFailure');

  expect(await holdfast('circuit reset api', { answer: 'y\n' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('is closed'),
    stderr: expect.stringContaining('AuthorizationFailure'),
  });
}, 60_000);

test('doctor takes the whole namespace, and refuses an empty host.json', async () => {
  const { findings, unchecked } = JSON.parse((await holdfast('doctor --json')).stdout);
  expect(new Set(findings.map(({ subject }) => subject))).toEqual(
    new Set(['orders', 'idle', 'errors', 'legacy', BILLING]),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ problem: expect.stringMatching(/its dead letters to .*errors/) }),
  );
  expect(unchecked).toContainEqual(expect.objectContaining({ check: 'retry-queue' }));

  const { stdout } = await holdfast('doctor');
  expect(stdout.match(/Turn on dead-lettering on expiry/g)).toHaveLength(1);
  expect(stdout).toMatch(/Also: .*orders/);

  save('host.json', '\uFEFF \r\n');
  expect(await holdfast('doctor')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('host.json is empty'),
  });
});
