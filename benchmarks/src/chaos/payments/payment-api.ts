import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

import { draw } from '../orders';

/** A payment API that takes no idempotency key. Its ledger is the truth about who was charged. */
export class PaymentApi {
  /** How often each order was charged. */
  readonly charges = new Map<number, number>();
  /** The orders whose handler got to its end, with the id of its charge. */
  readonly receipts = new Set<number>();
  private readonly calls = new Map<number, number>();
  private afterNextCharge: ((pid: number) => void) | undefined;

  constructor(
    private readonly seed: number,
    private readonly chargeMs: number,
  ) {}

  /** Hands over the process that makes the next charge, after the effect and before its answer. */
  onNextCharge(act: (pid: number) => void): void {
    this.afterNextCharge = act;
  }

  readonly answer = async (
    { url }: IncomingMessage,
    response: ServerResponse,
  ): Promise<unknown> => {
    const { pathname, searchParams } = new URL(url ?? '', 'http://127.0.0.1');
    const order = Number(searchParams.get('order'));
    if (pathname === '/receipt') {
      if (searchParams.get('charge') === `ch_${order}`) this.receipts.add(order);
      return response.end();
    }

    const call = (this.calls.get(order) ?? 0) + 1;
    this.calls.set(order, call);
    const roll = draw(this.seed, `payment ${call}`, order);
    // A gateway's 503 looks the same whether or not the payment behind it went through.
    if (roll < 0.002) return response.writeHead(503).end();
    if (roll < 0.012) return response.writeHead(409).end();

    await sleep(this.chargeMs);
    this.charges.set(order, (this.charges.get(order) ?? 0) + 1);
    this.afterNextCharge?.(Number(searchParams.get('pid')));
    this.afterNextCharge = undefined;
    if (roll < 0.014) return response.writeHead(503).end();
    if (roll < 0.018) return response.destroy();
    return response.end(JSON.stringify({ id: `ch_${order}` }));
  };
}
