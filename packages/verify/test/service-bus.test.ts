import { ServiceBusAdministrationClient, ServiceBusClient } from '@azure/service-bus';

import { withProperties } from '../../testing/src/broker/amqp/content';
import { amqp } from '../../testing/src/broker/amqp/codec';
import { Link } from '../../testing/src/broker/amqp/link';
import { BrokerError } from '../../testing/src/broker/errors';
import { ManagementCall } from '../../testing/src/broker/links/management-call';
import { Entity } from '../../testing/src/broker/store/entity';
import { Intake } from '../../testing/src/broker/store/intake';
import { MessageSet } from '../../testing/src/broker/store/message';
import { Namespace } from '../../testing/src/broker/store/namespace';
import { Queue } from '../../testing/src/broker/store/queue';
import { Sessions } from '../../testing/src/broker/store/sessions';
import { ALL_ENTITIES, expectNothingIn, misbehave, outcomes, timedBroker } from './rig';

const ENTITIES = ['scratch', 'ordered', 'events/subscriptions/only'];
const NEED_STORAGE = ['transactions', 'etags', 'rows', 'trailer', 'hiding', 'round-trip'];
const unique = { duplicateDetectionWindowMs: 600_000, lockDurationMs: 15_000 };

const notPassed = (verification) =>
  Object.fromEntries(
    Object.entries(outcomes(verification)).filter(
      ([check, outcome]) => outcome !== 'passed' && !NEED_STORAGE.includes(check),
    ),
  );

describe('a broker that behaves', () => {
  test.each([
    ['a plain queue', {}, { duplicates: 'settings' }],
    ['duplicate detection and a short lock', unique, {}],
    ['partitions', { ...unique, partitioned: true }, {}],
    [
      'one delivery',
      { ...unique, maxDeliveryCount: 1 },
      { settlement: 'settings', 'delivery-count': 'settings' },
    ],
  ])('fails no check with %s, and is left empty', async (_name, settings, expected) => {
    const { broker, run } = await timedBroker(settings);
    const verification = await run(ALL_ENTITIES);

    expect(notPassed(verification)).toEqual(expected);
    expect(verification.checks).toHaveLength(25);
    expect(verification.leftBehind).toEqual([]);
    expectNothingIn(broker, ...ENTITIES);
  });

  test.each([-600_000, 600_000])('passes with a clock %i ms from ours', async (skewMs) => {
    const clock = {
      now: () => Date.now() + skewMs,
      monotonic: () => performance.now(),
      setTimer: (callback, delayMs) =>
        ((timer) => ({ cancel: () => clearTimeout(timer) }))(setTimeout(callback, delayMs)),
    };
    const { run } = await timedBroker(unique, { clock });
    const only = ['scheduled', 'scheduled-batch', 'cancel', 'lock-renewal', 'counts'];

    expect(notPassed(await run({ only }))).toEqual({});
  });

  test('without Manage rights, what needs them is not tried', async () => {
    const { broker, run } = await timedBroker();
    const connection = broker.connectionStringWith({ rights: ['Listen', 'Send'] });

    expect(notPassed(await run({ ...ALL_ENTITIES, connection }))).toEqual({
      duplicates: 'settings',
      counts: 'rights',
      subscription: 'rights',
    });
  });

  test('without administration, as on the emulator, the rest is still tried', async () => {
    const { run } = await timedBroker();
    jest
      .spyOn(ServiceBusAdministrationClient.prototype, 'getQueue')
      .mockRejectedValue(new Error('socket hang up'));

    expect(outcomes(await run({ only: ['bytes', 'counts'] }))).toEqual({
      bytes: 'passed',
      counts: 'settings',
    });
  });

  test('without the Send right, nothing fails', async () => {
    const { broker, run } = await timedBroker();
    const verification = await run({
      ...ALL_ENTITIES,
      connection: broker.connectionStringWith({ rights: ['Listen'] }),
    });

    expect(new Set(Object.values(notPassed(verification)))).toEqual(new Set(['rights']));
    expect(verification.leftBehind).toEqual([]);
  });

  test('what the Basic tier lacks is not tried', async () => {
    const { run } = await timedBroker({}, { tier: 'Basic', queues: { scratch: {} }, topics: {} });
    const verification = await run({ only: ['duplicates', 'session-state', 'subscription'] });

    expect(Object.values(outcomes(verification))).toEqual(['tier', 'tier', 'tier']);
  });

  test('a busy broker disproves nothing', async () => {
    const { broker, run } = await timedBroker();
    broker.refuse({ operation: 'send', error: 'ServiceBusy' });

    expect(outcomes(await run({ only: ['bytes'] }))).toEqual({ bytes: 'unavailable' });
  });
});

