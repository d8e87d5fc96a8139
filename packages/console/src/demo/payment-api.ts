import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

import type { Order } from './orders';

/** A payment service on loopback, which the page switches up and down. */
export class PaymentApi {
  isUp = true;
  /** Takes each payment, but closes the connection instead of responding. */
  dropsResponses = false;

  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.writeHead(400).end());
  });

  /** Resolves to its URL. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/charges`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { orderId } = (await json(request)) as Order;
    if (!this.isUp) response.writeHead(503, { 'Retry-After': '3' }).end();
    else if (this.dropsResponses) response.destroy();
    else response.end(`charge-for-${orderId}`);
  }
}
