import { triageByCause } from '@holdfast/dlq-archiver';
import { PermanentError } from '@holdfast/policies';
import { eventually } from '@holdfast/test-support';

import { numbered, useArchiveFixture } from './support/fixture';

const fixture = useArchiveFixture();

const retry = () => ({ action: 'retry' });

test('each action is carried out, and only archiving alerts', async () => {
  fixture.broker.createQueue('unique', { duplicateDetectionWindowMs: 60_000 });
  await fixture.deadLetter(numbered(4), { to: 'unique' });
  const actions = [
    { action: 'retry' },
    { action: 'reschedule', delayMs: 3_600_000 },
    { action: 'archive' },
    { action: 'discard', reason: 'a test order' },
  ];
  const alerts = [];

  const totals = await fixture.drain({
    queueName: 'unique',
    triage: async ({ message }) => actions[JSON.parse(message.body).n],
    alerts: (alert) => alerts.push(alert),
  });

  expect(totals).toMatchObject({ archived: 1, retried: 1, rescheduled: 1, discarded: 1 });
  expect(fixture.broker.counts('unique')).toMatchObject({
    active: 1,
    scheduled: 1,
    deadLettered: 0,
  });
  for (const { applicationProperties } of await fixture.peek('unique'))
    expect(
      Object.keys(applicationProperties).filter((name) => !name.startsWith('holdfast')),
    ).toEqual([]);
  expect(await fixture.entries()).toMatchObject([
    { messageId: 'm-2', status: 'archived' },
    { messageId: 'm-3', status: 'discarded', discardReason: 'a test order' },
  ]);
  expect(alerts).toMatchObject([{ count: 1 }]);
});

test('a message goes round three times under one key, and is then archived', async () => {
  const keys = [];
  await fixture.work((_body, { idempotencyKey }) => {
    keys.push(idempotencyKey);
    throw new PermanentError('never');
  });
  await fixture.send(numbered(1));

  await eventually(async () => expect((await fixture.drain({ triage: retry })).archived).toBe(1));

  expect(keys).toEqual(Array(4).fill(keys[0]));
  expect(await fixture.entries()).toMatchObject([{ messageId: 'm-0', roundTrips: 3 }]);
});

test('an OutcomeUnknown is sent again only by a triage that names it', async () => {
  await fixture.deadLetter(numbered(2, () => ({ reason: 'OutcomeUnknown' })));

  await fixture.drain({
    triage: ({ messageId }) => ({
      action: 'retry',
      despite: messageId === 'm-1' ? 'OutcomeUnknown' : undefined,
    }),
  });

  expect(await fixture.entries()).toMatchObject([{ messageId: 'm-0' }]);
  expect(await fixture.peek()).toMatchObject([
    { applicationProperties: { holdfastMessageId: 'm-1' } },
  ]);
});

test.each([
  ['throws', () => Promise.reject(new Error('oops')), 'oops'],
  ['returns nothing', () => undefined, 'must be an object'],
  ['discards without a reason', () => ({ action: 'discard' }), 'reason must be'],
  [
    'gives a delay that is no number',
    () => ({ action: 'reschedule', delayMs: NaN }),
    'delayMs must be',
  ],
])(
  'when triage %s, the dead letter is archived and the log says so once',
  async (_what, triage, text) => {
    await fixture.deadLetter(numbered(3));

    expect(await fixture.drain({ triage })).toMatchObject({ archived: 3 });

    expect(fixture.lines.filter(({ msg }) => msg.startsWith('Triage failed'))).toMatchObject([
      { error: { message: expect.stringContaining(text) } },
    ]);
  },
);

test('what triage changes in the message is not stored', async () => {
  await fixture.deadLetter(numbered(1));

  await fixture.drain({
    triage({ message, deadLetteredAt }) {
      message.body.fill(0);
      deadLetteredAt.setTime(0);
      return { action: 'archive' };
    },
  });

  const [{ id, deadLetteredAt }] = await fixture.entries();
  expect(String((await fixture.archive.get(id)).message.body)).toBe('{"n":0}');
  expect(deadLetteredAt.getTime()).toBeGreaterThan(0);
});

