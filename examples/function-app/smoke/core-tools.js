// Runs the scenario against the real Functions host, with the settings in local.settings.json.
const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const path = require('node:path');

const { runScenario, startPayments } = require('./scenario');

const directory = path.join(__dirname, '..');
const settingsFile = path.join(directory, 'local.settings.json');

async function main() {
  if (!existsSync(settingsFile))
    throw new Error('Copy local.settings.template.json to local.settings.json, and fill it in.');
  const settings = require(settingsFile).Values;
  const payments = await startPayments();
  // Core Tools lets the environment override local.settings.json.
  const host = spawn('func', ['start'], {
    cwd: directory,
    env: { ...process.env, PAYMENTS_URL: payments.url },
    stdio: 'inherit',
    shell: process.platform === 'win32',
  });
  const hostEnded = new Promise((_resolve, reject) => {
    host.on('error', () =>
      reject(new Error('func did not start. Install Azure Functions Core Tools 4.')),
    );
    host.on('exit', (code) => reject(new Error(`func exited early, with code ${code}.`)));
  });
  try {
    // The archiver runs once a minute, and the host may first have to fetch its extensions.
    await Promise.race([
      hostEnded,
      runScenario({ settings, payments, limitMs: 300_000, between() {} }),
    ]);
  } finally {
    host.kill();
    payments.close();
  }
}

main().then(
  () => console.log('Smoke test passed.'),
  (error) => {
    console.error(`Smoke test failed: ${error.message}`);
    process.exit(1);
  },
);
