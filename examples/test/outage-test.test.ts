import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const example = path.join(__dirname, '..', 'outage-test');
const binOf = (name: string, file: string) =>
  path.join(path.dirname(require.resolve(`${name}/package.json`)), file);

function run(args: string[], cwd = example) {
  const env = { ...process.env, NO_COLOR: '1', FORCE_COLOR: undefined };
  const options = { cwd, env, encoding: 'utf8', timeout: 80_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, output: `${stdout}${stderr}`.replace(/^(# )?\{"level".*\n/gm, '') };
}

const nodeTest = ['--test', '--test-reporter=tap', 'worker.test.js', 'function-app.test.js'];
// A busy CI machine may need more than the 5 seconds that Jest and Vitest allow by default.
const patience = '--testTimeout=30000';

test.each([
  ['node:test', nodeTest, '# pass 2'],
  ['Jest', [binOf('jest', 'bin/jest.js'), '-i', '--config={"transform":{}}', patience], '2 passed'],
  ['Vitest', [binOf('vitest', 'vitest.mjs'), 'run', '--globals', patience], '2 passed'],
])('the outage test passes under %s, for a worker and a Function App', (_, args, summary) => {
  expect(run(args)).toEqual({ status: 0, output: expect.stringContaining(summary) });
});

test('both fail with dead letters if messages do not wait out the outage', () => {
  const copy = path.join(__dirname, '..', 'dist', 'outage-test');
  cpSync(example, copy, { recursive: true, filter: (file) => !file.endsWith('node_modules') });
  for (const name of ['worker.test.js', 'function-app.js']) {
    const file = path.join(copy, name);
    const source = readFileSync(file, 'utf8');
    writeFileSync(file, source.replace('handler:', 'retry: { parkInOutage: false }, handler:'));
  }

  const { status, output } = run(nodeTest, copy);
  expect(output).toContain('# fail 2');
  expect(output).toMatch(/reason: 'RetriesExhausted'/);
  expect(status).toBe(1);
});
