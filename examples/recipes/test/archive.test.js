import assert from 'node:assert/strict';
import { test } from 'node:test';

import { startApp, status } from './app.js';

// The last step of getting started. It needs a storage account, so the page's own test leaves it out.
test('the timer moves a dead letter into the archive', async (t) => {
  const { broker, host } = await startApp(t, {
    load: () =>
      Promise.all([
        import('../../getting-started/src/functions/orders.js'),
        import('../../getting-started/src/functions/dead-letters.js'),
      ]),
    queue: 'orders',
    api: () => status(422),
  });
  broker.send('orders', { body: { id: 'A' } });
  await broker.idle();

  const { returnValue } = await host.fireTimer('archiveOrders');

  assert.equal(returnValue.archived, 1);
  assert.deepEqual(broker.deadLetters(), []);
});
