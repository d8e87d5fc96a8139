import { systemClock } from '@holdfast/core';
import {
  DeadLetterCounter,
  DeadLetterQueues,
  leaseServiceBus,
  Outbox,
  peekPages,
  sequenceOf,
} from '@holdfast/service-bus';
import { PermanentError } from '@holdfast/classification';
import { startLocalBroker, startVirtualTime } from '@holdfast/testing';

import { soon, unavailable, useLocalBroker } from './rig';

const content = (messageId, fields = {}) => ({
  messageId,
  bodyType: 'data',
  body: Buffer.from('1'),
  fields,
  properties: {},
});

describe('on a partitioned queue', () => {
  const rig = useLocalBroker({
    queues: {
      orders: { partitioned: true },
      unique: { partitioned: true, duplicateDetectionWindowMs: 60_000 },
    },
  });
  const fill = (queue, count) => {
    for (let body = 0; body < count; body++) rig.bus.send(queue, { body, messageId: `m-${body}` });
  };

  test.each([1, 5, 300])(
    'peeking finds all of %i messages, whichever partition answers first',
    async (count) => {
      fill('orders', count);
      const receiver = rig.client.createReceiver('orders');

      for (let turn = 0; turn < 16; turn += 1) {
        const numbers = [];
        for await (const page of peekPages(receiver)) numbers.push(...page.map(sequenceOf));
        expect(new Set(numbers).size).toBe(count);
        expect(numbers).toHaveLength(count);
      }
    },
  );

  test.each(['orders', 'unique'])(
    'in %s, each message is retried once, and each dead letter counted',
    async (queueName) => {
      fill(queueName, 60);
      const runs = [];
      await rig.worker({
        queueName,
        retry: { ...soon, parkInOutage: false },
        handler(body, { attempt }) {
          runs.push(`${body}/${attempt}`);
          if (attempt === 1) throw unavailable();
          if (body % 2 === 1) throw new PermanentError('Odd.');
        },
      });
      await rig.bus.idle({ timeoutMs: 60_000 });

      expect([runs.length, new Set(runs).size]).toEqual([120, 120]);
      const listen = rig.bus.connectionStringWith({ rights: ['Listen'] });
      const counter = new DeadLetterCounter(listen, [queueName], new DeadLetterQueues(systemClock));
      expect(await counter.peekReasons(1_000)).toHaveLength(30);
    },
  );

  test('with duplicate detection, one refused batch is enough to send the rest singly', async () => {
    const sender = rig.client.createSender('unique');
    const sends = jest.spyOn(sender, 'sendMessages');
    const outbox = new Outbox(sender);
    const sendAll = (ids, fields) =>
      Promise.all([...ids].map((id) => outbox.send(content(id, fields))));

    await sendAll('abc');
    await sendAll('def');
    await sendAll('ghi', { partitionKey: 'one' });

    expect(sends).toHaveBeenCalledTimes(1 + 3 + 3 + 1);
    expect(rig.bus.counts('unique').active).toBe(9);
  });
});

test('a send may take the 16 seconds that a move to another partition needs', async () => {
  const time = startVirtualTime();
  const broker = await startLocalBroker({ queues: { orders: { partitioned: true } } });
  const { client, release } = leaseServiceBus(broker.connectionString);
  try {
    const outbox = new Outbox(client.createSender('orders'));
    await outbox.send(content('a'));

    broker.setLatency(16_000);
    await Promise.all([outbox.send(content('b')), time.advance(17_000)]);

    expect(broker.counts('orders').active).toBe(2);
  } finally {
    broker.setLatency(0);
    await release();
    await broker.close();
    await time.stop();
  }
});
