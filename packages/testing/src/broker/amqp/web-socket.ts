import type { Server } from 'node:http';
import type { Duplex } from 'node:stream';

const PATH = '/$servicebus/websocket';

/** Hands each AMQP WebSocket that reaches `server` to `serve`, as a stream of bytes. */
export function acceptWebSockets(server: Server, serve: (stream: Duplex) => void): void {
  server.on('upgrade', (request, socket, head) => {
    const { createWebSocketStream, WebSocketServer } = require('ws') as typeof import('ws');
    new WebSocketServer({ noServer: true, path: PATH }).handleUpgrade(
      request,
      socket,
      head,
      (webSocket) => {
        const stream = createWebSocketStream(webSocket);
        stream.on('error', () => socket.destroy());
        webSocket.once('close', () => stream.destroy());
        serve(stream);
      },
    );
  });
}
