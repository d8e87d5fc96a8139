import type { LoggerOption } from '@holdfast/core';
import type { Inbox } from '@holdfast/inbox';
import {
  circuitBreaker,
  compose,
  ensureOk,
  PermanentError,
  timeout,
  type CircuitStore,
} from '@holdfast/policies';
import type { Worker } from '@holdfast/recovery';
import { startWorker } from '@holdfast/service-bus';

import type { Order } from './orders';

export const EMAIL = {
  topicName: 'order-events',
  subscriptionName: 'email',
  retryQueue: 'email-retries',
};

interface Shop {
  connection: string;
  paymentsUrl: string;
  store: CircuitStore;
  inbox: Inbox;
  logger: LoggerOption;
}

/** A shop's workers, as a user would write them, but with shorter waits. */
export function startWorkers({ paymentsUrl, store, inbox, ...shared }: Shop): Promise<Worker[]> {
  const payments = compose(
    circuitBreaker({ name: 'payments', openMs: 3_000, store }),
    timeout({ ms: 10_000 }),
  );
  const pay = (order: Order, signal: AbortSignal): Promise<string> =>
    payments.execute(async (call) => {
      const request = { method: 'POST', body: JSON.stringify(order), signal: call.signal };
      return ensureOk(await fetch(paymentsUrl, request)).text();
    }, signal);
  const options = { ...shared, retry: { minParkMs: 20_000, maxParkMs: 90_000 } };

  return Promise.all([
    startWorker<Order>({
      ...options,
      queueName: 'orders',
      inbox,
      async handler(order, { once }) {
        if (!/^[A-Z]{3}$/.test(order.currency)) {
          const problem = `The currency "${order.currency}" is not known.`;
          throw new PermanentError(problem, { reason: 'UnknownCurrency' });
        }
        await once('reserve stock', () => order.lines.length);
        await once('charge', ({ signal }) => pay(order, signal));
      },
    }),
    startWorker<Order>({
      ...options,
      queueName: 'refunds',
      handler: (refund, { signal }) => pay(refund, signal),
    }),
    startWorker({ ...options, ...EMAIL, handler() {} }),
    startWorker({ ...options, queueName: 'shipments', handler() {} }),
  ]);
}
