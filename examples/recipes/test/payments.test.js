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

for (const [traffic, minutesApart] of [
  ['a backlog', 0],
  ['an order every two minutes', 2],
]) {
  test(`two hours of plain 503s leave only the first orders and the probes in doubt, with ${traffic}`, async (t) => {
    let isDown = true;
    const charged = [];
    const onCharge = ({ id }) => (isDown ? status(503) : void charged.push(id));
    const { time, broker } = await startPayments(t, { onCharge });

    for (let id = 0; id < 60; id++) {
      broker.send('orders', { body: { id: `${traffic} ${id}` } });
      await time.advance(minutesApart * 60_000);
    }
    await time.advance((120 - 60 * minutesApart) * 60_000);
    isDown = false;
    await broker.idle();

    // Five failures open the circuit, and up to 14 open periods follow, each with a probe. A backlog
    // has 15 more calls under way. New orders can add a second probe to each of the 9 longest periods.
    const inDoubt = broker.deadLetters().length;
    assert.ok(inDoubt <= 5 + 14 + (minutesApart ? 9 : 15), `${inDoubt} orders are in doubt`);
    assert.equal(charged.length, 60 - inDoubt);
  });
}
