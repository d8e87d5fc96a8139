// Three orders through the running app. The same checks serve Core Tools and the test host.
const assert = require('node:assert/strict');
const { randomUUID } = require('node:crypto');
const { once } = require('node:events');
const { createServer } = require('node:http');
const { json } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');

const { ServiceBusClient } = require('@azure/service-bus');
const { tableArchive } = require('holdfast/dlq');

// As many as the app tries within one invocation, so the message itself has to be retried.
const FLAKY_FAILURES = 3;

/** A payment API on loopback, which behaves as each order's `card` says. */
exports.startPayments = async function startPayments() {
  const calls = [];
  const server = createServer(async (request, response) => {
    const { id, card } = await json(request);
    const isDown =
      card === 'flaky' && calls.filter((call) => call.id === id).length < FLAKY_FAILURES;
    const status = card === 'invalid' ? 422 : isDown ? 503 : 200;
    calls.push({ id, status, key: request.headers['idempotency-key'] });
    response.writeHead(status).end(JSON.stringify({ chargeId: `charge-${id}` }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/charges`,
    calls,
    close: () => server.close().closeAllConnections(),
  };
};

async function sendOrders(settings) {
  const orders = ['good', 'flaky', 'invalid'].map((card) => ({ id: randomUUID(), card }));
  const client = new ServiceBusClient(settings.ServiceBus);
  try {
    const messages = orders.map((body) => ({ messageId: body.id, body }));
    await client.createSender(settings.ORDERS_QUEUE).sendMessages(messages);
  } finally {
    await client.close();
  }
  return orders;
}

async function check([good, flaky, invalid], settings, calls) {
  const callsFor = (order) => calls.filter(({ id }) => id === order.id);
  const statuses = (order) => callsFor(order).map(({ status }) => status);
  assert.deepEqual(statuses(good), [200], 'The good order is charged once.');
  assert.deepEqual(statuses(flaky), [503, 503, 503, 200], 'The flaky order is retried.');
  assert.equal(new Set(callsFor(flaky).map(({ key }) => key)).size, 1, 'Its key stays the same.');
  assert.deepEqual(statuses(invalid), [422], 'The invalid order is not retried.');

  const archive = tableArchive({ connection: settings.AzureWebJobsStorage });
  const reasons = [];
  for await (const entry of archive.list({ source: settings.ORDERS_QUEUE }))
    if (entry.messageId === invalid.id) reasons.push(entry.reason);
  assert.deepEqual(reasons, ['PermanentError'], 'The invalid order is archived with its reason.');
}

/** Rejects with the check that still fails after `limitMs`. `between` runs before each look. */
exports.runScenario = async function runScenario({ settings, payments, limitMs, between }) {
  const orders = await sendOrders(settings);
  const deadline = Date.now() + limitMs;
  for (;;) {
    await between();
    try {
      return await check(orders, settings, payments.calls);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
};
