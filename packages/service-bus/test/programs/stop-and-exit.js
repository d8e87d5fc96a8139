// Handles three messages, stops, and prints whatever would still keep the process alive.
const { setTimeout: sleep } = require('node:timers/promises');

const { ServiceBusClient } = require('@azure/service-bus');

const { startWorker } = require('../../../../dist/service-bus.entry');

async function main(connection, settings) {
  const { ownClient, ...options } = JSON.parse(settings);
  const client = ownClient && new ServiceBusClient(connection);
  let handled = 0;
  const worker = await startWorker({
    connection: client ?? connection,
    queueName: 'orders',
    ...options,
    handler: () => handled++,
  });
  while (handled < 3) await sleep(20);
  await sleep(200);
  await worker.stop();
  await client?.close();
  await sleep(500);
  console.log(
    JSON.stringify(process.getActiveResourcesInfo().filter((kind) => kind !== 'PipeWrap')),
  );
  process.exit();
}

main(...process.argv.slice(2));
