import type { Agent } from 'node:http';

import type { WebSocketOptions } from '@azure/service-bus';
import type { WebProxy } from '@holdfast/connections';
import type { WebSocket } from 'ws';

const HANDSHAKE_LIMIT_MS = 10_000;

export function proxyAgent({ origin, headers }: WebProxy): Agent {
  const { HttpsProxyAgent } = require('https-proxy-agent') as typeof import('https-proxy-agent');
  return new HttpsProxyAgent(origin, { headers });
}

/**
 * The SDK's option for AMQP over WebSockets. Given `ws` itself, rhea would report its events as
 * errors, and those have no code to classify. An emulator has no TLS, which the SDK ignores here.
 */
export function webSocketOptions(
  proxy: WebProxy | undefined,
  isEmulator: boolean,
): WebSocketOptions {
  const ws = require('ws') as typeof import('ws');

  class AmqpWebSocket {
    // rhea sets these as soon as it has made the socket.
    onopen!: () => void;
    onmessage!: (event: { data: unknown }) => void;
    onerror!: (error: Error) => void;
    onclose!: () => void;
    private readonly socket: WebSocket;

    constructor(
      readonly url: string,
      protocols: string[],
    ) {
      this.socket = new ws.WebSocket(isEmulator ? url.replace(/^wss:/, 'ws:') : url, protocols, {
        agent: proxy && proxyAgent(proxy),
        handshakeTimeout: HANDSHAKE_LIMIT_MS,
        perMessageDeflate: false,
      });
      let failure: Error | undefined;
      this.socket
        .on('open', () => this.onopen())
        .on('message', (data) => this.onmessage({ data }))
        .on('error', (error) => (failure ??= error))
        .on('close', () => (failure ? this.onerror(failure) : this.onclose()));
    }

    send(data: Buffer): void {
      this.socket.send(data);
    }

    close(): void {
      this.socket.close();
    }
  }
  return { webSocket: AmqpWebSocket as unknown as WebSocketOptions['webSocket'] };
}
