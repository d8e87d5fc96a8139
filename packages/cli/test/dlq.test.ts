import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from '../../dlq-archiver/test/support/fixture';

const CLI = path.join(__dirname, '../../../dist/cli.js');
const fixture = useArchiveFixture();
let directory;

const inDirectory = (name) => path.join(directory, name);
const saveSettings = (Values) =>
  writeFileSync(inDirectory('local.settings.json'), JSON.stringify({ Values }));

beforeEach(() => {
  directory = mkdtempSync(path.join(tmpdir(), 'holdfast-dlq-'));
  saveSettings({
    AzureWebJobsStorage: fixture.proxy.connectionString,
    OrdersBus: fixture.connection,
  });
  writeFileSync(inDirectory('terminal.js'), 'process.stdin.isTTY = true;');
});
afterEach(() => rmSync(directory, { recursive: true }));

/** With an `answer`, standard input passes for a terminal on which that is typed. */
function dlq(words, { answer = undefined, env = {}, onStart = (_child) => {} } = {}) {
  const preload = answer === undefined ? [] : ['--require', inDirectory('terminal.js')];
  const given = Array.isArray(words) ? words : words.split(' ');
  const args = [...preload, CLI, 'dlq', ...given, '--table', fixture.tableName];
  return new Promise((resolve) => {
    const options = { cwd: directory, env, encoding: 'buffer' } as const;
    const child = execFile(process.execPath, args, options, (_error, bytes, stderr) =>
      resolve({ code: child.exitCode, bytes, stdout: String(bytes), stderr: String(stderr) }),
    );
    child.stdin.end(answer);
    onStart(child);
  });
}

const json = async (words) => JSON.parse((await dlq(`${words} --json`)).stdout);

test('a night on call: archive, look, replay, discard the rest, prune', async () => {
  const fields = (n) =>
    n < 58 ? { description: `order ${n} failed` } : { reason: 'OutcomeUnknown' };
  await fixture.deadLetter(numbered(60, fields));
  await fixture.work(() => {});

  expect(await dlq('archive --queue orders', { answer: 'y\n' })).toMatchObject({
    code: 0,
    stdout: 'Archived 60 dead letters.\n',
    stderr: expect.stringContaining('Move 60 dead letters of orders'),
  });
  const { stdout: stats } = await dlq('stats --source orders --since 2h');
  expect(stats).toMatch(/^\w{8} +58 .* {2}Broken +order <n> failed$/m);
  expect(stats).toMatch(/Z +\d+ {2}█{40}$/m);

  const listed = await dlq('list');
  expect(listed.stdout.trimEnd().split('\n')).toHaveLength(51);
  expect(listed.stderr).toContain('the oldest 50');
  expect(await json('list')).toHaveLength(60);

  const replayed = await dlq('replay --source orders --rate 1000', { answer: 'yes\n' });
  expect(replayed.stderr).toContain('Send 58 messages at 1000 a second');
  expect(replayed).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/58 {2}sent\n +2 {2}held back/),
  });

  expect((await dlq('stats')).stderr).toContain('--status archived');
  expect(await json('stats --queue orders --status archived')).toMatchObject({ total: 2 });
  expect(await json('stats --queue other')).toMatchObject({ total: 0 });

  expect(await json('discard --source orders --why checked --yes')).toEqual({
    matched: 2,
    discarded: 2,
  });
  expect(await json('prune --older-than 0s --yes')).toEqual({ matched: 60, deleted: 60 });
  expect(await json('list')).toEqual([]);
});

test('nothing changes without a yes, or in a dry run', async () => {
  const before = await fixture.archived(numbered(3));
  await fixture.deadLetter(numbered(3));
  const commands = [
    'archive --queue orders',
    'replay',
    'discard --all --why x',
    'prune --older-than 0s --include-archived',
  ];

  for (const command of commands) {
    const results = await Promise.all([
      dlq(command),
      dlq(command, { answer: '\n' }),
      dlq(`${command} --dry-run --yes`),
    ]);
    expect(results.map(({ code }) => code)).toEqual([5, 5, 0]);
    for (const { stdout, stderr } of results)
      expect(stdout + stderr).toMatch(/\b3 (dead letters|records)/);
  }

  expect(await fixture.entries()).toEqual(before);
  expect(fixture.broker.counts('orders')).toMatchObject({ active: 0, deadLettered: 3 });
});

test('archive counts a long queue by peeking when its key has no Manage right', async () => {
  await fixture.deadLetter(numbered(300));
  const env = { HOLDFAST_SERVICE_BUS: fixture.broker.connectionStringWith({ rights: ['Listen'] }) };

  expect((await dlq('archive --queue orders --dry-run')).stdout).toBe(
    'orders has 300 dead letters.\n',
  );
  expect((await dlq('archive --queue orders --dry-run', { env })).stdout).toMatch(
    /has at least \d+ dead/,
  );
});

