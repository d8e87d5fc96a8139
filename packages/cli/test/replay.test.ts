import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { tableInbox } from '@holdfast/inbox';
import { PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from '../../dlq-archiver/test/support/fixture';
import { store } from '../../dlq-archiver/test/support/records';

const CLI = path.join(__dirname, '../../../dist/cli.js');
const fixture = useArchiveFixture();
let directory;

beforeEach(() => (directory = mkdtempSync(path.join(tmpdir(), 'holdfast-replay-'))));
afterEach(() => rmSync(directory, { recursive: true }));

function dlq(words, { env = {}, onStart = (_child) => {} } = {}) {
  const given = Array.isArray(words) ? words : words.split(' ');
  const args = [CLI, 'dlq', ...given, '--table', fixture.tableName];
  const settings = {
    HOLDFAST_STORAGE: fixture.proxy.connectionString,
    HOLDFAST_SERVICE_BUS: fixture.connection,
    TMPDIR: directory,
    ...env,
  };
  return new Promise((resolve) => {
    const options = { cwd: directory, env: settings };
    const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end();
    onStart(child);
  });
}

/** An editor that saves what `change` makes of the text. */
function editor(change) {
  const script = path.join(directory, 'editor.js');
  const source = `const fs = require('fs'), file = process.argv[2];
    fs.writeFileSync(file, (${change})(fs.readFileSync(file, 'utf8')));`;
  writeFileSync(script, source);
  return { env: { EDITOR: `"${process.execPath}" "${script}"` } };
}

test('a few records that fail again end with 3, and their run leads to the new records', async () => {
  await fixture.archived(numbered(3));
  await fixture.work(({ n }) =>
    n > 0 ? Promise.reject(new PermanentError('no card')) : undefined,
  );

  const { code, stderr } = await dlq(['replay', '--yes', '--why', 'API is \u001b[2Jback']);

  expect([code, stderr]).toEqual([3, expect.stringContaining('The canary failed')]);
  await eventually(() => expect(fixture.deadLettered()).toBe(2));
  await fixture.drain();
  const [{ id: newRecord }] = await fixture.entries({ status: 'archived', messageId: 'm-1' });
  const [, runId] = /dlq runs (\S+)/.exec(stderr);
  const [runs, run, shown] = await Promise.all([
    dlq('runs'),
    dlq(`runs ${runId}`),
    dlq('show m-1'),
  ]);
  expect(runs.stdout).toMatch(new RegExp(`${runId} +replay +3 sent \\(stopped\\).*API is`));
  expect(runs.stdout + run.stdout).not.toContain('\u001b');
  expect(run.stdout).toMatch(/1 {2}gone from the queue.*\n +2 {2}dead-lettered again/);
  expect(run.stdout).toMatch(new RegExp(`m-1 +dead +${newRecord} +PermanentError: no card`));
  expect(shown.stdout).toContain('A replay of orders/');
});

test('a killed replay shows as unfinished', async () => {
  await fixture.archived(numbered(40));
  const onStart = (child) =>
    eventually(
      () => expect(fixture.broker.counts('orders').active).toBeGreaterThan(0),
      20_000,
    ).finally(() => child.kill('SIGKILL'));

  await dlq('replay --yes --canary 0 --rate 4', { onStart });

  expect((await dlq('runs')).stdout).toMatch(/replay +unfinished/);
});

test('a patch is shown before it is sent, and keeps a long number of its own', async () => {
  await fixture.archived(numbered(5));
  const patch = ['replay', '--canary', '0', '--patch', '{"n":12345678901234567890}'];

  const [asked, bad] = await Promise.all([dlq(patch), dlq('replay --patch {n:1}')]);

  expect([asked.code, bad.code]).toEqual([5, 2]);
  expect(asked.stderr).toMatch(/- +"n": 0\n +\+ +"n": 12345678901234567890\n[^]*first 3 of 5./);
  expect(await fixture.peek()).toEqual([]);
  expect(await dlq([...patch, '--yes'])).toMatchObject({ code: 0 });
  expect(String((await fixture.peek())[4].body)).toBe('{"n":12345678901234567890}');
});

test('an edit is sent only if it is changed and valid, and is never lost', async () => {
  await fixture.archived(numbered(1));
  const seen = [];
  await fixture.work((body) => void seen.push(body));
  const edit = (change) => dlq('edit m-0 --yes', editor(change));

  expect(await edit('(text) => text')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('changes nothing'),
  });
  expect(await edit('() => process.exit(1)')).toMatchObject({ code: 5 });
  expect(readdirSync(directory)).toEqual(['editor.js']);
  const invalid = await edit('(text) => text + ","');
  expect(invalid).toMatchObject({ code: 3, stdout: expect.stringContaining('not valid JSON') });
  expect(existsSync(/--file: (.*)/.exec(invalid.stderr)[1])).toBe(true);
  expect(seen).toEqual([]);

  expect(await edit('(text) => text.replace("0", "7")')).toMatchObject({ code: 0 });

  expect(seen).toEqual([{ n: 7 }]);
  expect((await dlq('show m-0')).stdout).toMatch(/{"n":0}\n\nEdited body.*\n{"n":7}/);
  expect(await edit('(text) => text.replace("0", "8")')).toMatchObject({ code: 3 });
});

