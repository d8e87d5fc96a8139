// Protects an HTTP call. The server answers 503 twice, and the caller never notices.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

import { circuitBreaker, compose, ensureOk, exponential, retry, timeout } from 'holdfast';

let requests = 0;
const server = createServer((_request, response) =>
  response.writeHead(++requests < 3 ? 503 : 200).end('paid'),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const retries = retry({ maxAttempts: 3, backoff: exponential({ initialMs: 50 }) });
retries.onRetry(({ attempt }) => console.log(`try ${attempt} failed`));
const payments = compose(retries, circuitBreaker({ name: 'payments' }), timeout({ ms: 5_000 }));

const response = await payments.execute(({ signal }) => fetch(url, { signal }).then(ensureOk));
console.log(await response.text());
server.close();
