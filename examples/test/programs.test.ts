import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

const examples = path.join(__dirname, '..');
const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: examples });

beforeAll(() => node(require.resolve('typescript/lib/tsc.js'), '--project', '.'), 90_000);

test.each([
  ['flaky-call', ['try 1 failed', 'try 2 failed', 'paid']],
  ['worker', ['order-1: charged 1250 on attempt 3']],
  ['dead-letters', ['order-1: UnknownCurrency', 'replayed 1, and the queue holds 1']],
])('%s runs to its end', async (name, expected) => {
  const { stdout } = await node(`dist/${name}.mjs`);
  const withoutLogLines = stdout
    .trimEnd()
    .split('\n')
    .filter((line) => !line.startsWith('{'));
  expect(withoutLogLines).toEqual(expected);
});
