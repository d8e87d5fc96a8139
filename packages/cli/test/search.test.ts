import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { tableInbox } from '@holdfast/inbox';
import { stepsIdOf } from '@holdfast/recovery';

import { collect, useArchiveFixture } from '../../dlq-archiver/test/support/fixture';
import { store } from '../../dlq-archiver/test/support/records';
import { TableClient } from '@azure/data-tables';

const CLI = path.join(__dirname, '../../../dist/cli.js');
const fixture = useArchiveFixture();
let directory;

beforeEach(() => {
  directory = mkdtempSync(path.join(tmpdir(), 'holdfast-search-'));
});
afterEach(() => rmSync(directory, { recursive: true }));

/** With `columns`, standard output passes for a terminal of that width. */
function dlq(words, { columns = undefined, env = {} } = {}) {
  const terminal = path.join(directory, `terminal-${columns}.js`);
  const fake = `Object.assign(process.stdout, { isTTY: true, columns: ${columns}, hasColors: () => false });`;
  if (columns) writeFileSync(terminal, fake);
  const preload = columns ? ['--require', terminal] : [];
  const args = [...preload, CLI, 'dlq', ...words.split(' '), '--table', fixture.tableName];
  const options = {
    cwd: directory,
    env: { HOLDFAST_STORAGE: fixture.proxy.connectionString, ...env },
  };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.end();
  });
}

const TRACE =
  'Microsoft.Azure.WebJobs.Host.FunctionInvocationException: Exception while executing function: Orders ---> KeyNotFoundException: No such customer.\r\n   at Shop.Run()\r\n   at Host.Invoke()';

test.each([80, 120])(
  'at %i columns a record is a line, and its ids can be pasted',
  async (columns) => {
    const source = 'order-events/subscriptions/billing-service';
    const letters = [TRACE, 'Another. '.repeat(30)].map((description) => ({
      source,
      messageId: randomUUID(),
      reason: 'MaxDeliveryCountExceeded',
      description,
    }));
    await store(fixture.archive, letters);

    const [list, stats] = await Promise.all([dlq('list', { columns }), dlq('stats', { columns })]);

    const [, first, ...others] = list.stdout.trimEnd().split('\n');
    expect([first, ...others]).toEqual([expect.stringContaining('KeyNot'), expect.any(String)]);
    const [, cause] = /^(\w{8}) +1 .*KeyNotFoundException/m.exec(stats.stdout);
    const [shown, ofCause] = await Promise.all([
      dlq(`show ${first.slice(0, 8)}`, { columns }),
      dlq(`list --cause ${cause} --json`),
    ]);
    expect(JSON.parse(ofCause.stdout)).toMatchObject([{ messageId: letters[0].messageId }]);
    expect(shown.stdout).toContain('Innermost error\n  KeyNotFoundException: No such customer.\n');
    expect(shown.stdout).toMatch(/\n +at Shop.Run\(\)\n +at Host.Invoke\(\)\n/);
    for (const line of (list.stdout + stats.stdout).split('\n'))
      expect(line.length).toBeLessThanOrEqual(columns);
  },
);

test('show gives an edit beside its original, and the run that sent it', async () => {
  const [id] = await store(fixture.archive, [{ body: { total: 1 } }]);
  await fixture.replay({ patch: { total: 2 }, why: 'a typing error', by: 'ops', canary: 0 });

  const { stdout } = await dlq(`show ${id}`);

  expect(stdout).toMatch(/replay by ops\n +Run \S+: a typing error/);
  expect(stdout).toMatch(/\{"total":1\}\n\nEdited body.*\n\{"total":2\}/);
});

test('a replay sends exactly what a search finds', async () => {
  await store(fixture.archive, [{ body: '{"name":"Zo\\u00EB"}' }, { body: { name: 'Ann' } }]);
  const env = { HOLDFAST_SERVICE_BUS: fixture.connection };

  await dlq('replay --where name=Zoë --canary 0 --yes', { env });

  expect((await fixture.peek()).map(({ body }) => JSON.parse(body))).toEqual([{ name: 'Zoë' }]);
});

