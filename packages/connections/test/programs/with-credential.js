// Handles one message, and reads one row, with nothing but a credential that gives out `token`.
const { startWorker } = require('../../../../dist/service-bus.entry');
const { tableClient } = require('../../../../dist/connections');

async function main(busPort, tablePort, token) {
  const credential = {
    getToken: async () => ({ token, expiresOnTimestamp: Date.now() + 3_600_000 }),
  };
  let handler;
  const handled = new Promise((resolve) => (handler = resolve));
  const connection = { endpoint: `sb://127.0.0.1:${busPort}/`, credential };
  const worker = await startWorker({ connection, queueName: 'orders', handler });
  console.log(await handled);
  await worker.stop();
  await tableClient({ endpoint: `https://127.0.0.1:${tablePort}`, credential }, 'rows').getEntity(
    'a',
    'b',
  );
}

main(...process.argv.slice(2));
