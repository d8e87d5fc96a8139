// Jest and Vitest (with --globals) supply `test` and the hooks. Under node:test they are imported.
const { afterEach, beforeEach, test } = globalThis.test ? globalThis : require('node:test');
const assert = require('node:assert/strict');

const { startLocalBroker, startTestHost, startVirtualTime } = require('holdfast/testing');

const { startPayments } = require('./fake-payments');

let time, payments, broker, host;

beforeEach(async () => {
  time = startVirtualTime();
  payments = await startPayments();
  broker = await startLocalBroker({ queues: { orders: {} } });
  const settings = { ServiceBus: broker.connectionString };
  host = await startTestHost({ load: () => require('./function-app'), settings });
});

afterEach(async () => {
  await host.stop();
  await broker.close();
  payments.close();
  time.stop();
});

test('a two-hour outage leaves my DLQ empty', async () => {
  payments.isDown = true;
  for (let id = 0; id < 5; id++) broker.send('orders', { body: { id } });
  await time.advance(2 * 60 * 60_000);

  payments.isDown = false;
  await broker.idle();

  assert.deepEqual(broker.deadLetters(), []);
  assert.equal(payments.charged.length, 5);
});
