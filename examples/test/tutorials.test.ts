// Runs the code of getting started and the recipes. scripts/check-docs.js holds the pages to these files.
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

import { startAzurite } from '@holdfast/test-support';

const examples = path.join(__dirname, '..');
const gettingStarted = path.join(examples, 'getting-started');
const recipeTests = path.join(examples, 'recipes', 'test');

function nodeTest(cwd: string, files: string[] = [], settings = {}) {
  const args = ['--test', '--test-reporter=tap', ...files];
  const options = { cwd, env: { ...process.env, ...settings }, timeout: 80_000 };
  return new Promise<{ hasPassed: boolean; output: string }>((resolve) =>
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ hasPassed: !error, output: stdout + stderr }),
    ),
  );
}

describe('getting started', () => {
  test('passes its tests', async () => {
    expect(await nodeTest(gettingStarted)).toEqual({
      hasPassed: true,
      output: expect.stringContaining('# pass 2'),
    });
  });

  test('fails its outage test with the change that the page suggests', async () => {
    const copy = path.join(examples, 'dist', 'getting-started');
    cpSync(gettingStarted, copy, { recursive: true });
    const file = path.join(copy, 'src', 'functions', 'orders.js');
    const source = readFileSync(file, 'utf8');
    writeFileSync(file, source.replace('queueName:', 'retry: { parkInOutage: false }, queueName:'));

    expect(await nodeTest(copy)).toEqual({
      hasPassed: false,
      output: expect.stringMatching(/reason: 'RetriesExhausted'[^]*# pass 1\n# fail 1/),
    });
  });
});

describe('recipes', () => {
  let azurite: Awaited<ReturnType<typeof startAzurite>>;
  beforeAll(async () => void (azurite = await startAzurite()));
  afterAll(() => azurite.close());

  test.each(readdirSync(recipeTests).filter((file) => file.endsWith('.test.js')))(
    '%s',
    async (file) => {
      const settings = { AzureWebJobsStorage: azurite.connectionString };
      expect(await nodeTest(recipeTests, [file], settings)).toEqual({
        hasPassed: true,
        output: expect.stringMatching(/# pass [1-9]/),
      });
    },
  );
});