test('what cannot go back is archived: it would expire, has no queue, or the queue refuses', async () => {
  await fixture.deadLetter(numbered(1, () => ({ timeToLive: 60_000 })));
  const tooLate = await fixture.drain({
    triage: () => ({ action: 'reschedule', delayMs: 120_000 }),
  });

  fixture.broker.createTopic('events', { subscriptions: { billing: {}, email: {} } });
  await fixture.deadLetter(numbered(1), { to: 'events', from: 'events/subscriptions/billing' });
  const noQueue = await fixture.drain({
    topicName: 'events',
    subscriptionName: 'billing',
    triage: retry,
  });

  await fixture.deadLetter(numbered(1));
  fixture.broker.refuse({ operation: 'send', error: 'QuotaExceeded' });
  const refused = await fixture.drain({ triage: retry });

  expect([tooLate, noQueue, refused]).toMatchObject(
    Array(3).fill({ archived: 1, retried: 0, rescheduled: 0 }),
  );
  expect(fixture.broker.counts('events/subscriptions/email').active).toBe(1);
});

test("the preset archives a PermanentError under its handler's own reason", () => {
  const actionFor = (reason) =>
    triageByCause()({ reason, errorType: 'Error', description: 'over quota', roundTrips: 0 })
      .action;
  expect(
    ['PlanLimit', 'OfferTimedOut', 'RetriesExhausted', 'MaxAgeExceeded'].map(actionFor),
  ).toEqual(['archive', 'archive', 'reschedule', 'reschedule']);
});

test('the preset goes by reason, error type and text', () => {
  const cases = [
    ['MaxDeliveryCountExceeded', 'could not be consumed', 'retry'],
    ['MessageLockLost', undefined, 'retry'],
    ['RetriesExhausted', 'TimeoutError: no answer', 'retry'],
    ['Failed', 'connect ETIMEDOUT', 'retry'],
    ['ServerBusy', undefined, 'reschedule'],
    ['RetriesExhausted', 'QuotaExceeded, then timed out', 'reschedule'],
    ['RetriesExhausted', 'answered with status 429', 'reschedule'],
    ['RetriesExhausted', 'order 429 is blocked', 'archive'],
    ['PermanentError', 'timeout must be a number', 'archive'],
    ['OutcomeUnknown', 'timed out', 'archive'],
    ['CopyRefused', 'TimeoutError: no answer', 'archive'],
    ['Unknown', undefined, 'archive'],
  ];
  const triage = triageByCause({ delayMs: 1_000 });

  expect(
    cases.map(([reason, description]) => [
      reason,
      description,
      triage({ reason, description, roundTrips: 0 }).action,
    ]),
  ).toEqual(cases);
  expect(triage({ reason: 'ServerBusy', roundTrips: 2 }).delayMs).toBeGreaterThanOrEqual(3_200);
});

test.each([
  ['archive', 'System.NullReferenceException: Not set.\r\n   at Polly.Timeout.TimeoutEngine.Run()'],
  [
    'archive',
    'System.NullReferenceException: Not set. at Shop.Quota.Check(Order order) in Quota.cs:line 4',
  ],
  ['archive', 'TypeError: x is null\n    at Timeout._onTimeout (/app/rate-limit.js:3:9)'],
  ['archive', 'java.lang.NullPointerException\n\tat com.shop.Throttle.run(Throttle.java:9)'],
  [
    'archive',
    'Traceback (most recent call last):\n  File "a.py", line 3, in run\n    get(timeout=3)\nKeyError: 7',
  ],
  ['archive', "TypeError: Cannot read properties of undefined (reading 'timeout')"],
  ['archive', "System.ArgumentNullException: Value cannot be null. (Parameter 'Quota')"],
  ['archive', 'TypeError: request.setTimeout is not a function'],
  [
    'retry',
    'System.TimeoutException: Too slow. ---> System.IO.IOException: Closed.\r\n   at Shop.Run()',
  ],
  [
    'retry',
    'ShopException: No.\n\tat a.B.c(B.java:1)\nCaused by: SocketTimeoutException\n\tat a.B.d(B.java:2)',
  ],
  ['retry', "Exception of type 'TimeoutException' was thrown."],
  ['retry', "{ code: 'ETIMEDOUT' }"],
  ['reschedule', 'The server at pay.invalid is busy.\n   at Shop.Run()'],
])('the names in code decide nothing: %s for %j', (action, description) => {
  expect(triageByCause()({ reason: 'Failed', description, roundTrips: 0 })).toMatchObject({
    action,
  });
});
