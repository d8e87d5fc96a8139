// One worker process, which calls the vendor once for each order.
import { ensureOk, rateLimit } from 'holdfast';
import { tableLimitStore } from 'holdfast/fleet';
import { startWorker } from 'holdfast/service-bus';

export interface Setup {
  serviceBus: string;
  vendorUrl: string;
  perSecond: number;
  /** Without it the worker has no limiter. */
  tables?: string;
}

const logger = { debug() {}, info() {}, warn() {}, error: console.error };

async function main({ serviceBus, vendorUrl, perSecond, tables }: Setup): Promise<void> {
  const store = tables && tableLimitStore({ connection: tables });
  const limiter = store && rateLimit({ name: vendorUrl, limit: perSecond, perMs: 1_000, store });
  const post = (order: unknown): Promise<string> =>
    fetch(`${vendorUrl}/${order}`, { method: 'POST' })
      .then(ensureOk)
      .then((response) => response.text());
  await startWorker({
    connection: serviceBus,
    queueName: 'orders',
    logger,
    handler: (order, { signal }) =>
      limiter ? limiter.execute(() => post(order), signal) : post(order),
  });
  process.send?.('started');
}

process.on('disconnect', () => process.exit());
process.once('message', (setup: Setup) => void main(setup));