test('archive warns once about a transfer dead-letter queue that it may not read', async () => {
  await fixture.deadLetter(numbered(2));
  const entity = 'orders/$Transfer/$DeadLetterQueue';
  fixture.broker.refuse({ operation: 'peek', entity, error: 'UnauthorizedAccess' });

  const { code, stdout, stderr } = await dlq('archive --queue orders --yes');

  expect([code, stdout]).toEqual([0, 'Archived 2 dead letters.\n']);
  expect(stderr.match(/cannot be read, and is skipped.*UnauthorizedAccess/g)).toHaveLength(1);
});

test('a replay that matches nothing says where to look', async () => {
  await fixture.archived(numbered(1));

  expect((await dlq('replay --source ordres --yes')).stderr).toMatch(
    /does not exist.*\n.*--status/,
  );
});

test('a list finds a message by text in its body', async () => {
  const entries = await fixture.archived(numbered(12));

  expect(await json('list --containing :7}')).toEqual([
    (await json('list')).find(({ messageId }) => messageId === 'm-7'),
  ]);
  expect(await json(`list --containing :7} --id ${entries[0].id}`)).toEqual([]);
  expect(await json('list --containing :1 --limit 2')).toHaveLength(2);
});

test('of the records of one message, show takes the one that still waits', async () => {
  await fixture.archived(numbered(1, () => ({ reason: 'First' })));
  await fixture.archive.discard({ filter: { reason: 'First' }, reason: 'seen' });
  await fixture.archived(numbered(1, () => ({ reason: 'Second' })));

  const { code, stdout, stderr } = await dlq('show m-0 --json');

  expect([code, JSON.parse(stdout).reason]).toEqual([0, 'Second']);
  expect(stderr).toMatch(/discarded.*First/);
});

test("a subscription's path is taken for a subscription, and never stored as a queue", async () => {
  const source = 'events/subscriptions/billing';
  fixture.broker.createTopic('events', { subscriptions: { billing: {} } });
  const deadLetter = (messageId) =>
    fixture.deadLetter([{ messageId, body: 1 }], { to: 'events', from: source });

  await deadLetter('alone');
  expect((await dlq(`archive --queue ${source} --yes`)).stderr).toContain('Without --retry-queue');
  await deadLetter('with-queue');
  const { stderr } = await dlq(`archive --source ${source} --retry-queue orders --yes`);

  expect(stderr).not.toContain('Without');
  expect((await fixture.entries({ source })).map(({ target }) => target)).toEqual([
    undefined,
    'orders',
  ]);
});

test('a replay takes a rate with a unit, as a rehearsal does', async () => {
  await fixture.archived(numbered(10));

  expect((await dlq('replay --rate 20/min')).stderr).toContain('at 0.33 a second (about 30s)');
});

test('a list names a reason once', async () => {
  const cause = { reason: 'PermanentError', description: 'PermanentError: no card' };
  await fixture.archived(numbered(1, () => cause));

  expect((await dlq('list')).stdout).toMatch(/ {2}PermanentError: no card$/m);
});

test('a failing canary stops the replay, and says why', async () => {
  await fixture.archived(numbered(30));
  await fixture.work(() => Promise.reject(new Error('down')));

  const { code, stdout, stderr } = await dlq('replay --yes --json');

  expect([code, JSON.parse(stdout)]).toMatchObject([3, { matched: 30, sent: 10, pending: 20 }]);
  expect(stderr).toContain('Stopped. The canary failed in orders');
});

test('Ctrl-C ends a replay cleanly, with totals for all that matched', async () => {
  await fixture.archived(numbered(100));
  const onStart = (child) =>
    eventually(() => expect(fixture.broker.counts('orders').active).toBeGreaterThan(0)).then(() =>
      child.kill('SIGINT'),
    );

  const { code, stdout } = await dlq('replay --yes --json --canary 0 --rate 4', { onStart });

  const sent = fixture.broker.counts('orders').active;
  expect([code, JSON.parse(stdout)]).toMatchObject([
    130,
    { matched: 100, sent, pending: 100 - sent },
  ]);
  expect(await fixture.entries({ status: 'replayed' })).toHaveLength(sent);
});

