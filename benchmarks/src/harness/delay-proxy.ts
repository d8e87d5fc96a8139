import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface DelayProxy {
  port: number;
  close(): void;
}

/** Stands before a loopback server, and holds each of its answers back for `delayMs`. */
export async function startDelayProxy(serverPort: number, delayMs: number): Promise<DelayProxy> {
  const sockets = new Set<Socket>();
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: serverPort, noDelay: true });
    client.pipe(server);
    server.on('data', (bytes) => setTimeout(() => client.write(bytes), delayMs));
    server.on('end', () => setTimeout(() => client.end(), delayMs));
    for (const socket of [client, server]) sockets.add(socket.on('error', () => client.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (proxy.address() as AddressInfo).port,
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
