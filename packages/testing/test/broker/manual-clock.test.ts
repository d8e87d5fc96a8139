import { setTimeout as sleep } from 'node:timers/promises';

import { sleep as sleepOn } from '@holdfast/core';
import { startWorker } from '@holdfast/service-bus';
import { memoryLogger } from '@holdfast/test-support';
import { manualClock } from '@holdfast/rehearsal';

import { localBroker, NOTHING } from './setup';

const TWO_HOURS = 7_200_000;

test.each([
  ['ends at once', {}, () => {}],
  ['takes real time', { lockDurationMs: 5_000, maxDeliveryCount: 2_000 }, () => sleep(30)],
  [
    'waits on the same clock',
    {},
    (clock) => sleep(10).then(() => sleepOn(1_000, undefined, clock)),
  ],
  ['is in a session', { requiresSession: true }, () => sleep(30)],
])('one long advance gives one success when the handler %s', async (_, queue, work) => {
  const clock = manualClock({ now: Date.now() });
  const { broker, client } = await localBroker({ queues: { orders: queue }, clock });
  const handled = [];
  const worker = await startWorker({
    connection: broker.connectionString,
    queueName: 'orders',
    sessions: 'requiresSession' in queue,
    logger: memoryLogger().logger,
    async handler(body) {
      await work(clock);
      handled.push(body);
    },
  });
  try {
    await client.createSender('orders').sendMessages({ body: 'order', sessionId: 'customer' });
    while (broker.stats().deliveries === 0) await new Promise(setImmediate);
    await clock.advance(TWO_HOURS);

    expect(handled).toEqual(['order']);
    expect(broker.counts('orders')).toEqual(NOTHING);
    expect(broker.stats().deliveries).toBe(1);
  } finally {
    await worker.stop();
  }
});
