import { OutcomeUnknownError, RetryLater } from '@holdfast/classification';
import { deadLetter, reschedule } from '@holdfast/service-bus';
import { memoryLogger } from '@holdfast/test-support';
import rhea from 'rhea';

import { soon, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();

/** A receiver with the SDK's defaults, which parse the body and convert the properties. */
async function ownReceiver(messages, options = {}) {
  rig.bus.createQueue('orders', options);
  await rig.send('orders', messages);
  const receiver = rig.client.createReceiver('orders', { maxAutoLockRenewalDurationInMs: 0 });
  const next = async () => (await receiver.receiveMessages(1))[0];
  return { receiver, sender: rig.client.createSender('orders'), next };
}

test('reschedule makes a faithful copy from a default receiver', async () => {
  const body = Buffer.from('{"id":9007199254740993,"amt":10.50}');
  const applicationProperties = {
    guid: rhea.types.wrap_uuid(Buffer.alloc(16, 7)),
    timeSpan: rhea.types.wrap_described(
      rhea.types.wrap_long(600_000_000),
      'com.microsoft:timespan',
    ),
  };
  const { receiver, sender, next } = await ownReceiver([{ body, applicationProperties }]);
  const [original] = await rig.peek('orders');
  const message = await next();
  message.body.id = 0;

  expect(await reschedule({ receiver, sender, message, delayMs: 60_000 })).toEqual({
    action: 'reschedule',
    delayMs: 60_000,
    attempt: 2,
  });
  const copy = await rig.onlyCopy('orders');
  expect(copy.body).toEqual(body);
  expect(copy.applicationProperties).toMatchObject(original.applicationProperties);
});

test('reschedule counts attempts, and dead-letters after the last', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }], {
    duplicateDetectionWindowMs: 60_000,
  });
  const again = async () =>
    reschedule({
      receiver,
      sender,
      message: await next(),
      error: unavailable(),
      retry: { ...soon, maxAttempts: 3 },
    });

  expect([await again(), await again(), await again()]).toMatchObject([
    { attempt: 2 },
    { attempt: 3 },
    { action: 'dead-letter', reason: 'RetriesExhausted' },
  ]);
  expect(await rig.deadLetters('orders', 1)).toMatchObject([
    { deadLetterErrorDescription: 'Error: Service Unavailable' },
  ]);
});

test('reschedule spends no attempt on RetryLater, and waits as it asks', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }]);
  const error = new RetryLater('No stock', { afterMs: 2_000 });
  const options = { receiver, sender, message: await next(), error, retry: { maxAttempts: 1 } };
  expect(await reschedule(options)).toEqual({ action: 'reschedule', delayMs: 2_000, attempt: 1 });
});

test('reschedule logs and ignores a byError that throws', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }]);
  const { logger, lines } = memoryLogger();
  const retry = { byError: (error) => error.response.status === 409 && { maxAttempts: 1 } };
  const options = { receiver, sender, message: await next(), error: unavailable(), retry, logger };
  expect(await reschedule(options)).toMatchObject({ action: 'reschedule', attempt: 2 });
  expect(lines).toMatchObject([{ msg: 'byError failed, and is ignored' }]);
});

test('reschedule dead-letters when the delay would pass the expiry', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1, timeToLive: 30_000 }]);
  expect(await reschedule({ receiver, sender, message: await next(), delayMs: 60_000 })).toEqual({
    action: 'dead-letter',
    reason: 'MessageExpired',
  });
});

test('reschedule abandons and rejects when no copy can be sent within the lock', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }], { lockDurationMs: 3_000 });
  rig.bus.refuse({ operation: 'send', error: 'QuotaExceeded' });

  await expect(
    reschedule({ receiver, sender, message: await next(), logger: rig.logs.logger }),
  ).rejects.toThrow(/No copy .* could be sent/);
  expect(rig.bus.counts('orders')).toMatchObject({ active: 1, scheduled: 0, deadLettered: 0 });
  expect(JSON.stringify(rig.logs.lines)).toContain('QuotaExceeded');
});