const onSend = (change) => () =>
  misbehave(Intake, 'send', (send, contents) =>
    send(contents.map((content) => change(content, contents))),
  );
const withProperty = (content, name, value) => withProperties(content, new Map([[name, value]]));
const onDeadLetter = (change) => () =>
  misbehave(Entity, 'deadLetter', (deadLetter, message, ...rest) => {
    message.content = change(message.content);
    deadLetter(message, ...rest);
  });

const MISBEHAVIOURS = [
  [
    'scheduled',
    'ignores the schedule',
    onSend((content) => ({ ...content, scheduledAt: 0 })),
    /early/,
  ],
  [
    'scheduled',
    'never delivers what is scheduled',
    () => misbehave(Intake, 'activate', () => {}),
    /did not come/,
  ],
  [
    'scheduled-batch',
    "gives a batch its first message's time",
    onSend((content, [first]) => ({ ...content, scheduledAt: first.scheduledAt })),
    /copies that came/,
  ],
  [
    'scheduled-batch',
    "gives a batch its last message's time",
    onSend((content, all) => ({ ...content, scheduledAt: all.at(-1).scheduledAt })),
    /but saw \[\]/,
  ],
  [
    'cancel',
    'ignores a cancellation',
    () => jest.spyOn(Intake.prototype, 'cancel').mockImplementationOnce(() => {}),
    /showed 1 messages in place of 0/,
  ],
  [
    'duplicates',
    'keeps a repeated id',
    () => misbehave(Intake, 'isDuplicate', () => false),
    /copies that came/,
  ],
  [
    'duplicates',
    'takes equal bodies for duplicates',
    () =>
      misbehave(Intake, 'isDuplicate', (real, content) =>
        real({ ...content, messageId: String(content.body) }),
      ),
    /1 of 2 messages/,
  ],
  [
    'bytes',
    'changes a byte',
    onSend((content) => ({
      ...content,
      body: Buffer.concat([content.body.subarray(0, -1), Buffer.from('?')]),
    })),
    /data body of an original/,
  ],
  [
    'bytes',
    'turns a whole double into an integer',
    onSend((content) => withProperty(content, 'WholeDouble', amqp().types.wrap_int(100))),
    /WholeDouble/,
  ],
  [
    'bytes',
    'resets a counter',
    onSend((content) => withProperty(content, 'holdfastAttempt', amqp().types.wrap_int(1))),
    /counters/,
  ],
  [
    'settlement',
    'deletes what is abandoned',
    () =>
      misbehave(Queue, 'putBack', function (_real, message) {
        this.remove(message);
      }),
    /0 of 4 messages/,
  ],
  [
    'settlement',
    'deletes what is dead-lettered',
    () => misbehave(Entity, 'deadLetter', () => {}),
    /DeadLetterQueue" showed 0/,
  ],
  [
    'settlement',
    'gives all dead letters one reason',
    onDeadLetter((content) =>
      withProperty(content, 'DeadLetterReason', amqp().types.wrap_string('Reason3')),
    ),
    /dead letter's reason/,
  ],
  [
    'delivery-count',
    'counts no abandon',
    () => misbehave(Queue, 'putBack', (real, message) => real(message, false)),
    /saw \[1,1\]/,
  ],
  [
    'delivery-count',
    'counts from 2',
    () =>
      misbehave(Queue, 'add', (real, message) =>
        real(Object.assign(message, { deliveryCount: 1 })),
      ),
    /saw \[2,3\]/,
  ],
  [
    'lock-renewal',
    'ignores a renewal',
    () => misbehave(Queue, 'renew', (real, message) => message.lock.until || real(message)),
    /no later/,
  ],
  [
    'lock-renewal',
    'only says that it renewed',
    () =>
      misbehave(Queue, 'renew', (real, message) =>
        message.lock.until ? Date.now() + 15_000 : real(message),
      ),
    /lock .* was lost/,
  ],
  [
    'lock-token',
    'ends a lock with its link',
    (broker) =>
      misbehave(Link, 'drop', (real, how) => {
        real(how);
        broker.expireLocks('scratch');
      }),
    /lock .* was lost/,
  ],
  [
    'dead-letter',
    'cuts the description',
    onDeadLetter((content) =>
      withProperty(content, 'DeadLetterErrorDescription', amqp().types.wrap_string('Déjà vu.')),
    ),
    /description/,
  ],
  [
    'dead-letter',
    'drops an added property',
    onDeadLetter((content) => withProperty(content, 'holdfastErrorType', amqp().types.wrap(null))),
    /added properties/,
  ],
  [
    'peek',
    'hides locked messages',
    () =>
      misbehave(MessageSet, 'from', (real, ...args) => real(...args).filter(({ lock }) => !lock)),
    /showed 19 messages/,
  ],
  [
    'peek',
    'counts a peek as a delivery',
    () =>
      misbehave(MessageSet, 'from', (real, ...args) =>
        real(...args).map((message) => Object.assign(message, { deliveryCount: 1 })),
      ),
    /counted as a delivery/,
  ],
  [
    'transfer-queue',
    'has no transfer queue',
    () => misbehave(Namespace, 'get', (real, path) => real(path.replace('$Transfer', 'missing'))),
    /could not be found/,
  ],
  [
    'counts',
    'never counts a copy as active',
    () => misbehave(Intake, 'activate', () => {}),
    /"active":0/,
  ],
  [
    'subscription',
    'loses the counters of a copy',
    onSend((content) => ({ ...content, applicationProperties: Buffer.alloc(0) })),
    /first id and attempt/,
  ],
  [
    'session-order',
    'puts an abandoned message last',
    () =>
      misbehave(Queue, 'putBack', function (real, message, hasFailed) {
        if (!hasFailed) return real(message, false);
        this.remove(message);
        this.add({ ...message, sequenceNumber: 1_000 });
      }),
    /The order/,
  ],
  [
    'session-lock',
    'gives a session to two receivers',
    () =>
      misbehave(Sessions, 'accept', function (real, id, consumer) {
        this.named(id).holder = undefined;
        return real(id, consumer);
      }),
    /second receiver/,
  ],
  [
    'session-lock',
    'ignores the renewal of a session',
    () => misbehave(Sessions, 'renew', (real, session) => session.lockedUntil || real(session)),
    /no later/,
  ],
  [
    'session-count',
    'counts a closed session as a delivery',
    () => misbehave(Queue, 'putBack', (real, message) => real(message, true)),
    /saw \[1,2,3\]/,
  ],
  [
    'session-state',
    'forgets the state of an empty session',
    () =>
      misbehave(Sessions, 'review', (real, session) =>
        real(session.holder ? session : Object.assign(session, { state: null })),
      ),
    /The note/,
  ],
  [
    'session-idle',
    'offers a session that has only a state',
    () =>
      misbehave(Sessions, 'acceptNext', function (real, consumer, accepted) {
        const idle = [...this.byId.values()].find(({ state, holder }) => state && !holder);
        return idle ? accepted(this.accept(idle.id, consumer)) : real(consumer, accepted);
      }),
    /note's session was offered/,
  ],
];

