import assert from 'node:assert/strict';
import { afterEach, beforeEach, mock, test } from 'node:test';

import { startLocalBroker, startTestHost, startVirtualTime } from 'holdfast/testing';

let time, broker, host, payments;

// A stand-in for the payment API.
mock.method(globalThis, 'fetch', async (url, request) => {
  const order = JSON.parse(request.body);
  if (payments.isDown) return new Response(null, { status: 503 });
  if (order.cents <= 0) return new Response(null, { status: 422 });
  payments.charged.push(order.id);
  return new Response(null, { status: 201 });
});

beforeEach(async () => {
  payments = { isDown: false, charged: [] };
  time = startVirtualTime();
  broker = await startLocalBroker({ queues: { orders: {} } });
  host = await startTestHost({
    load: () => import('../src/functions/orders.js'),
    settings: { ServiceBus: broker.connectionString, PAYMENTS_URL: 'https://payments.example' },
  });
});

afterEach(async () => {
  await host.stop();
  await broker.close();
  time.stop();
});

test('a valid order is charged, and an invalid one is dead-lettered', async () => {
  broker.send('orders', { body: { id: 'A', cents: 1250 } });
  broker.send('orders', { body: { id: 'B', cents: -1 } });
  await broker.idle();

  assert.deepEqual(payments.charged, ['A']);
  const deadLetters = broker.deadLetters().map(({ body, reason }) => [body.id, reason]);
  assert.deepEqual(deadLetters, [['B', 'PermanentError']]);
});

test('a two-hour outage leaves the dead-letter queue empty', async () => {
  payments.isDown = true;
  for (const id of ['A', 'B', 'C']) broker.send('orders', { body: { id, cents: 1250 } });
  await time.advance(2 * 60 * 60_000);

  payments.isDown = false;
  await broker.idle();

  assert.deepEqual(broker.deadLetters(), []);
  assert.deepEqual(payments.charged.sort(), ['A', 'B', 'C']);
});
