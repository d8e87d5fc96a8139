// Jest and Vitest (with --globals) supply `test` and the hooks. Under node:test they are imported.
const { afterEach, beforeEach, test } = globalThis.test ? globalThis : require('node:test');
const assert = require('node:assert/strict');

const { startWorker } = require('holdfast/service-bus');
const { startLocalBroker, startVirtualTime } = require('holdfast/testing');

const { startPayments } = require('./fake-payments');
const { chargeOrder } = require('./orders');

let time, payments, broker, worker;

beforeEach(async () => {
  time = startVirtualTime();
  payments = await startPayments();
  broker = await startLocalBroker({ queues: { orders: {} } });
  const connection = broker.connectionString;
  worker = await startWorker({ connection, queueName: 'orders', handler: chargeOrder });
});

afterEach(async () => {
  await worker.stop();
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