describe("a message's text", () => {
  const hostile = '=HYPERLINK("x")\x1b[2J\x9b\u202e\r';
  const body = Buffer.from(`${hostile} password=hunter2`);

  beforeEach(() =>
    fixture.archived([
      {
        messageId: hostile,
        body,
        applicationProperties: { [hostile]: hostile, apiKey: 'hunter2' },
        reason: `@${hostile}`,
        description: `+${hostile} AccountKey=hunter2`,
      },
      { messageId: 'binary', body: Buffer.from([0xff, 0x00, 0x1b]) },
    ]),
  );

  test('cannot drive the terminal, and its secrets are masked for reading', async () => {
    const forReading = await Promise.all([
      dlq('list'),
      dlq('stats'),
      dlq(['show', hostile]),
      dlq('discard --all --why x'),
    ]);
    const exact = await Promise.all([
      dlq('export'),
      dlq('export --format csv'),
      dlq('list --json'),
    ]);

    for (const { stdout, stderr } of [...forReading, ...exact]) {
      expect(stdout + stderr).toContain('\\u001b');
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
    for (const { stdout, stderr } of forReading) expect(stdout + stderr).not.toContain('hunter2');
  });

  test('is exact in JSON and with --body, and no formula in CSV', async () => {
    const lines = (await dlq('export')).stdout.trimEnd().split('\n');
    const bodies = lines
      .map((line) => JSON.parse(line).message)
      .map((one) => Buffer.from(one.body, one.bodyEncoding));
    expect(bodies).toEqual([body, Buffer.from([0xff, 0x00, 0x1b])]);
    expect((await dlq('show binary --body')).bytes).toEqual(bodies[1]);

    expect((await dlq('export --output out.csv')).stderr).toContain('Wrote 2 records to out.csv.');
    const csv = readFileSync(inDirectory('out.csv'), 'utf8');
    expect(csv).toMatch(/^\uFEFF"id",/);
    expect(csv.match(/,"'[=+@]/g)).toHaveLength(4);
    expect(csv).not.toMatch(/,"?[=+@]/);
    expect((await dlq('export --output out.csv')).code).toBe(5);
  });
});

test('mistakes have their exit code and a message that names them, and never a key', async () => {
  await fixture.archived(numbered(2, () => ({ messageId: 'twin' })));
  const wrongKey = fixture.proxy.connectionString.replace(
    /AccountKey=[^;]+/,
    'AccountKey=c2VjcmV0',
  );
  const cases = [
    ['show nothing', 4, 'No record or message has the id "nothing"'],
    ['show twin', 2, 'Several records'],
    ['list --since yesterday', 2, 'such as 2h'],
    ['list --since 1h --until 2h', 2, '--since must be earlier'],
    ['list --source a --source b', 2, 'takes one value'],
    [['replay', '--yes', '--source', ''], 2, 'It is empty'],
    ['discard --why x --yes', 2, 'Say which records'],
    ['export --output absent/out.csv', 2, 'Cannot write absent/out.csv'],
    ['archive --topic events', 2, '--subscription'],
    ['archive --queue missing', 1, 'Check its name'],
    ['list --storage Missing', 2, '"Missing" is not set'],
    [`list --storage ${wrongKey}`, 1, 'the key or role'],
    [`list --limit ${wrongKey}`, 2, 'AccountKey=***'],
  ];

  for (const [words, code, text] of cases) {
    const result = await dlq(words);
    expect({ words, ...result }).toMatchObject({
      code,
      stdout: '',
      stderr: expect.stringContaining(text),
    });
    expect(result.stderr).not.toContain('c2VjcmV0');
  }
});

test('output to a pipe has no colours, also in a build pipeline', async () => {
  await fixture.deadLetter(numbered(1));
  await dlq('archive --queue orders --yes');
  const { stdout } = await dlq('stats', { env: { CI: 'true' } });
  expect(stdout).toContain('COUNT');
  expect(stdout).not.toContain('\x1b');
});

test('a flag beats the environment, which beats the file, and several candidates must be chosen from', async () => {
  const storage = fixture.proxy.connectionString;
  const count = (flags, env) => dlq(`archive --queue %QUEUE% --dry-run${flags}`, { env });
  saveSettings({
    AzureWebJobsStorage: 'broken=',
    One: fixture.connection,
    Two: fixture.connection,
    queue: 'orders',
  });

  expect((await count('', { AzureWebJobsStorage: storage })).stderr).toContain('One, Two');
  expect((await count(' --connection two', { AzureWebJobsStorage: storage })).code).toBe(0);
  expect((await count(` --connection ${fixture.connection} --storage ${storage}`)).code).toBe(0);
  expect(
    (await count(` --connection One --storage ${storage}`, { HOLDFAST_STORAGE: 'broken=' })).code,
  ).toBe(0);
});

test('a gzipped body is shown and searched as its text, and handed over as its bytes', async () => {
  const body = gzipSync(JSON.stringify({ name: 'Zoë'.repeat(20) }));
  const applicationProperties = { 'Content-Encoding': 'gzip' };
  const [{ id }] = await fixture.archived(numbered(1, () => ({ body, applicationProperties })));

  expect((await dlq(`show ${id}`)).stdout).toMatch(/bytes, decoded\)\n\{"name":"ZoëZoë/);
  expect(await json('list --containing ZoëZoëZoë')).toMatchObject([{ id }]);
  expect((await dlq(`show ${id} --body`)).bytes).toEqual(body);
});
