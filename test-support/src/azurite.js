// Plain JavaScript, so that the demo and the benchmarks can load it without a compile step.
const { spawn } = require('node:child_process');
const { randomBytes } = require('node:crypto');
const { once } = require('node:events');
const { createInterface } = require('node:readline');

const ACCOUNT = 'holdfast';

async function listeningUrls(child) {
  const urls = {};
  for await (const line of createInterface({ input: child.stdout })) {
    const [, service, url] =
      /Azurite (\w+) service is successfully listening at (\S+)/.exec(line) ?? [];
    if (service) urls[service] = url;
    if (urls.Queue && urls.Table) return urls;
  }
  throw new Error('Azurite exited before it was listening.');
}

exports.startAzurite = async function startAzurite() {
  const key = randomBytes(32).toString('base64');
  const onFreeLoopbackPorts = ['blob', 'queue', 'table'].flatMap((service) => [
    `--${service}Host=127.0.0.1`,
    `--${service}Port=0`,
  ]);
  const flags = [
    '--disableTelemetry',
    '--inMemoryPersistence',
    '--silent',
    '--skipApiVersionCheck',
  ];
  const child = spawn(
    process.execPath,
    [require.resolve('azurite/dist/src/azurite.js'), ...flags, ...onFreeLoopbackPorts],
    {
      env: { ...process.env, AZURITE_ACCOUNTS: `${ACCOUNT}:${key}` },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);

  const urls = await listeningUrls(child);
  child.stdout.resume();
  return {
    connectionString: [
      'DefaultEndpointsProtocol=http',
      `AccountName=${ACCOUNT}`,
      `AccountKey=${key}`,
      `QueueEndpoint=${urls.Queue}/${ACCOUNT}`,
      `TableEndpoint=${urls.Table}/${ACCOUNT}`,
    ].join(';'),
    async close() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
};
