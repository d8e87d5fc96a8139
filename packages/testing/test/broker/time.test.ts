import { bodies, noRenewal, NOTHING, receive, timedBroker, withBodies } from './setup';

async function timedQueue(options = {}) {
  const { broker, client, clock } = await timedBroker({ queues: { orders: options } });
  return {
    broker,
    clock,
    counts: () => broker.counts('orders'),
    sender: client.createSender('orders'),
    receiver: client.createReceiver('orders', noRenewal),
    deadLetters: client.createReceiver('orders', { subQueueType: 'deadLetter', ...noRenewal }),
  };
}

test('a lock ends at its time, which a renewal moves', async () => {
  const { clock, counts, sender, receiver } = await timedQueue({ lockDurationMs: 30_000 });
  await sender.sendMessages({ body: 'a' });
  const [message] = await receive(receiver);
  expect(message.lockedUntilUtc.getTime()).toBe(clock.now() + 30_000);

  await clock.advance(20_000);
  await receiver.renewMessageLock(message);
  await clock.advance(29_999);
  expect(counts()).toEqual({ ...NOTHING, locked: 1 });
  await clock.advance(1);
  expect(counts()).toEqual({ ...NOTHING, active: 1 });

  expect(await receive(receiver)).toMatchObject([{ deliveryCount: 1 }]);
  await expect(receiver.renewMessageLock(message)).rejects.toMatchObject({
    code: 'MessageLockLost',
  });
  await expect(receiver.completeMessage(message)).rejects.toMatchObject({
    code: 'MessageLockLost',
  });
  expect(counts()).toEqual({ ...NOTHING, locked: 1 });
});

test('lapsed locks use up deliveries', async () => {
  const { broker, counts, sender, receiver } = await timedQueue({ maxDeliveryCount: 2 });
  await sender.sendMessages({ body: 'a' });
  for (let delivery = 0; delivery < 2; delivery++) {
    await receive(receiver);
    broker.expireLocks('orders');
  }
  expect(counts()).toEqual({ ...NOTHING, deadLettered: 1 });
});

test('each message of a batch keeps its due time, and its life starts then', async () => {
  const { clock, counts, sender, receiver } = await timedQueue();
  const dueIn = (ms: number) => ({
    body: ms,
    scheduledEnqueueTimeUtc: new Date(clock.now() + ms),
    timeToLive: 5_000,
  });
  await sender.sendMessages([dueIn(20_000), dueIn(10_000)]);
  await clock.advance(9_999);
  expect(counts()).toEqual({ ...NOTHING, scheduled: 2 });
  await clock.advance(1);

  expect(await receive(receiver)).toMatchObject([
    {
      body: 10_000,
      state: 'scheduled',
      enqueuedTimeUtc: new Date(clock.now()),
      expiresAtUtc: new Date(clock.now() + 5_000),
    },
  ]);
  await clock.advance(14_999);
  expect(counts().active).toBe(1);
  await clock.advance(1);
  expect(counts().active).toBe(0);
});

test('releaseScheduled makes messages due now, soonest first', async () => {
  const { broker, clock, counts, sender, receiver } = await timedQueue();
  await sender.scheduleMessages({ body: 'later' }, new Date(clock.now() + 900_000));
  await sender.scheduleMessages({ body: 'sooner' }, new Date(clock.now() + 10_000));
  expect(broker.releaseScheduled('orders')).toBe(2);
  expect(bodies(await receiver.peekMessages(5))).toEqual(['sooner', 'later']);
  await clock.advance(900_000);
  expect(counts()).toEqual({ ...NOTHING, active: 2 });
});

test("an expired message is dropped, and the entity's lifetime caps its own", async () => {
  const { clock, counts, sender, receiver } = await timedQueue({ defaultTimeToLiveMs: 10_000 });
  await sender.sendMessages([{ body: 1, timeToLive: 60_000 }, { body: 2 }]);
  expect(await receiver.peekMessages(2)).toMatchObject([
    { timeToLive: 10_000 },
    { timeToLive: 10_000 },
  ]);
  await clock.advance(10_000);
  expect(counts()).toEqual(NOTHING);
});

test('with deadLetterOnExpiry it is kept, for ever', async () => {
  const { clock, sender, deadLetters } = await timedQueue({ deadLetterOnExpiry: true });
  await sender.sendMessages({ body: 1, timeToLive: 1_000 });
  await clock.advance(86_400_000);
  await deadLetters.abandonMessage((await receive(deadLetters))[0]);
  expect(await receive(deadLetters)).toMatchObject([{ deadLetterReason: 'TTLExpiredException' }]);
});

test('past its lifetime a locked message can be completed, and a deferred one stays', async () => {
  const { clock, counts, sender, receiver } = await timedQueue({
    defaultTimeToLiveMs: 1_000,
    deadLetterOnExpiry: true,
  });
  await sender.sendMessages(withBodies(1, 2, 3));
  const [completed, abandoned, deferred] = await receive(receiver, 3);
  await receiver.deferMessage(deferred);
  await clock.advance(2_000);
  await receiver.completeMessage(completed);
  await receiver.abandonMessage(abandoned);
  expect(counts()).toEqual({ ...NOTHING, active: 1, deadLettered: 1 });
});

test('an id is forgotten when its window ends', async () => {
  const { clock, counts, sender } = await timedQueue({ duplicateDetectionWindowMs: 20_000 });
  const send = () => sender.sendMessages({ messageId: 'one', body: 1 });
  await send();
  await clock.advance(19_999);
  await send();
  expect(counts().active).toBe(1);
  await clock.advance(1);
  await send();
  expect(counts().active).toBe(2);
});

test('any number of deadlines costs one timer, and closing cancels it', async () => {
  const { broker, clock, sender, receiver } = await timedQueue({ defaultTimeToLiveMs: 600_000 });
  await sender.sendMessages(withBodies(...Array(100).keys()));
  await receive(receiver, 50);
  expect(clock.pendingTimers).toBe(1);
  await broker.close();
  expect(clock.pendingTimers).toBe(0);
});
