import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

import type { Order } from './orders';

const FLAKY_FAILURE_RATE = 0.15;

/** A payment service on loopback, whose health the demo controls. */
export class PaymentApi {
  health: 'flaky' | 'down' | 'up' = 'flaky';
  readonly currencies = new Set(['EUR', 'USD']);
  /** The order that each idempotency key paid for. */
  readonly charges = new Map<string, string>();
  callsWhileDown = 0;

  private readonly server = createServer((request, response) => {
    void this.statusFor(request)
      .catch(() => 400)
      .then((status) => response.writeHead(status).end());
  });

  /** Resolves to its URL. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/charges`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async statusFor(request: IncomingMessage): Promise<number> {
    const order = (await json(request)) as Order;
    if (this.health === 'down') this.callsWhileDown++;
    if (this.health === 'down') return 503;
    if (this.health === 'flaky' && Math.random() < FLAKY_FAILURE_RATE) return 503;
    if (!this.currencies.has(order.currency)) return 422;
    this.charges.set(String(request.headers['idempotency-key']), order.id);
    return 200;
  }
}
