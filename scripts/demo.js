// Runs `holdfast demo` with its archive in Azurite.
const { spawn } = require('node:child_process');
const { once } = require('node:events');

const { startAzurite } = require('../test-support/src/azurite');

async function main() {
  const azurite = await startAzurite();
  const demo = spawn(
    process.execPath,
    [require.resolve('../dist/cli.js'), 'demo', '--storage', 'Azurite'],
    {
      env: { ...process.env, Azurite: azurite.connectionString },
      stdio: 'inherit',
    },
  );
  const [exitCode] = await once(demo, 'exit');
  await azurite.close();
  process.exitCode = exitCode ?? 1;
}

main();