test.each(MISBEHAVIOURS)(
  '%s fails on a broker that %s, which is still left empty',
  async (check, _how, misbehaveOn, detail) => {
    // An entity binds its dead-lettering when it is made, so the broker begins without entities.
    const { broker, run } = await timedBroker({}, { queues: {}, topics: {} });
    misbehaveOn(broker);
    broker.createQueue('scratch', {
      ...unique,
      lockDurationMs: check === 'lock-renewal' ? 15_000 : 60_000,
    });
    broker.createQueue('ordered', { requiresSession: true });
    broker.createTopic('events', { subscriptions: { only: {} } });

    const { checks, leftBehind } = await run({ ...ALL_ENTITIES, only: [check] });

    expect(checks).toMatchObject([
      { check, result: 'failed', detail: expect.stringMatching(detail) },
    ]);
    expect(leftBehind).toEqual([]);
    expectNothingIn(broker, ...ENTITIES);
  },
);

test('a state that cannot be cleared fails its check, and is reported as left behind', async () => {
  const { run } = await timedBroker();
  misbehave(ManagementCall, 'heldSession', function (real) {
    const session = real();
    return this.fields.get('session-state')?.value === null ? {} : session;
  });

  const verification = await run({ ...ALL_ENTITIES, only: ['session-state'] });

  expect(outcomes(verification)).toEqual({
    'session-state': 'failed: A state is left after it was cleared.',
  });
  expect(verification.leftBehind).toEqual([
    expect.stringMatching(/^The state of the session "holdfast-note-/),
  ]);
});

test('messages that cannot be removed are reported, with their subject', async () => {
  const { run } = await timedBroker();
  misbehave(Intake, 'cancel', () => {
    throw new BrokerError('InvalidOperation', 'No.');
  });

  const { leftBehind } = await run({ only: ['cancel'] });

  expect(leftBehind).toEqual([
    expect.stringMatching(/^Messages in "scratch": 1 with the subject "holdfast-verify-/),
  ]);
});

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
const MOMENTS = [3, 6, 11, 21, 35, 51];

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
    expect(Object.values(broker.counts(entity))).toEqual([1, 0, 0, 0, 0]);
  },
);
