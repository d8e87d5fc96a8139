import { eventually } from '@holdfast/test-support';

import { anyBroker, bodies, clientFor, noRenewal, NOTHING, receive, timedBroker } from './setup';

const inSession = (sessionId: string, ...list: unknown[]) =>
  list.map((body) => ({ sessionId, body }));

async function sessionQueue() {
  const { bus, client } = await anyBroker();
  const name = await bus.createQueue({ requiresSession: true });
  return { bus, client, name, sender: client.createSender(name) };
}

async function timedSessions(options = {}) {
  const setup = await timedBroker({ queues: { orders: { requiresSession: true, ...options } } });
  const accept = (id: string) => setup.client.acceptSession('orders', id, noRenewal);
  return { ...setup, accept, sender: setup.client.createSender('orders') };
}

test('a session gives its own messages in order, to one receiver at a time', async () => {
  const { client, name, sender } = await sessionQueue();
  await sender.sendMessages(inSession('A', 'a1'));
  await sender.sendMessages(inSession('B', 'b1'));
  await sender.sendMessages(inSession('A', 'a2'));

  const a = await client.acceptSession(name, 'A');
  await expect(client.acceptSession(name, 'A')).rejects.toMatchObject({
    code: 'SessionCannotBeLocked',
  });
  expect(bodies(await a.peekMessages(10))).toEqual(['a1', 'a2']);
  await a.abandonMessage((await receive(a))[0]);
  expect(await receive(a, 2)).toMatchObject([
    { body: 'a1', deliveryCount: 1 },
    { body: 'a2', deliveryCount: 0 },
  ]);
  expect((await client.acceptNextSession(name)).sessionId).toBe('B');
});

test('closing hands the session back without raising the delivery count', async () => {
  const { client, name, sender } = await sessionQueue();
  await sender.sendMessages(inSession('A', 1, 2));
  const first = await client.acceptNextSession(name);
  await receive(first, 2);
  const waiting = client.acceptNextSession(name);
  await first.close();

  expect(await receive(await waiting, 2)).toMatchObject([
    { body: 1, deliveryCount: 0 },
    { body: 2, deliveryCount: 0 },
  ]);
});

test('the next session is waited for until one has a message, or time runs out', async () => {
  const { bus, client, name, sender } = await sessionQueue();
  await expect(
    clientFor(bus.connectionString, 1_500).acceptNextSession(name),
  ).rejects.toMatchObject({
    code: 'ServiceTimeout',
  });
  const waiting = client.acceptNextSession(name);
  await sender.sendMessages(inSession('late', 1));
  expect((await waiting).sessionId).toBe('late');
});

test('a wait that has timed out takes no session later', async () => {
  const { broker, client, sender } = await timedSessions();
  await expect(
    clientFor(broker.connectionString, 1_000).acceptNextSession('orders'),
  ).rejects.toThrow('became free');
  await sender.sendMessages(inSession('A', 1));
  expect((await client.acceptNextSession('orders')).sessionId).toBe('A');
});

test('state outlives the receiver and the messages', async () => {
  const { client, name } = await sessionQueue();
  const first = await client.acceptSession(name, 'A');
  expect(await first.getSessionState()).toBeNull();
  await first.setSessionState({ step: 2 });
  await expect(first.setSessionState(Buffer.alloc(300_000))).rejects.toMatchObject({
    code: 'MessageSizeExceeded',
  });
  await first.close();
  expect(await (await client.acceptSession(name, 'A')).getSessionState()).toEqual({ step: 2 });
});

test('the wrong kind of receiver or message is refused', async () => {
  const { bus, client, name, sender } = await sessionQueue();
  await expect(client.createReceiver(name).receiveMessages(1)).rejects.toThrow(
    'InvalidOperationError',
  );
  await expect(sender.sendMessages({ body: 1 })).rejects.toThrow('InvalidOperationError');
  await expect(client.acceptNextSession(await bus.createQueue())).rejects.toThrow(
    'InvalidOperationError',
  );
  await expect(client.acceptNextSession(`${name}/$DeadLetterQueue`)).rejects.toThrow();
});