test('a step in doubt is marked as finished, and the replay warns before it goes on', async () => {
  const inbox = tableInbox({ connection: fixture.azurite.connectionString });
  const seen = { charges: 0, results: [] };
  const charge = () => {
    seen.charges++;
    throw new Error('No answer.');
  };
  await fixture.work(
    async (_body, { once }) => void seen.results.push(await once('charge', charge)),
    { inbox },
  );
  await fixture.send(numbered(1));
  await eventually(() => expect(fixture.deadLettered()).toBe(1));
  await fixture.drain();
  const mark = ['mark-finished', 'm-0', '--result', '"ch_42"'];

  const [shown, asked, held] = await Promise.all([dlq('show m-0'), dlq(mark), dlq('replay --yes')]);
  expect(shown.stdout).toContain('holdfast dlq mark-finished');
  expect([asked.code, held.code]).toEqual([5, 3]);
  expect(held.stderr).not.toContain('will be made again');
  expect(await dlq([...mark, '--yes'])).toMatchObject({ code: 0 });
  const replayed = await dlq('replay --reason outcomeunknown --yes');

  expect(replayed).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('will be made again'),
  });
  expect(seen).toEqual({ charges: 1, results: ['ch_42'] });
  expect((await dlq('runs')).stdout).toMatch(/replay +1 sent.*\n.*mark-finished +1 finished/);
});

test('--keep-message-id keeps the ids, and is refused where duplicate detection may drop them', async () => {
  await fixture.archived(numbered(2));
  fixture.broker.createQueue('unique', { duplicateDetectionWindowMs: 600_000 });
  const keeping = 'replay --yes --canary 0 --keep-message-id';

  expect(await dlq(`${keeping} --to unique`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/duplicate/i),
  });
  expect(fixture.broker.counts('unique').active).toBe(0);

  expect(await dlq(keeping)).toMatchObject({ code: 0 });
  expect((await fixture.peek()).map(({ messageId }) => messageId)).toEqual(['m-0', 'm-1']);
});

test('a discarded record, such as a cancelled retry, can be edited and sent', async () => {
  await fixture.archived(numbered(1));
  await fixture.archive.discard({ filter: {}, reason: 'to be fixed' });

  await dlq('edit m-0 --yes --canary 0', editor('(text) => text.replace("0", "7")'));

  expect(String((await fixture.peek())[0].body)).toBe('{"n":7}');
});

test("another namespace's records are touched only if --host names it", async () => {
  const host = 'other.example';
  await store(fixture.archive, [{ host, enqueuedAt: 0, archivedAt: new Date(0) }]);
  const discard = 'discard --source orders --why test --yes';
  const commands = [
    discard,
    'erase --source orders --why test --yes',
    'prune --older-than 1d --include-archived --yes',
    'report',
  ];

  for (const { code, stderr } of await Promise.all(commands.map((words) => dlq(words))))
    expect([code, stderr]).toEqual([2, expect.stringMatching(/other\.example[^]*--host/)]);

  await fixture.archived(numbered(1));
  expect(await dlq(`${discard} --host ${host}`)).toMatchObject({ code: 0 });
  expect(await fixture.entries({ status: 'discarded' })).toMatchObject([{ host }]);
});
