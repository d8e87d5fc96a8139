// Installs holdfast into an empty project, and uses it there as a newcomer would.
// It installs the packed tarball or, with --git, this repository's last commit.
const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { createInterface } = require('node:readline');
const { pathToFileURL } = require('node:url');

const { exports: exported, devDependencies, peerDependencies } = require('../package.json');

const root = path.join(__dirname, '..');
const project = fs.mkdtempSync(path.join(tmpdir(), 'holdfast-install-'));
const entries = Object.keys(exported)
  .filter((subpath) => subpath !== './package.json')
  .map((subpath) => path.posix.join('holdfast', subpath));

const run = (command, ...args) =>
  execFileSync(command, args, {
    cwd: project,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
const write = (name, text) => fs.writeFileSync(path.join(project, name), text);
const install = (...specs) =>
  run('npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', ...specs);

function installHoldfast() {
  write('package.json', '{ "private": true }');
  if (process.argv.includes('--git')) return install(`git+${pathToFileURL(root)}`);
  run('npm', 'pack', '--loglevel=error', root);
  return install(`./${fs.readdirSync(project).find((name) => name.endsWith('.tgz'))}`);
}

function loadEveryEntryBothWays() {
  write(
    'load.mjs',
    `import assert from 'node:assert/strict';
     import { createRequire } from 'node:module';
     const require = createRequire(import.meta.url);
     for (const entry of ${JSON.stringify(entries)}) {
       const [required, imported] = [require(entry), await import(entry)];
       assert.notDeepEqual(Object.keys(required), []);
       for (const name of Object.keys(required)) assert.equal(imported[name], required[name], name);
     }
     assert.deepEqual(Object.keys(require.cache).filter((file) => !/node_modules.holdfast.dist/.test(file)), []);`,
  );
  run(process.execPath, 'load.mjs');
}

function runTheDemo() {
  assert.match(run('npx', '--no', '--', 'holdfast', 'demo'), /unaccounted for +0\n/);
}

async function serveTheConsole() {
  const bin = path.join(project, 'node_modules', 'holdfast', 'dist', 'cli.js');
  const child = spawn(process.execPath, [bin, 'console', '--demo', '--no-open'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    for (const file of ['/', '/main.js', '/main.css'])
      assert.equal((await fetch(new URL(file, address))).status, 200);
  } finally {
    child.kill('SIGKILL');
  }
}

function checkTypes() {
  const tools = ['typescript', '@types/node', ...Object.keys(peerDependencies)];
  install(...tools.map((name) => `${name}@${devDependencies[name]}`));
  const program = `${entries.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n')}
    import { ServiceBusClient } from '@azure/service-bus';
    import { TableClient } from '@azure/data-tables';
    import { tableArchive } from 'holdfast/dlq';
    import { startWorker } from 'holdfast/service-bus';
    declare const [bus, table]: [ServiceBusClient, TableClient];
    tableArchive({ connection: table });
    void startWorker<{ id: string }>({ connection: bus, queueName: 'orders', handler: (order) => order.id });
    // @ts-expect-error This fails to fail if the types have become "any".
    void startWorker({ connection: bus, queueName: 1, handler() {} });`;
  for (const [file, module] of [
    ['program.cts', 'node16'],
    ['program.mts', 'node16'],
    ['program.ts', 'preserve'],
  ]) {
    write(file, program);
    const flags = [
      '--strict',
      '--noEmit',
      '--target',
      'es2022',
      '--types',
      'node',
      '--module',
      module,
    ];
    execFileSync('npx', ['--no', '--', 'tsc', ...flags, file], { cwd: project, stdio: 'inherit' });
  }
}

async function main() {
  const steps = [installHoldfast, loadEveryEntryBothWays, runTheDemo, serveTheConsole, checkTypes];
  for (const step of steps) {
    await step();
    console.log(`ok ${step.name}`);
  }
}

main().finally(() => fs.rmSync(project, { recursive: true }));
