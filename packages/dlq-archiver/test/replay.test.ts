import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';
import { skippingClock } from './support/skipping-clock';

const fixture = useArchiveFixture();

const runId = expect.any(String);
const NONE = {
  sent: 0,
  pending: 0,
  expired: 0,
  outcomeUnknown: 0,
  noTarget: 0,
  notEdited: 0,
  unknownKey: 0,
  claimed: 0,
  failed: 0,
};

test('a replayed message reaches the handler as it first did, at attempt 1', async () => {
  const seen = [];
  let isBroken = true;
  await fixture.work(
    (_body, { attempt, idempotencyKey, message }) => {
      seen.push({ attempt, idempotencyKey, message });
      if (isBroken) throw new Error('down');
    },
    { retry: { maxAttempts: 2, backoff: { delayMs: () => 1 } } },
  );
  const body = Buffer.from('{"id":9007199254740993,"amt":10.50}');
  const applicationProperties = { TenantId: 'a', traceparent: '00-1-2-01', 'Diagnostic-Id': 'd' };
  await fixture.send([{ messageId: 'a/b#c', body, correlationId: 'c-1', applicationProperties }]);
  await eventually(() => expect(fixture.deadLettered()).toBe(1));
  await fixture.drain();
  isBroken = false;

  expect(await fixture.replay()).toEqual({ ...NONE, matched: 1, sent: 1, runId });

  await eventually(() => expect(seen).toHaveLength(3));
  expect(seen[2]).toEqual(seen[0]);
  expect(seen[2].message).toMatchObject({ body, applicationProperties });
  expect(await fixture.entries()).toEqual([
    expect.objectContaining({ status: 'replayed', timesReplayed: 1, replayedTo: 'orders' }),
  ]);
  expect(await fixture.replay()).toEqual({ ...NONE, matched: 0 });
});

test('the canary passes, and the rest follows in order', async () => {
  await fixture.archived(numbered(120));
  const seen = [];
  await fixture.work(({ n }) => void seen.push(n), { concurrency: 1 });

  expect(await fixture.replay()).toEqual({ ...NONE, matched: 120, sent: 120, runId });

  await eventually(() => expect(seen).toEqual([...Array(120).keys()]));
});

test('the copy has an id that duplicate detection accepts, each time, and no dead-letter fields', async () => {
  fixture.broker.createQueue('unique', { duplicateDetectionWindowMs: 60_000 });
  await fixture.deadLetter(numbered(1), { to: 'unique' });
  await fixture.drain({ queueName: 'unique' });

  await fixture.replay();
  await fixture.replay({ filter: { status: 'replayed' } });

  const copies = await fixture.peek('unique');
  expect(copies.map(({ applicationProperties }) => applicationProperties)).toEqual(
    [1, 2].map((holdfastReplays) => ({
      holdfastFormat: 1,
      holdfastSource: 'unique',
      holdfastMessageId: 'm-0',
      holdfastEnqueuedAt: expect.any(Date),
      holdfastAttempt: 1,
      holdfastReplays,
    })),
  );
});

test('what is held back is counted, and a dry run changes nothing', async () => {
  fixture.broker.createQueue('brief', { deadLetterOnExpiry: true });
  fixture.broker.createTopic('events', { subscriptions: { billing: {} } });
  await fixture.send(
    numbered(1, () => ({ timeToLive: 1 })),
    'brief',
  );
  await fixture.deadLetter(numbered(1), { to: 'events', from: 'events/subscriptions/billing' });
  await fixture.archived(
    numbered(3, (n) => [{ reason: 'OutcomeUnknown' }, { timeToLive: 3_600_000 }][n]),
  );
  await fixture.drain({ queueName: 'brief' });
  await fixture.drain({ topicName: 'events', subscriptionName: 'billing' });
  const held = { ...NONE, matched: 5, expired: 1, outcomeUnknown: 1, noTarget: 1 };
  const before = await fixture.entries();

  const targets = [{ system: 'servicebus', queue: 'orders', count: 2 }];
  expect(await fixture.replay({ dryRun: true })).toEqual({ ...held, pending: 2, targets });
  expect(await fixture.entries()).toEqual(before);
  expect(await fixture.peek()).toEqual([]);

  expect(await fixture.replay()).toEqual({ ...held, sent: 2, runId });
  expect(await fixture.replay({ includeExpired: true })).toMatchObject({
    sent: 1,
    outcomeUnknown: 1,
  });
  expect(await fixture.replay({ filter: { reason: 'outcomeunknown' } })).toMatchObject({ sent: 1 });
  const expiries = async (queue) =>
    (await fixture.peek(queue)).map(
      ({ applicationProperties }) => applicationProperties.holdfastExpiresAt,
    );
  expect(await expiries('orders')).toEqual([before.at(-2).expiresAt, undefined, undefined]);
  expect(await expiries('brief')).toEqual([undefined]);
});

