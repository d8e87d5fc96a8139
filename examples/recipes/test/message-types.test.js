import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startApp, status } from './app.js';

test('one type waits out an outage while another flows, and an unknown one is dead-lettered', async (t) => {
  let isMailDown = true;
  const accepted = [];
  const count = (url) => accepted.filter((each) => each === url).length;
  const { time, broker } = await startApp(t, {
    load: () => import('../message-types.js'),
    queue: 'events',
    settings: { WAREHOUSE_URL: 'warehouse', MAIL_URL: 'mail' },
    api(url) {
      if (isMailDown && url.startsWith('mail')) return status(503);
      accepted.push(url);
      return status(200);
    },
  });
  const send = (subject) => broker.send('events', { subject, body: {} });

  ['OrderShipped', 'OrderShipped', 'OrderReturned'].forEach(send);
  // These successes would count against the shipping notices, if mail had no breaker of its own.
  for (let minute = 0; minute < 90; minute++) {
    ['OrderPlaced', 'OrderPlaced'].forEach(send);
    await time.advance(60_000);
  }
  assert.equal(count('warehouse/reservations'), 180);

  isMailDown = false;
  await broker.idle();

  assert.equal(count('mail/shipping-notices'), 2);
  assert.deepEqual(
    broker.deadLetters().map(({ reason }) => reason),
    ['UnknownType'],
  );
});
