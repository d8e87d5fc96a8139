// The code under test. It knows nothing of virtual time, and its policies have no `clock`.
const { compose, ensureOk, retry, timeout } = require('holdfast');

const payments = compose(retry({ maxAttempts: 2 }), timeout({ ms: 5_000 }));

exports.chargeOrder = async (order, context) => {
  const request = { method: 'POST', body: JSON.stringify(order) };
  await payments.execute(
    ({ signal }) => fetch(process.env.PAYMENTS_URL, { ...request, signal }).then(ensureOk),
    context.signal,
  );
};
