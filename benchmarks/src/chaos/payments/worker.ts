// One worker process of the payment run: charge, then a second step that sometimes fails.
import { constant, ensureOk, retry, TransientError } from 'holdfast';
import { tableInbox } from 'holdfast/inbox';
import { startWorker } from 'holdfast/service-bus';

import { draw } from '../orders';

export interface PaymentWorkerConfig {
  usesOnce: boolean;
  connectionString: string;
  storage: string;
  api: string;
  leaseMs: number;
  seed: number;
}

const { usesOnce, connectionString, storage, api, leaseMs, seed } = JSON.parse(
  process.argv[2] ?? '',
) as PaymentWorkerConfig;

const payments = retry({ idempotent: false, backoff: constant({ delayMs: 20 }) });

function charge(order: number, signal: AbortSignal): Promise<{ id: string }> {
  return payments.execute(async (call) => {
    const url = `${api}/charge?order=${order}&pid=${process.pid}`;
    const response = await fetch(url, { method: 'POST', signal: call.signal });
    if (response.status === 409)
      throw new TransientError('The account is busy.', { mayHaveSucceeded: false });
    return (await ensureOk(response).json()) as { id: string };
  }, signal);
}

async function sendReceipt(order: number, chargeId: string, attempt: number): Promise<void> {
  if (attempt === 1 && draw(seed, 'mail', order) < 0.05) throw new TransientError('Mail is down.');
  await ensureOk(await fetch(`${api}/receipt?order=${order}&charge=${chargeId}`)).text();
}

process.on('disconnect', () => process.exit());
startWorker<{ order: number }>({
  connection: connectionString,
  queueName: 'orders',
  inbox: tableInbox({ connection: storage, leaseMs }),
  retry: { backoff: constant({ delayMs: 100 }), minParkMs: leaseMs / 8, maxParkMs: leaseMs / 4 },
  async handler({ order }, { once, signal, attempt }) {
    const { id } = await (usesOnce
      ? once('charge', (step) => charge(order, step.signal))
      : charge(order, signal));
    await sendReceipt(order, id, attempt);
  },
  // Starting in the middle of a fault may fail. The run then starts another, as a supervisor would.
}).catch(() => process.exit(0));
