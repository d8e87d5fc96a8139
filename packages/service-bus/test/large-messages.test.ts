import { createHash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

import { PermanentError } from '@holdfast/core';
import { eventually } from '@holdfast/test-support';

import { Wire } from '../../testing/src/broker/amqp/wire';
import { Outbox } from '../src/copies/outbox';
import { muchLater, soon, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker({ tier: 'Premium' });
const queueName = 'orders';
const MIB = 1024 * 1024;

afterEach(() => jest.restoreAllMocks());

// A failed comparison of the bodies themselves would take minutes to print.
const digest = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

test.each([false, true])(
  'bodies of many frames keep their bytes through a retry and a dead letter (sessions: %s)',
  async (sessions) => {
    rig.bus.createQueue(queueName, { requiresSession: sessions, maxMessageBytes: 10 * MIB });
    const bodies = [MIB, 5 * MIB, 10, MIB + 1, 5 * MIB + 1].map((size) => randomBytes(size));
    for (const [index, body] of bodies.entries())
      await rig.send(queueName, [{ body, messageId: String(index), sessionId: 'A' }]);
    const write = jest.spyOn(Wire.prototype, 'write');

    const seen = bodies.map(() => []);
    await rig.worker({
      queueName,
      sessions,
      body: 'bytes',
      retry: { ...soon, parkInOutage: false },
      handler(body, { attempt, message }) {
        seen[message.messageId].push(digest(body));
        if (attempt === 1) throw unavailable();
        if (Number(message.messageId) > 2) throw new PermanentError('No.');
      },
    });

    await rig.bus.idle({ timeoutMs: 60_000 });
    expect(seen).toEqual(bodies.map((body) => [digest(body), digest(body)]));
    const letters = await rig.deadLetters(queueName, 2);
    expect(letters.map(({ body }) => digest(body)).sort()).toEqual(
      bodies.slice(3).map(digest).sort(),
    );
    expect(write.mock.calls.filter(([, , payload]) => payload?.length > 65_536)).toHaveLength(0);
  },
);

describe.each([0, 20])('with %i small messages that succeed after each large one', (smallOnes) => {
  test.each([false, true])(
    'the messages that wait for a retry take about 256 MiB at most (sessions: %s)',
    async (sessions) => {
      rig.bus.createQueue(queueName, { requiresSession: sessions, maxMessageBytes: 20 * MIB });
      const large = Buffer.alloc(16 * MIB);
      for (let index = 0; index < 30; index++) {
        rig.bus.send(queueName, { body: large, sessionId: `large-${index}` });
        for (let count = 0; count < smallOnes; count++)
          rig.bus.send(queueName, { body: Buffer.alloc(1), sessionId: `small-${index}` });
      }
      let refuse;
      const unanswered = new Promise((_resolve, reject) => (refuse = reject));
      unanswered.catch(() => {});
      jest.spyOn(Outbox.prototype, 'send').mockReturnValue(unanswered);
      let waiting = 0;
      function handler(body) {
        if (body.length === 1) return;
        waiting++;
        throw unavailable();
      }
      const options = { queueName, sessions, concurrency: 1, retry: muchLater, handler };
      await rig.worker({ ...options, body: 'bytes' });

      await eventually(() => expect(waiting).toBeGreaterThanOrEqual(15));
      await sleep(2_000);
      const mostWaiting = waiting;
      refuse(unavailable());
      expect(mostWaiting).toBeLessThanOrEqual(20);
    },
  );
});
