import { ServiceBusClient } from '@azure/service-bus';
import { startWorker } from '@holdfast/service-bus';

import { Intake } from '../../testing/src/broker/store/intake';
import { MessageSet } from '../../testing/src/broker/store/message';
import { silent } from '../src/checks/silent';
import {
  afterTest,
  ALL_ENTITIES,
  ENTITIES,
  expectNothingIn,
  misbehave,
  notPassed,
  outcomes,
  timedBroker,
  unique,
} from './rig';

describe('it sends nothing', () => {
  async function withOne(broker, act) {
    const client = new ServiceBusClient(broker.connectionString);
    const [sender, receiver] = [client.createSender('scratch'), client.createReceiver('scratch')];
    const receive = async () => {
      broker.send('scratch', { body: 1 });
      return (await receiver.receiveMessages(1))[0];
    };
    await act({ sender, receiver, receive }).finally(() => client.close());
  }

  test.each([
    ['1 active', async ({ sender }) => sender.sendMessages({ body: 1 })],
    ['1 active', ({ receive }) => receive()],
    [
      '1 scheduled',
      ({ sender }) => sender.scheduleMessages({ body: 1 }, new Date(Date.now() + 1e7)),
    ],
    ['1 deferred', async ({ receiver, receive }) => receiver.deferMessage(await receive())],
    [
      '1 dead-lettered',
      async ({ receiver, receive }) => receiver.deadLetterMessage(await receive()),
    ],
  ])('to a queue with %s message, which it does not even lock', async (found, act) => {
    const { broker, run } = await timedBroker();
    await withOne(broker, act);
    const [counts, { messagesSent, deliveries }] = [broker.counts('scratch'), broker.stats()];
    const connection = broker.connectionStringWith({ rights: ['Listen', 'Send'] });

    await expect(run({ connection })).rejects.toThrow(
      `"scratch" is not empty: a peek shows ${found}.`,
    );

    expect(broker.counts('scratch')).toEqual(counts);
    expect(broker.stats()).toMatchObject({ messagesSent, deliveries });
  });

  test("to a queue whose messages only the broker's count shows", async () => {
    const { broker, run } = await timedBroker();
    broker.send('scratch', { body: 1 });
    misbehave(MessageSet, 'from', () => []);

    await expect(run()).rejects.toThrow('reports 1 active');
  });

  test.each([
    [{ queueName: 'missing' }, 'does not exist'],
    [{ queueName: 'ordered' }, 'must not require sessions'],
    [{ queueName: 'forwards' }, 'forwards its messages or its dead letters'],
    [{ queueName: 'forwards-dead' }, 'forwards its messages or its dead letters'],
    [{ queueName: 'events' }, 'could not be opened'],
    [{ sessionQueue: 'plain' }, 'must require sessions'],
    [{ sessionQueue: 'Scratch' }, 'name different ones'],
    [{ sessionQueue: 'busy' }, '"busy" is not empty'],
    [{ topicName: 'shared', subscriptionName: 'a' }, "not its topic's only subscription"],
    [{ topicName: 'events' }, 'together'],
    [{ only: ['peak'] }, 'Did you mean "peek"?'],
    [{ host: true }, 'host needs storage'],
    [{ batchQueue: 'plain' }, 'only with host'],
    [{ storage: { listEntities() {}, submitTransaction() {} } }, 'storage'],
  ])('given %j', async (options, problem) => {
    const { broker, run } = await timedBroker();
    broker.createQueue('plain');
    broker.createQueue('forwards', { forwardTo: 'plain' });
    broker.createQueue('forwards-dead', { forwardDeadLettersTo: 'plain' });
    broker.createQueue('busy', { requiresSession: true });
    broker.send('busy', { body: 1, sessionId: 'a' });
    broker.createTopic('shared', { subscriptions: { a: {}, b: {} } });

    await expect(run(options)).rejects.toThrow(problem);
    expect(broker.stats().messagesSent).toBe(0);
  });

  test('with a key that cannot look', async () => {
    const { broker, run } = await timedBroker();

    await expect(
      run({ connection: broker.connectionStringWith({ rights: ['Send'] }) }),
    ).rejects.toThrow('needs the Listen right');
  });
});

