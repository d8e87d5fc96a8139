import { createServer } from 'node:http';

import { ensureOk, timeout } from 'holdfast';
import { startWorker } from 'holdfast/service-bus';

const { HOST, PORT = 8080, WAREHOUSE_URL } = process.env;
const warehouse = timeout({ ms: 10_000 });

const worker = await startWorker({
  connection: 'ServiceBus',
  queueName: 'orders',
  stopGraceMs: 20_000,
  async handler(order, { idempotencyKey, signal }) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': idempotencyKey },
      body: JSON.stringify(order),
    };
    await warehouse.execute(
      (call) => fetch(WAREHOUSE_URL, { ...request, signal: call.signal }).then(ensureOk),
      signal,
    );
  },
});

const probes = createServer((request, response) => {
  const { state } = worker.status;
  response.writeHead(state === 'failing' ? 503 : 200).end(state);
}).listen(PORT, HOST);

process.once('SIGTERM', async () => {
  await worker.stop();
  probes.close().closeAllConnections();
});