describe('a subscription', () => {
  const billing = { topicName: 'events', subscriptionName: 'billing', retryQueue: 'billing-retry' };

  beforeEach(() => {
    fixture.broker.createTopic('events', { subscriptions: { billing: {}, email: {} } });
    fixture.broker.createQueue('billing-retry');
  });

  test.each([
    ['with its retry queue', billing],
    ['by its retry queue alone', { queueName: 'billing-retry' }],
  ])('drained %s is replayed under its key, and to nobody else', async (_how, source) => {
    const keys = [];
    const handler = (_body, { idempotencyKey }) => {
      if (keys.push(idempotencyKey) <= 2) throw new Error('down');
    };
    await fixture.work(handler, {
      ...billing,
      retry: { maxAttempts: 2, backoff: { delayMs: () => 1 } },
    });
    await fixture.send(numbered(1), 'events');
    await eventually(() => expect(fixture.deadLettered('billing-retry')).toBe(1));
    await fixture.drain(source);

    await fixture.replay();

    await eventually(() => expect(keys).toEqual(Array(3).fill(keys[0])));
    expect(fixture.broker.counts('events/subscriptions/email').active).toBe(1);
  });

  test('is never replayed to its topic', async () => {
    await fixture.deadLetter(numbered(1), { to: 'events', from: 'events/subscriptions/billing' });
    await fixture.drain(billing);

    await expect(fixture.replay({ target: 'Events' })).rejects.toThrow(
      'reaches every subscription',
    );
  });

  test("does not get another subscription's stray copy", async () => {
    const applicationProperties = { holdfastSource: 'events/subscriptions/email' };
    await fixture.deadLetter(
      numbered(1, () => ({ applicationProperties })),
      { to: 'billing-retry' },
    );
    await fixture.drain(billing);

    expect(await fixture.replay()).toMatchObject({ sent: 0, noTarget: 1 });
    await fixture.replay({ target: 'orders' });
    expect(await fixture.peek()).toMatchObject([{ applicationProperties }]);
  });
});

test('in a named queue the handler still sees the first message id', async () => {
  await fixture.archived(numbered(1));
  fixture.broker.createQueue('Other');
  const ids = [];
  await fixture.work((_body, { message }) => void ids.push(message.messageId), {
    queueName: 'Other',
  });

  await fixture.replay({ target: 'Other' });

  await eventually(() => expect(ids).toEqual(['m-0']));
});

test('a target is refused for records of several sources, before any is sent', async () => {
  fixture.broker.createQueue('returns');
  await fixture.deadLetter(numbered(1), { to: 'returns' });
  await fixture.drain({ queueName: 'returns' });
  await fixture.archived(numbered(2));

  await expect(fixture.replay({ target: 'orders' })).rejects.toThrow('both orders and returns');

  expect(await fixture.peek()).toEqual([]);
  const filter = { source: 'returns' };
  expect(await fixture.replay({ target: 'orders', filter })).toMatchObject({ sent: 1 });
});

test('two replays at once send each record once', async () => {
  await fixture.archived(numbered(150));

  const results = await Promise.all(
    [1, 2].map(() => fixture.replay({ canary: 0, ratePerSecond: 200, clock: skippingClock() })),
  );

  expect(results[0].sent + results[1].sent).toBe(150);
  for (const { matched, sent, claimed } of results) expect(sent + claimed).toBe(matched);
  expect(await fixture.peek()).toHaveLength(150);
});

test('the rate is not exceeded, and a signal stops it with totals that add up', async () => {
  await fixture.archived(numbered(60));
  const stop = new AbortController();
  const clock = skippingClock();

  const result = await fixture.replay({
    canary: 0,
    ratePerSecond: 20,
    clock,
    signal: stop.signal,
    onProgress: ({ sent }) => sent >= 20 && stop.abort(),
  });

  expect(clock.monotonic()).toBe(1_000);
  expect(result).toMatchObject({
    sent: 20,
    pending: result.matched - 20,
    stopped: { reason: 'aborted' },
  });
  expect(await fixture.entries({ status: 'replayed' })).toHaveLength(20);
});

