// Plain JavaScript, like azurite.js. Only Azurite's launcher starts its telemetry, and this skips it.
const { randomBytes } = require('node:crypto');

const ACCOUNT = 'holdfast';
// An idle connection is closed by real time, which could race with a request.
const KEEP_ALIVE_SECONDS = 3_600;

exports.startAzuriteQueues = async function startAzuriteQueues() {
  const key = randomBytes(32).toString('base64');
  process.env.AZURITE_ACCOUNTS = `${ACCOUNT}:${key}`;
  const { default: Configuration } = require('azurite/dist/src/queue/QueueConfiguration.js');
  const { default: QueueServer } = require('azurite/dist/src/queue/QueueServer.js');
  const configuration = Object.assign(new Configuration('127.0.0.1', 0, KEEP_ALIVE_SECONDS), {
    enableAccessLog: false,
    isMemoryPersistence: true,
    skipApiVersionCheck: true,
  });
  const server = new QueueServer(configuration);
  await server.start();
  return {
    connectionString: [
      'DefaultEndpointsProtocol=http',
      `AccountName=${ACCOUNT}`,
      `AccountKey=${key}`,
      `QueueEndpoint=${server.getHttpServerAddress()}/${ACCOUNT}`,
    ].join(';'),
    close: () => server.close(),
  };
};
