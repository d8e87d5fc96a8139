const { circuitBreaker, compose, ensureOk, exponential, retry, timeout } = require('holdfast');

// A blip is retried here, within the invocation. Anything longer fails the handler, and the
// trigger tries the message again later.
const payments = compose(
  retry({ maxAttempts: 3, backoff: exponential({ initialMs: 200, maxMs: 2_000 }) }),
  circuitBreaker({ name: 'payments' }),
  timeout({ ms: 5_000 }),
);

/** The key makes a repeated call charge only once. */
exports.charge = (order, idempotencyKey, signal) =>
  payments.execute(async (call) => {
    const response = await fetch(process.env.PAYMENTS_URL, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'idempotency-key': idempotencyKey },
      body: JSON.stringify(order),
      signal: call.signal,
    }).then(ensureOk);
    return response.json();
  }, signal);