test('a replay that falls behind its rate never sleeps for a negative time', async () => {
  await fixture.archived(numbered(30));
  const clock = skippingClock();
  let driftMs = 0;
  // As in real time, each reading is later than the last.
  const drifting = { ...clock, monotonic: () => clock.monotonic() + (driftMs += 300) };

  const options = { ratePerSecond: 40, canary: 10, canaryTimeoutMs: 1_000, clock: drifting };
  expect(await fixture.replay(options)).toMatchObject({ stopped: { reason: 'canary-timeout' } });

  expect(Math.min(...clock.delaysMs)).toBe(0);
});

test('a signal also stops it among records that are all held back', async () => {
  await fixture.archived(numbered(5, () => ({ reason: 'OutcomeUnknown' })));

  expect(await fixture.replay({ signal: AbortSignal.abort() })).toMatchObject({
    matched: 0,
    stopped: { reason: 'aborted' },
  });
});

test('a message that the broker refuses is counted, and the rest are sent', async () => {
  await fixture.archived(numbered(3, (n) => (n === 1 ? { body: Buffer.alloc(5_000) } : {})));
  fixture.broker.createQueue('small', { maxMessageBytes: 2_000 });

  expect(await fixture.replay({ target: 'small' })).toEqual({
    ...NONE,
    matched: 3,
    sent: 2,
    failed: 1,
    runId,
  });

  const [left] = await fixture.entries({ status: 'archived' });
  expect(left).toMatchObject({ messageId: 'm-1' });
  expect(left.claimedUntil).toBeUndefined();
  expect(fixture.lines).toContainEqual(expect.objectContaining({ id: left.id, level: 'error' }));
});

test('a queue that stops taking messages stops the replay, which can then be run again at once', async () => {
  await fixture.archived(numbered(30));
  let refusal;
  const onProgress = () =>
    (refusal ??= fixture.broker.refuse({ operation: 'send', error: 'MessagingEntityDisabled' }));

  expect(
    await fixture.replay({ canary: 0, ratePerSecond: 40, onProgress, clock: skippingClock() }),
  ).toEqual({
    ...NONE,
    matched: 30,
    sent: 10,
    pending: 20,
    runId,
    stopped: { reason: 'error', message: expect.stringContaining('MessagingEntityDisabled') },
  });

  refusal.dispose();
  expect(await fixture.replay({ canary: 0 })).toEqual({ ...NONE, matched: 20, sent: 20, runId });
});

test('whole batches of messages that the queue will never take do not hold up the rest', async () => {
  fixture.broker.createQueue('ordered', { requiresSession: true });
  await fixture.archived(numbered(12, (index) => (index < 10 ? {} : { sessionId: 's' })));

  expect(await fixture.replay({ target: 'ordered' })).toMatchObject({ sent: 2, failed: 10 });
});

test('a queue of the same name in another namespace gets a record only if it is named', async () => {
  const fullyQualifiedNamespace = 'localhost';
  const elsewhere = Object.assign(Object.create(fixture.client), { fullyQualifiedNamespace });
  await fixture.deadLetter(numbered(2));
  await fixture.drain({ connection: elsewhere });
  await fixture.archived(numbered(3));

  expect(await fixture.replay({ dryRun: true })).toMatchObject({ pending: 3, noTarget: 2 });
  expect(await fixture.replay()).toMatchObject({ matched: 5, sent: 3, noTarget: 2 });
  expect(await fixture.entries({ status: 'archived' })).toMatchObject(
    Array(2).fill({ host: fullyQualifiedNamespace }),
  );
  expect(await fixture.replay({ connection: elsewhere, dryRun: true })).toMatchObject({
    pending: 2,
  });
  expect(await fixture.replay({ target: 'orders' })).toMatchObject({ sent: 2 });
});

test('a cause, as stats shows it, selects its records', async () => {
  const description = (index) =>
    index < 3 ? `Charge ${index} failed for ch_3Mtw${index}Lkd` : `Charge ${index} is unknown`;
  await fixture.archived(numbered(5, (index) => ({ description: description(index) })));
  const [{ error, count }] = (await fixture.archive.stats()).causes;

  expect([error, count]).toEqual(['Charge <n> failed for <id>', 3]);
  expect(await fixture.replay({ filter: { errorText: error } })).toMatchObject({ sent: 3 });
});
