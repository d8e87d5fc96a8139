// Sessions and drains, with none of the local broker's controls, so that the emulator runs them too.
import { constant } from '@holdfast/backoff';
import { PermanentError } from '@holdfast/classification';
import { drainDeadLetters, memoryArchive, replay } from '@holdfast/dlq-archiver';
import { eventually } from '@holdfast/test-support';
import { verify } from '@holdfast/verify';

import { soon, unavailable, useServiceBus } from './rig';

const rig = useServiceBus();

async function sessionQueueWith(names) {
  const queueName = await rig.bus.createQueue({ requiresSession: true });
  await rig.send(
    queueName,
    names.map((body) => ({ body, sessionId: body[0] })),
  );
  return queueName;
}

test('a session keeps its order through retries, and goes on after a dead letter', async () => {
  const queueName = await sessionQueueWith(['A1', 'A2', 'A3']);
  const runs = [];
  await rig.worker({
    queueName,
    sessions: true,
    concurrency: 2,
    retry: { ...soon, maxAttempts: 2 },
    handler(name) {
      runs.push(name);
      if (name === 'A1') throw unavailable();
      if (name === 'A2') throw new PermanentError('no');
    },
  });

  await rig.emptied(queueName);
  expect(runs).toEqual(['A1', 'A1', 'A2', 'A3']);
  const reasons = (await rig.deadLetters(queueName, 2)).map((letter) => letter.deadLetterReason);
  expect(reasons).toEqual(['RetriesExhausted', 'PermanentError']);
});

test('a session that a stop hands back is taken up at its next attempt', async () => {
  const queueName = await sessionQueueWith(['A1']);
  const attempts = [];
  const options = {
    queueName,
    sessions: true,
    retry: { backoff: constant({ delayMs: 3_000, jitter: 0 }) },
    handler(_name, { attempt }) {
      attempts.push(attempt);
      if (attempts.length === 1) throw unavailable();
    },
  };
  const first = await rig.worker(options);
  await eventually(() => expect(rig.logs.lines).toHaveLength(1));
  await first.stop();
  // Only a message that is old or was delivered before has its note looked up.
  const session = await rig.client.acceptSession(queueName, 'A');
  const [message] = await session.receiveMessages(1);
  await session.abandonMessage(message);
  await session.close();
  await rig.worker(options);

  await rig.emptied(queueName);
  expect(message.deliveryCount).toBe(0);
  expect(attempts).toEqual([1, 2]);
});

test.each([false, true])(
  'with sessions: %s, dead letters are archived and replayed',
  async (sessions) => {
    const queueName = await rig.bus.createQueue({ requiresSession: sessions });
    await rig.sendNumbers(queueName, 5, sessions ? { sessionId: 'A' } : {});
    const done = [];
    let isMended = false;
    await rig.worker({
      queueName,
      sessions,
      handler(number) {
        if (!isMended) throw new PermanentError('no');
        done.push(number);
      },
    });
    await rig.deadLetters(queueName, 5);
    const shared = {
      connection: rig.bus.connectionString,
      archive: memoryArchive(),
      logger: rig.logs.logger,
    };

    expect(await drainDeadLetters({ ...shared, queueName })).toMatchObject({ archived: 5 });
    await rig.deadLetters(queueName, 0);
    isMended = true;
    expect(await replay(shared)).toMatchObject({ sent: 5 });
    await eventually(() => expect(done.toSorted()).toEqual([0, 1, 2, 3, 4]));
  },
);

// On the local broker, the tests of verify do this in virtual time.
(process.env.HOLDFAST_TEST_SERVICE_BUS ? test : test.skip)(
  'verify finds nothing wrong',
  async () => {
    const { checks, leftBehind } = await verify({
      connection: rig.bus.connectionString,
      queueName: await rig.bus.createQueue({
        lockDurationMs: 15_000,
        duplicateDetectionWindowMs: 60_000,
      }),
      sessionQueue: await rig.bus.createQueue({ requiresSession: true }),
    });

    expect(checks.filter(({ result }) => result === 'failed')).toEqual([]);
    expect(checks.filter(({ result }) => result === 'passed').length).toBeGreaterThan(10);
    expect(leftBehind).toEqual([]);
  },
  300_000,
);

test.each([{ lockDurationMs: 2_000 }, { maxDeliveryCount: 11 }, { partitioned: true }])(
  'a test cannot ask for %j, which the emulator would refuse',
  (options) => expect(rig.bus.createQueue(options)).rejects.toThrow('The emulator'),
);
