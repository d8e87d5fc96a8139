import { circuitBreaker, compose, ensureOk, exponential, timeout } from 'holdfast';
import { serviceBusQueue } from 'holdfast/functions';

const payments = compose(
  circuitBreaker({
    name: 'payments',
    windowMs: 3_600_000, // So that it also opens when orders are minutes apart.
    openMs: exponential({ initialMs: 30_000, maxMs: 900_000 }),
  }),
  timeout({ ms: 10_000 }),
);

function post(url, body, signal) {
  return fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'manual', // Following a redirect would send a second request.
    signal,
  }).then(ensureOk);
}

async function charge(order, signal) {
  const response = await post(process.env.PAYMENTS_URL, order, signal);
  return (await response.json()).chargeId;
}

serviceBusQueue('payOrder', {
  connection: 'ServiceBus',
  queueName: 'orders',
  idempotencyKey: (order) => order.id,
  async handler(order, { once, signal }) {
    const chargeId = await once('charge', (step) =>
      payments.execute((call) => charge(order, call.signal), step.signal),
    );
    await post(process.env.RECEIPTS_URL, { orderId: order.id, chargeId }, signal);
  },
});
