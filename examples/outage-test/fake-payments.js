const { once } = require('node:events');
const { createServer } = require('node:http');
const { json } = require('node:stream/consumers');

/** A payment API on loopback. It answers 503 while `isDown` is set. */
exports.startPayments = async () => {
  const payments = {
    isDown: false,
    charged: [],
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const order = await json(request);
    if (!payments.isDown) payments.charged.push(order.id);
    response.writeHead(payments.isDown ? 503 : 200).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.env.PAYMENTS_URL = `http://127.0.0.1:${server.address().port}`;
  return payments;
};
