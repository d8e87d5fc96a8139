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
import {
  ALL_ENTITIES,
  ENTITIES,
  expectNothingIn,
  misbehave,
  outcomes,
  timedBroker,
  unique,
} from './rig';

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
  ['peek', 'shows nothing', () => misbehave(MessageSet, 'from', () => []), /showed 0 messages/],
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

    expect(checks.at(-1)).toMatchObject({
      check,
      result: 'failed',
      detail: expect.stringMatching(detail),
    });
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
    alone: 'passed',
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