/** Calls `act` just before the broker takes its nth send. */
function beforeSend(nth, act) {
  let sends = 0;
  misbehave(Intake, 'send', function (send, contents) {
    if (++sends === nth) act(this.entity.path);
    return send(contents);
  });
}

// These fall in different checks, from the first to those of sessions.
const MOMENTS = [3, 6, 9, 14, 24, 38, 54];

test.each(MOMENTS)('interrupted at send %i, it leaves nothing and fails nothing', async (nth) => {
  const { broker, run } = await timedBroker(unique);
  const interruption = new AbortController();
  beforeSend(nth, () => interruption.abort());

  const verification = await run({ ...ALL_ENTITIES, signal: interruption.signal });

  expect(new Set(Object.values(notPassed(verification)))).toEqual(new Set(['interrupted']));
  expect(verification.leftBehind).toEqual([]);
  expectNothingIn(broker, ...ENTITIES);
});

test.each(MOMENTS)(
  "someone else's message that arrives at send %i stays, and only it",
  async (nth) => {
    const { broker, run } = await timedBroker(unique);
    let entity;
    beforeSend(nth, (path) =>
      broker.send((entity = path), { body: 'theirs', sessionId: 'theirs' }),
    );

    const verification = await run(ALL_ENTITIES);

    expect(new Set(Object.values(notPassed(verification)))).toEqual(new Set(['in-use']));
    expect(verification.leftBehind).toEqual([]);
    const holder = ENTITIES.find((path) => path.startsWith(entity));
    expect(Object.values(broker.counts(holder))).toEqual([1, 0, 0, 0, 0]);
  },
);

test.each([
  ['completes', { queueName: 'scratch' }, false],
  ['retries', { queueName: 'scratch' }, true],
  ['completes', { queueName: 'ordered', sessions: true }, false],
  ['completes', { topicName: 'events', subscriptionName: 'only', retryQueue: 'other' }, false],
])(
  'a consumer that %s what is in %j gets one message, and fails no check',
  async (_how, source, fails) => {
    const { broker, run } = await timedBroker(unique);
    broker.createQueue('other');
    const seen = new Set();
    const worker = await startWorker({
      ...source,
      connection: broker.connectionString,
      logger: silent,
      handler(_body, { idempotencyKey }) {
        seen.add(idempotencyKey);
        if (fails) throw new Error('Not an order.');
      },
    });
    afterTest(() => worker.stop());

    const verification = await run(ALL_ENTITIES);

    expect(outcomes(verification).alone).toBe('in-use');
    expect(new Set(Object.values(notPassed(verification)))).toEqual(new Set(['in-use']));
    expect(seen.size).toBe(1);
    expect(verification.leftBehind).toEqual([]);
    expectNothingIn(broker, ...ENTITIES);
  },
);

test('a consumer is looked for even if only another check is named', async () => {
  const { broker, run } = await timedBroker();
  const handler = jest.fn();
  const connection = broker.connectionString;
  const worker = await startWorker({ queueName: 'scratch', connection, logger: silent, handler });
  afterTest(() => worker.stop());

  const verification = await run({ only: ['scheduled-batch'] });

  expect(outcomes(verification)).toEqual({ alone: 'in-use', 'scheduled-batch': 'in-use' });
  expect(handler).toHaveBeenCalledTimes(1);
});

test('interrupted before it begins, it sends nothing', async () => {
  const { broker, run } = await timedBroker();

  const verification = await run({ signal: AbortSignal.abort(), only: ['bytes'] });

  expect(outcomes(verification)).toEqual({ alone: 'interrupted', bytes: 'interrupted' });
  expect(broker.stats().messagesSent).toBe(0);
});

test("someone else's message that no peek shows is delivered only once", async () => {
  const { broker, run } = await timedBroker({ maxDeliveryCount: 3 });
  misbehave(MessageSet, 'from', () => []);
  beforeSend(1, () => broker.send('scratch', { body: 'theirs' }));

  await run();

  const client = new ServiceBusClient(broker.connectionString);
  afterTest(() => client.close());
  const [first] = await client.createReceiver('scratch').receiveMessages(1);
  expect(first).toMatchObject({ body: 'theirs', deliveryCount: 1 });
});
