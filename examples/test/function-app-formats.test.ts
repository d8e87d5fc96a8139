import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

import { startAzurite } from '@holdfast/test-support';
import { build } from 'esbuild';
import rhea from 'rhea';

const fixtures = path.join(__dirname, 'function-app-formats');
const source = path.join(fixtures, 'app.mjs');
// Far from any node_modules, so a bundle that needs one fails.
const elsewhere = mkdtempSync(path.join(tmpdir(), 'holdfast-'));
const oldestLibrary = require.resolve('@azure/functions-oldest', {
  paths: [path.join(__dirname, '../../packages/functions')],
});

let azurite;
beforeAll(async () => (azurite = await startAzurite()));
afterAll(async () => {
  await azurite.close();
  for (const directory of [elsewhere, path.join(fixtures, 'dist')])
    rmSync(directory, { recursive: true, force: true });
});

async function built(outfile, options = {}) {
  await build({
    entryPoints: [source],
    outfile,
    platform: 'node',
    format: 'cjs',
    logLevel: 'error',
    ...options,
  });
  return outfile;
}

const bundled = (name, alias = {}) =>
  built(path.join(elsewhere, name), { bundle: true, external: ['@azure/functions-core'], alias });

test.each([
  ['ESM', 'esm', () => source],
  ['CommonJS', 'cjs', () => built(path.join(fixtures, 'dist', 'app.cjs'))],
  ['an esbuild bundle', 'bundle', () => bundled('app.cjs')],
  [
    'a bundle with @azure/functions 4.9.0',
    'oldest',
    () => bundled('oldest.cjs', { '@azure/functions': oldestLibrary }),
  ],
])(
  'every kind of function works in %s, and the process then exits',
  async (_name, Jobs, prepare) => {
    const env = {
      ...process.env,
      APP: await prepare(),
      AzureWebJobsStorage: azurite.connectionString,
      Jobs,
    };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [path.join(fixtures, 'run.mjs')],
      { env, timeout: 45_000 },
    );

    const both = ['reschedule', 'dead-letter'];
    expect(JSON.parse(stdout.split('\n').find((line) => line.startsWith('{"one"')))).toEqual({
      one: both,
      many: both,
      migrated: both,
      sessions: both,
      storage: both,
      topic: ['reschedule'],
      topicRetry: ['dead-letter'],
      archived: 1,
      healthy: false,
    });
  },
  60_000,
);

test('a successful invocation loads no Azure SDK or gRPC, and opens no socket', async () => {
  const message = rhea.message.encode({ body: rhea.message.data_section(Buffer.from('"order"')) });
  const envelope = Buffer.concat([Buffer.alloc(16), message]).toString('hex');
  const env = {
    Bus: 'Endpoint=sb://127.0.0.1;SharedAccessKeyName=unused;SharedAccessKey=unused',
    AzureWebJobsStorage: azurite.connectionString,
  };
  const script = path.join(fixtures, 'one-success.js');
  const { stdout } = await promisify(execFile)(process.execPath, [script, envelope], { env });

  const { packages, ...report } = JSON.parse(stdout);
  expect(report).toEqual({ handled: ['order', 'job'], sockets: 0, hasArchiver: false });
  expect(packages).toContain('rhea');
  expect(
    packages.filter((name) => /^@(azure.(?!functions)|connectrpc)|pino|protobuf/.test(name)),
  ).toEqual([]);
});
