import { compose, ensureOk, retry, timeout } from 'holdfast';
import { serviceBusQueue } from 'holdfast/functions';

// Try each call twice, and give each try five seconds.
const payments = compose(retry({ maxAttempts: 2 }), timeout({ ms: 5_000 }));

function charge(order, idempotencyKey, signal) {
  return fetch(process.env.PAYMENTS_URL, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': idempotencyKey },
    body: JSON.stringify(order),
    signal,
  }).then(ensureOk);
}

serviceBusQueue('processOrder', {
  connection: 'ServiceBus', // the name of an app setting
  queueName: 'orders',
  async handler(order, { idempotencyKey, signal }) {
    await payments.execute((call) => charge(order, idempotencyKey, call.signal), signal);
  },
});
