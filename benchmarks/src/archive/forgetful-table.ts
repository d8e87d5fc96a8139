import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A table that accepts every write and keeps none, for more rows than Azurite can take in a short run. */
export async function startForgetfulTable(): Promise<{ connectionString: string; close(): void }> {
  const server = createServer((request, response) => {
    request.resume().on('end', () => {
      if (request.method === 'POST') response.writeHead(202).end();
      else response.writeHead(200, { 'content-type': 'application/json' }).end('{"value":[]}');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    connectionString: `AccountName=sink;AccountKey=c2luaw==;TableEndpoint=http://127.0.0.1:${port}/sink`,
    close: () => void server.close().closeAllConnections(),
  };
}
