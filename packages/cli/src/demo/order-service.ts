import type { Logger } from '@holdfast/core';
import { circuitBreaker, compose, ensureOk, exponential, retry, timeout } from '@holdfast/policies';
import type { Worker } from '@holdfast/recovery';
import { startWorker } from '@holdfast/service-bus';

import type { Order } from './orders';

export interface ServiceContext {
  connection: string;
  queueName: string;
  logger: Logger;
}

/** An order service as a user would write it, but with much shorter delays. */
export function startOrderService(service: ServiceContext, paymentsUrl: string): Promise<Worker> {
  const payments = compose(
    retry({ maxAttempts: 2, backoff: exponential({ initialMs: 20 }) }),
    circuitBreaker({ name: 'payments', openMs: 1_500 }),
    timeout({ ms: 2_000 }),
  );
  return startWorker<Order>({
    ...service,
    retry: {
      backoff: exponential({ initialMs: 200, maxMs: 2_000 }),
      minParkMs: 500,
      maxParkMs: 2_000,
    },
    async handler(order, { signal, idempotencyKey }) {
      const request = {
        method: 'POST',
        headers: { 'Idempotency-Key': idempotencyKey },
        body: JSON.stringify(order),
      };
      await payments.execute(
        (call) => fetch(paymentsUrl, { ...request, signal: call.signal }).then(ensureOk),
        signal,
      );
    },
  });
}