test('dead letters of a session are read with a plain receiver, deferred ones with its own', async () => {
  const { client, name, sender } = await sessionQueue();
  await sender.sendMessages(inSession('A', 'dead', 'deferred'));
  const session = await client.acceptSession(name, 'A');
  const [dead, deferred] = await receive(session, 2);
  await session.deadLetterMessage(dead);
  await session.deferMessage(deferred);

  const deadLetters = client.createReceiver(name, { subQueueType: 'deadLetter' });
  expect(await receive(deadLetters)).toMatchObject([{ body: 'dead', sessionId: 'A' }]);
  const [again] = await session.receiveDeferredMessages(deferred.sequenceNumber);
  await session.completeMessage(again);
  expect(await session.peekMessages(5)).toEqual([]);
});

test('a renewed lock holds, and a lapsed one raises the delivery count', async () => {
  const { broker, clock, accept, sender } = await timedSessions();
  await sender.sendMessages(inSession('A', 1));
  const session = await accept('A');
  expect(session.sessionLockedUntilUtc.getTime()).toBe(clock.now() + 60_000);
  const [message] = await receive(session);

  await clock.advance(59_000);
  expect((await session.renewSessionLock()).getTime()).toBe(clock.now() + 60_000);
  await clock.advance(59_999);
  expect(broker.counts('orders').locked).toBe(1);
  await clock.advance(1);
  expect(broker.counts('orders')).toEqual({ ...NOTHING, active: 1 });

  expect(await receive(await accept('A'))).toMatchObject([{ deliveryCount: 1 }]);
  await expect(session.completeMessage(message)).rejects.toMatchObject({ code: 'SessionLockLost' });
  await expect(session.renewSessionLock()).rejects.toThrow();
});

test('the session of a lost connection stays locked until its lock lapses', async () => {
  const { broker, accept, sender } = await timedSessions();
  await sender.sendMessages(inSession('A', 1));
  await receive(await accept('A'));
  broker.dropConnections();
  await eventually(() => expect(broker.stats().connectionsOpen).toBe(0));

  const other = clientFor(broker.connectionString);
  await expect(other.acceptSession('orders', 'A')).rejects.toMatchObject({
    code: 'SessionCannotBeLocked',
  });
  broker.expireLocks('orders');
  expect(await receive(await other.acceptSession('orders', 'A'))).toMatchObject([
    { deliveryCount: 1 },
  ]);
});

test('a session that was lost with its connection settles nothing, even by lock token', async () => {
  const { broker, client, accept, sender } = await timedSessions();
  await sender.sendMessages(inSession('A', 1));
  const [message] = await receive(await accept('A'));
  broker.dropConnections();
  await eventually(() => expect(message.delivery.link.is_open()).toBe(false));

  // A message without a link is settled through the management node.
  const settler = clientFor(broker.connectionString).createReceiver('orders');
  await expect(settler.completeMessage({ ...message, delivery: {} })).rejects.toMatchObject({
    code: 'SessionLockLost',
  });
  broker.expireLocks('orders');
  const again = await eventually(() => client.acceptSession('orders', 'A', noRenewal));
  await again.completeMessage((await receive(again))[0]);
  expect(broker.counts('orders')).toEqual(NOTHING);
});

test('one expired message takes its session with it', async () => {
  const { broker, clock, sender } = await timedSessions({ deadLetterOnExpiry: true });
  await sender.sendMessages([{ sessionId: 'A', body: 1, timeToLive: 1_000 }, ...inSession('A', 2)]);
  await sender.sendMessages(inSession('B', 3));
  await clock.advance(1_000);
  expect(broker.counts('orders')).toEqual({ ...NOTHING, active: 1, deadLettered: 2 });
});

test("with lostSessions: 'release', a lost connection frees its session and uses no delivery", async () => {
  const queues = { orders: { requiresSession: true } };
  const { broker, client } = await timedBroker({ queues, lostSessions: 'release' });
  await client.createSender('orders').sendMessages(inSession('A', 'a1'));
  await (await client.acceptSession('orders', 'A', noRenewal)).receiveMessages(1);
  broker.dropConnections();

  await eventually(() => expect(broker.counts('orders')).toMatchObject({ active: 1, locked: 0 }));
  const again = await clientFor(broker.connectionString).acceptSession('orders', 'A', noRenewal);
  expect(await again.receiveMessages(1)).toMatchObject([{ body: 'a1', deliveryCount: 0 }]);
});
