import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startApp, status } from './app.js';

function startPayments(t, { onCharge = () => {}, onReceipt = () => {} }) {
  return startApp(t, {
    load: () => import('../payments.js'),
    queue: 'orders',
    settings: { PAYMENTS_URL: 'payments', RECEIPTS_URL: 'receipts' },
    api: (url, body) =>
      url === 'payments'
        ? (onCharge(body) ?? Response.json({ chargeId: `charge-${body.id}` }))
        : (onReceipt(body) ?? status(200)),
  });
}

test('an order is charged once though its receipt fails and it is sent twice', async (t) => {
  const onCharge = t.mock.fn();
  const receipts = [];
  const onReceipt = (receipt) => status(receipts.push(receipt) === 1 ? 503 : 200);
  const { broker } = await startPayments(t, { onCharge, onReceipt });

  for (const messageId of ['first', 'second']) {
    broker.send('orders', { messageId, body: { id: 'A' } });
    await broker.idle();
  }

  assert.equal(onCharge.mock.callCount(), 1);
  assert.deepEqual(receipts, Array(3).fill({ orderId: 'A', chargeId: 'charge-A' }));
  assert.deepEqual(broker.deadLetters(), []);
});

test('a charge that was refused is made later', async (t) => {
  let calls = 0;
  const onCharge = () => (++calls === 1 ? status(429) : undefined);
  const { broker } = await startPayments(t, { onCharge });

  broker.send('orders', { body: { id: 'B' } });
  await broker.idle();

  assert.equal(calls, 2);
  assert.deepEqual(broker.deadLetters(), []);
});

test('a charge that gets no answer is dead-lettered and not repeated', async (t) => {
  const onCharge = t.mock.fn(() => new Promise(() => {}));
  const { broker } = await startPayments(t, { onCharge });

  broker.send('orders', { body: { id: 'C' } });
  await broker.idle();

  assert.equal(onCharge.mock.callCount(), 1);
  assert.deepEqual(
    broker.deadLetters().map(({ reason }) => reason),
    ['OutcomeUnknown'],
  );
});