test('a list says how to go on', async () => {
  const ids = await store(fixture.archive, [{}, {}, {}]);

  const [after] = /--after \S+/.exec((await dlq('list --limit 2')).stderr);

  expect(JSON.parse((await dlq(`list --json ${after}`)).stdout)).toMatchObject([{ id: ids[2] }]);
});

test('every command goes past a damaged row and a body that it cannot search, and says so', async () => {
  const zoe = { body: '{"name":"Zo\\u00EB"}' };
  const [damaged] = await store(fixture.archive, [zoe, zoe, { body: '<a/>' }, { body: {} }]);
  const { connectionString } = fixture.azurite;
  await TableClient.fromConnectionString(connectionString, fixture.tableName, {
    allowInsecureConnection: true,
  }).updateEntity({
    partitionKey: 'orders',
    rowKey: damaged.replace('orders/', 'e_'),
    attempts: 'x',
  });
  const commands = {
    list: /^RECORD.*\n.*\n$/,
    stats: /^1 record:/,
    export: /^\{.*\}\n$/,
    'discard --why x --yes': /^1 record discarded.\n$/,
    'erase --why x --yes': /^Erased 1 record\./,
  };

  for (const [command, result] of Object.entries(commands)) {
    const { code, stdout, stderr } = await dlq(`${command} --where name=Zoë`);
    expect([command, code, stdout]).toEqual([command, 3, expect.stringMatching(result)]);
    expect(stderr.match(/its attempts must be/g)).toHaveLength(1);
    expect(stderr).toContain('1 record could not be searched');
  }
});

test('erase asks first, reaches the inbox, and says what a dead-letter queue still holds', async () => {
  const body = { customer: 'C-7' };
  const stepsId = stepsIdOf('orders', 'key');
  const inbox = tableInbox({ connection: fixture.proxy.connectionString, tableName: 'steps' });
  await inbox.run({ stepsId, name: 'charge' }, () => body);
  await store(fixture.archive, [{ body, properties: { holdfastStepsId: stepsId } }, {}]);
  await fixture.deadLetter([{ body }, { body: {} }]);
  const erase = 'erase --where customer=C-7 --why request --inbox-table';

  const refused = await Promise.all([dlq(`${erase} steps`), dlq(`${erase} stesp --yes`)]);
  expect(refused.map(({ code }) => code)).toEqual([5, 2]);
  expect(await fixture.entries()).toHaveLength(2);

  const env = { HOLDFAST_SERVICE_BUS: fixture.connection };
  expect(await dlq(`${erase} steps --yes`, { env })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Erased 1 record, and the results of 1 step.'),
    stderr: expect.stringContaining('1 dead letter of orders also matches'),
  });
  expect(await dlq(`${erase} steps --yes`)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('may still be in a dead-letter queue'),
  });
  expect(JSON.stringify(await collect(fixture.archive.runs()))).not.toContain('C-7');
});

test('a mistake is named, and nothing is written', async () => {
  const cases = {
    'export -o r.xlsx': 'Name a .csv file',
    'export -o r.xlsx --format csv': 'Name a .csv file',
    'export -o r.parquet': 'no .parquet files',
    'erase --why x --yes': 'Say which records',
    'erase --why x --where customer=': 'a path and a value',
    'list --where a=1 --where a=2': 'one value',
    'list --where a!=1': 'equality',
    'list --cause timeout': 'use --error',
  };

  for (const [words, text] of Object.entries(cases))
    expect(await dlq(words)).toMatchObject({ code: 2, stderr: expect.stringContaining(text) });
  expect(readdirSync(directory)).toEqual([]);
});

test('report writes one page, and overwrites none without being told to', async () => {
  await store(fixture.archive, [{ description: 'No such customer.' }]);

  expect(await dlq('report --title Outage')).toMatchObject({ code: 0 });
  const page = readFileSync(path.join(directory, 'dead-letters.html'), 'utf8');
  expect(page).toMatch(/<h1>Outage<\/h1>.*account .*No such customer/s);
  expect(await dlq('report')).toMatchObject({ code: 5, stderr: expect.stringContaining('--yes') });
  expect(await dlq('report -o r.pdf')).toMatchObject({ code: 2 });
});
