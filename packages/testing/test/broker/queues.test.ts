import { anyBroker, bodies, receive, withBodies } from './setup';

async function queueWith(options = {}) {
  const { bus, client } = await anyBroker();
  const name = await bus.createQueue(options);
  return {
    client,
    name,
    sender: client.createSender(name),
    receiver: client.createReceiver(name),
    deadLetters: client.createReceiver(name, { subQueueType: 'deadLetter' }),
  };
}

test('single messages and batches arrive in order, and completing removes them', async () => {
  const { sender, receiver } = await queueWith();
  await sender.sendMessages({ body: 'a' });
  await sender.sendMessages(withBodies('b', 'c'));

  const messages = await receive(receiver, 3);
  expect(bodies(messages)).toEqual(['a', 'b', 'c']);
  expect(messages.map((message) => message.sequenceNumber.toNumber())).toEqual([1, 2, 3]);
  expect(messages.map((message) => message.deliveryCount)).toEqual([0, 0, 0]);
  await Promise.all(messages.map((message) => receiver.completeMessage(message)));
  expect(await receiver.peekMessages(10)).toEqual([]);
});

test('a message without an id is given one', async () => {
  const { sender, receiver } = await queueWith();
  await sender.sendMessages({ body: 'a', subject: 'kept' });
  expect(await receive(receiver)).toMatchObject([
    { messageId: expect.stringMatching(/^[\da-f]{32}$/), subject: 'kept' },
  ]);
});

test('an abandoned message returns first, with its count raised and its properties changed', async () => {
  const { sender, receiver } = await queueWith();
  await sender.sendMessages([
    { body: 'a', applicationProperties: { kept: 1, tries: 0 } },
    { body: 'b' },
  ]);
  const [first] = await receive(receiver);
  await receiver.abandonMessage(first, { tries: 1 });

  const [again] = await receive(receiver);
  expect(again).toMatchObject({ body: 'a', deliveryCount: 1 });
  expect(again.applicationProperties).toEqual({ kept: 1, tries: 1 });
  expect(again.lockToken).not.toBe(first.lockToken);
});

test('a message is dead-lettered after maxDeliveryCount deliveries, and never from there', async () => {
  const { sender, receiver, deadLetters } = await queueWith({ maxDeliveryCount: 2 });
  await sender.sendMessages({ body: 'a' });
  for (let n = 0; n < 2; n++) await receiver.abandonMessage((await receive(receiver))[0]);
  for (let n = 0; n < 3; n++) await deadLetters.abandonMessage((await receive(deadLetters))[0]);

  const [dead] = await receive(deadLetters);
  expect(dead).toMatchObject({ body: 'a', deadLetterReason: 'MaxDeliveryCountExceeded' });
  expect(await receiver.peekMessages(1)).toEqual([]);
  await expect(deadLetters.deadLetterMessage(dead)).rejects.toThrow('InvalidOperationError');
});

test('a dead letter keeps its sequence number and carries the reason', async () => {
  const { sender, receiver, deadLetters } = await queueWith();
  await sender.sendMessages(withBodies('a', 'b'));
  const [, second] = await receive(receiver, 2);
  await receiver.deadLetterMessage(second, {
    deadLetterReason: 'Invalid',
    deadLetterErrorDescription: 'No amount',
    extra: 7,
  });
  expect(await receive(deadLetters)).toMatchObject([
    {
      body: 'b',
      sequenceNumber: second.sequenceNumber,
      enqueuedTimeUtc: second.enqueuedTimeUtc,
      deadLetterReason: 'Invalid',
      deadLetterErrorDescription: 'No amount',
      applicationProperties: { extra: 7 },
    },
  ]);
});

test('a lock can be renewed, and outlives the receiver that took it', async () => {
  const { client, name, sender, receiver } = await queueWith();
  await sender.sendMessages({ body: 'a' });
  const [message] = await receive(receiver);
  const lockedUntil = message.lockedUntilUtc.getTime();
  expect((await receiver.renewMessageLock(message)).getTime()).toBeGreaterThanOrEqual(lockedUntil);
  await receiver.close();

  const other = client.createReceiver(name);
  await other.completeMessage(message);
  expect(await other.peekMessages(1)).toEqual([]);
  await expect(other.renewMessageLock(message)).rejects.toMatchObject({ code: 'MessageLockLost' });
});

test('receive-and-delete takes no lock and leaves nothing', async () => {
  const { client, name, sender, receiver } = await queueWith();
  await sender.sendMessages(withBodies('a', 'b'));
  const messages = await receive(
    client.createReceiver(name, { receiveMode: 'receiveAndDelete' }),
    2,
  );
  expect(bodies(messages)).toEqual(['a', 'b']);
  expect(await receiver.peekMessages(1)).toEqual([]);
});

