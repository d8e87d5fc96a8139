import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { QueueClient } from '@azure/storage-queue';
import { tableArchive } from '@holdfast/dlq-archiver';
import { eventually, startAzurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';

import { clientOf } from './client';
import { deadLetter, orders } from './dead-letters';
import { DIST, launch } from './launch';

const built = (name: string): string => readFileSync(path.join(DIST, name), 'utf8');

test('the page is at most 200 KB of script gzipped, with nothing inline and nothing from elsewhere', () => {
  const scripts = readdirSync(path.join(DIST, 'console-page')).filter((name) =>
    name.endsWith('.js'),
  );

  expect(scripts).toEqual(['main.js']);
  expect(gzipSync(built('console-page/main.js')).length).toBeLessThanOrEqual(200_000);
  expect(built('console-page/index.html')).not.toMatch(
    /<style|style=|\son\w+=|<script(?![^>]* src="\/)|\/\//,
  );
  expect(built('console-page/main.css')).not.toMatch(/url\(|@import/);
});

test('no entry and no other command loads the console', () => {
  const entries = readdirSync(DIST).filter(
    (name) => name.endsWith('.entry.js') || name === 'policies.js',
  );
  const program = `
    for (const entry of ${JSON.stringify(entries)}) require('./' + entry);
    process.argv = ['node', 'holdfast', 'console', '--help'];
    require('./cli.js');
    process.on('exit', () => console.log(Object.keys(require.cache).join()));`;
  const loaded = execFileSync(process.execPath, ['-e', program], { cwd: DIST, encoding: 'utf8' });

  expect(loaded).toContain(path.join(DIST, 'cli.js'));
  expect(loaded).not.toContain(path.join(DIST, 'console.js'));
});

test('Ctrl-C stops a replay cleanly, and no key ever reaches the browser', async () => {
  const [broker, azurite] = await Promise.all([
    startLocalBroker({ queues: { orders: {} } }),
    startAzurite(),
  ]);
  const served = await launch(
    '--connection',
    broker.connectionString,
    '--storage',
    azurite.connectionString,
  );
  try {
    const { get, post, run, start, answers } = clientOf(served.url);
    await deadLetter(broker, orders(60));
    expect(await get('status')).toMatchObject({
      entities: [{ source: 'orders', dead: { count: 60 } }],
      circuits: [],
      problems: [],
      isArchiveMissing: true,
    });
    expect(await get('session')).toMatchObject({
      namespace: expect.stringContaining('127.0.0.1'),
      account: 'holdfast',
    });
    await run({ action: 'archive', selection: {} });
    await post('isolate', { name: 'payments' });
    const [{ id }] = (await get('records')).items;
    expect(await get('record', { id })).toMatchObject({ problems: [] });
    expect(await get('deadLetters', { source: 'missing' })).toHaveProperty('failure');
    await start({ action: 'replay', selection: {} }, { canary: 0, ratePerSecond: 2 });
    await eventually(async () => expect((await get('jobs'))[0].done).toBeGreaterThan(0));

    expect(await served.interrupt()).toBe(0);

    const archive = tableArchive({ connection: azurite.connectionString });
    const { byStatus } = await archive.stats();
    const { active } = broker.counts('orders');
    expect(byStatus).toMatchObject({ replayed: active, archived: 60 - active });
    expect(active).toBeLessThan(60);
    expect((await archive.runs().next()).value).toMatchObject({
      state: 'stopped',
      stopReason: 'aborted',
      totals: { sent: active },
    });
    expect(served.stderr()).toContain(`The replay has stopped, with ${active} of 60 done.`);

    const keys = [broker, azurite].map(
      ({ connectionString }) => /(?:Access|Account)Key=([^;]+)/.exec(connectionString)![1]!,
    );
    for (const key of [...keys, 'Endpoint='])
      expect(answers.join() + served.stderr()).not.toContain(key);
  } finally {
    await served.interrupt();
    await Promise.all([broker.close(), azurite.close()]);
  }
});

test('the demo needs no setting, and a port that is taken is named', async () => {
  const served = await launch('--demo');
  try {
    const { entities, circuits } = await clientOf(served.url).get('status');
    expect(entities.slice(0, 2)).toMatchObject([
      { source: 'orders', archived: { count: 354 } },
      { source: 'refunds', dead: { count: 86 } },
    ]);
    expect(circuits).toMatchObject([{ name: 'payments', state: expect.stringMatching(/open/) }]);
    const { port } = new URL(served.url);
    await expect(launch('--demo', '--port', port)).rejects.toThrow(`Port ${port} is in use.`);
    await expect(launch()).rejects.toThrow('There is no Service Bus connection');
  } finally {
    expect(await served.interrupt()).toBe(0);
  }
});

test('a Storage Queue is peeked, archived and replayed with no namespace', async () => {
  const azurite = await startAzurite();
  const [queue, poison] = ['mail', 'mail-poison'].map(
    (name) => new QueueClient(azurite.connectionString, name),
  );
  await Promise.all([queue!.create(), poison!.create()]);
  await poison!.sendMessage(btoa('{"to":"c1"}'));
  const served = await launch('--storage', azurite.connectionString, '--storage-queue', 'mail');
  try {
    const { get, run } = clientOf(served.url);
    const selection = { source: 'mail', system: 'storagequeue' };
    expect((await get('status')).entities).toMatchObject([
      { kind: 'storage-queue', dead: { count: 1 } },
    ]);
    const [{ id }] = (await get('deadLetters', selection)).items;
    expect((await get('deadLetter', { ...selection, id })).message.body.text).toContain(
      '"to": "c1"',
    );

    expect(await run({ action: 'archive', selection: {} })).toMatchObject({
      state: 'finished',
      done: 1,
    });
    expect(await run({ action: 'replay', selection }, { canary: 0 })).toMatchObject({
      state: 'finished',
      done: 1,
    });
    expect((await queue!.peekMessages()).peekedMessageItems).toMatchObject([
      { messageText: btoa('{"to":"c1"}') },
    ]);
  } finally {
    await served.interrupt();
    await azurite.close();
  }
});