test("mixed actions beside the user's own completions each get their own outcome", async () => {
  const { receiver, sender } = await ownReceiver(
    Array.from({ length: 30 }, (_, body) => ({ body })),
  );
  const messages = await receiver.receiveMessages(30);
  await Promise.all(
    messages.map((message) => {
      if (message.body % 3 === 0) return receiver.completeMessage(message);
      if (message.body % 3 === 1)
        return deadLetter({
          receiver,
          message,
          reason: `Bad${message.body}`,
          error: new Error('x'.repeat(5_000)),
        });
      return reschedule({ receiver, sender, message, delayMs: 60_000 });
    }),
  );

  expect(rig.bus.counts('orders')).toMatchObject({ active: 0, locked: 0, scheduled: 10 });
  expect(rig.bus.stats().sendTransfers).toBe(2);
  for (const letter of await rig.deadLetters('orders', 10))
    expect(letter.deadLetterReason).toBe(`Bad${letter.body}`);
});

test("a subscription's message goes to a retry queue, never to the topic", async () => {
  rig.bus.createTopic('events', { subscriptions: { billing: {}, email: {} } });
  rig.bus.createQueue('billing-retries');
  await rig.sendNumbers('events', 1);
  const receiver = rig.client.createReceiver('events', 'billing');
  const [message] = await receiver.receiveMessages(1);
  await expect(
    reschedule({ receiver, message, sender: rig.client.createSender('events') }),
  ).rejects.toThrow(/every subscription/);

  const sender = rig.client.createSender('billing-retries');
  await reschedule({ receiver, message, sender, delayMs: 0 });
  const retries = rig.client.createReceiver('billing-retries');
  const [copy] = await retries.receiveMessages(1);
  const second = await reschedule({
    receiver: retries,
    message: copy,
    sender,
    topicName: 'events',
    subscriptionName: 'billing',
  });
  expect(second).toMatchObject({ attempt: 3 });
  expect(rig.bus.counts('events/subscriptions/email').active).toBe(1);
});

test('reschedule refuses a sender on another queue, a peeked message and a session', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }]);
  const [peeked] = await receiver.peekMessages(1);
  await expect(reschedule({ receiver, sender, message: peeked })).rejects.toThrow(
    /received in peek-lock mode/,
  );
  await expect(
    reschedule({ receiver, sender: rig.client.createSender('other'), message: await next() }),
  ).rejects.toThrow(/sender must be on "orders"/);

  rig.bus.createQueue('ordered', { requiresSession: true });
  await rig.sendNumbers('ordered', 1, { sessionId: 'A' });
  const session = await rig.client.acceptSession('ordered', 'A');
  const [message] = await session.receiveMessages(1);
  await expect(
    reschedule({ receiver: session, sender: rig.client.createSender('ordered'), message }),
  ).rejects.toThrow(/session's order/);
});

test('reschedule logs to the logger of each call, though calls share a sender', async () => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }, { body: 2 }]);
  await reschedule({ receiver, sender, message: await next(), logger: memoryLogger().logger });
  rig.bus.refuse({ operation: 'send', error: 'QuotaExceeded', times: 1 });
  await reschedule({ receiver, sender, message: await next(), logger: rig.logs.logger });

  expect(rig.logs.lines).toMatchObject([{ msg: expect.stringContaining('could not be sent') }]);
});

test.each([
  ['deadLetter', deadLetter],
  [
    'deadLetter with a reason of its own',
    (options) => deadLetter({ ...options, reason: 'Unpaid' }),
  ],
  ['reschedule', (options, sender) => reschedule({ ...options, sender })],
])('%s keeps an unknown outcome from being repeated', async (_name, act) => {
  const { receiver, sender, next } = await ownReceiver([{ body: 1 }]);
  const error = new Error('The charge failed.', { cause: new OutcomeUnknownError() });
  await act({ receiver, message: await next(), error }, sender);

  expect(await rig.peek('orders')).toEqual([]);
  expect(await rig.peek('orders/$DeadLetterQueue')).toMatchObject([
    { deadLetterReason: 'OutcomeUnknown' },
  ]);
});