test('a receive from an empty queue ends empty, and the link still works', async () => {
  const { sender, receiver } = await queueWith();
  expect(await receiver.receiveMessages(5, { maxWaitTimeInMs: 50 })).toEqual([]);
  await sender.sendMessages({ body: 'a' });
  expect(bodies(await receive(receiver))).toEqual(['a']);
});

test('a deferred message is reached only by its sequence number', async () => {
  const { sender, receiver, deadLetters } = await queueWith();
  await sender.sendMessages(withBodies('a', 'b'));
  const [first] = await receive(receiver);
  await receiver.deferMessage(first, { why: 'early' });
  const [second] = await receive(receiver);
  expect(second.body).toBe('b');
  await expect(receiver.receiveDeferredMessages(second.sequenceNumber)).rejects.toMatchObject({
    code: 'MessageNotFound',
  });

  const [deferred] = await receiver.receiveDeferredMessages(first.sequenceNumber);
  expect(deferred).toMatchObject({ state: 'deferred', applicationProperties: { why: 'early' } });
  await receiver.abandonMessage(deferred);
  const [again] = await receiver.receiveDeferredMessages(first.sequenceNumber);
  await receiver.deadLetterMessage(again, {
    deadLetterReason: 'Late',
    deadLetterErrorDescription: 'Too',
  });
  expect(await receive(deadLetters)).toMatchObject([{ body: 'a', deadLetterReason: 'Late' }]);
});

test('peek shows locked and scheduled messages, 250 a call', async () => {
  const { sender, receiver } = await queueWith();
  await sender.sendMessages({ body: 'locked' });
  await receive(receiver);
  await sender.scheduleMessages({ body: 'later' }, new Date(Date.now() + 600_000));
  await sender.sendMessages(withBodies(...Array(300).keys()));

  const page = await receiver.peekMessages(1000);
  expect(page).toHaveLength(250);
  expect(page.slice(0, 3)).toMatchObject([
    { body: 'locked', state: 'active' },
    { body: 'later', state: 'scheduled' },
    { body: 0 },
  ]);
  expect(await receiver.peekMessages(1000)).toHaveLength(52);
});

test('a scheduled message arrives under a new sequence number; a cancelled one never does', async () => {
  const { sender, receiver } = await queueWith();
  const [cancelled] = await sender.scheduleMessages({ body: 'no' }, new Date(Date.now() + 600_000));
  await sender.cancelScheduledMessages(cancelled);
  const due = new Date(Date.now() + 1_000);
  const [scheduled] = await sender.scheduleMessages({ body: 'yes' }, due);

  const [message] = await receive(receiver);
  expect(message).toMatchObject({ body: 'yes', scheduledEnqueueTimeUtc: due });
  expect(message.enqueuedTimeUtc.getTime()).toBeGreaterThanOrEqual(due.getTime());
  expect(message.sequenceNumber.toNumber()).toBeGreaterThan(scheduled.toNumber());
  expect(bodies(await receiver.peekMessages(10))).toEqual(['yes']);
});

test('a repeated id is accepted and dropped, scheduled or not', async () => {
  const { sender, receiver } = await queueWith({ duplicateDetectionWindowMs: 60_000 });
  await sender.sendMessages({ messageId: 'one', body: 'a' });
  await sender.sendMessages([
    { messageId: 'one', body: 'b' },
    { messageId: 'two', body: 'c' },
  ]);
  await sender.scheduleMessages({ messageId: 'two', body: 'd' }, new Date(Date.now() + 600_000));
  expect(bodies(await receiver.peekMessages(10))).toEqual(['a', 'c']);
});

test('a missing entity is named, whatever the operation', async () => {
  const { client } = await anyBroker();
  const missing = { code: 'MessagingEntityNotFound', message: expect.stringContaining('nowhere') };
  await expect(client.createSender('nowhere').sendMessages({ body: 1 })).rejects.toMatchObject(
    missing,
  );
  await expect(client.createReceiver('nowhere').receiveMessages(1)).rejects.toMatchObject(missing);
  await expect(client.createReceiver('nowhere').peekMessages(1)).rejects.toMatchObject(missing);
});

test('abandoning a dead letter leaves its delivery count as it is', async () => {
  const { bus, client } = await anyBroker();
  const queue = await bus.createQueue();
  await client.createSender(queue).sendMessages({ body: 1 });
  const receiver = client.createReceiver(queue);
  await receiver.deadLetterMessage((await receive(receiver))[0]);
  const deadLetters = client.createReceiver(queue, { subQueueType: 'deadLetter' });

  const [first] = await receive(deadLetters);
  await deadLetters.abandonMessage(first);
  const [second] = await receive(deadLetters);
  await deadLetters.completeMessage(second);

  expect(second.deliveryCount).toBe(first.deliveryCount);
});
