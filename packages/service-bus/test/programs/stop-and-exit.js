// Handles three messages, stops, and prints whatever would still keep the process alive.
const { setTimeout: sleep } = require('node:timers/promises');

const { startWorker } = require('../../../../dist/service-bus.entry');

async function main(connection, sessions) {
  let handled = 0;
  const worker = await startWorker({
    connection,
    queueName: 'orders',
    sessions: sessions === 'true',
    handler: () => handled++,
  });
  while (handled < 3) await sleep(20);
  await sleep(200);
  await worker.stop();
  await sleep(500);
  console.log(
    JSON.stringify(process.getActiveResourcesInfo().filter((kind) => kind !== 'PipeWrap')),
  );
  process.exit();
}

main(...process.argv.slice(2));
