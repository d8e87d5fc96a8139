import { ServiceBusClient } from '@azure/service-bus';
import { carryOut } from '@holdfast/recovery';
import { fromSdk, Outbox, Rescheduler, sourceOf, toDelivery } from '@holdfast/service-bus';
import { deferred, eventually } from '@holdfast/test-support';
import { manualClock } from '@holdfast/testing';

import { muchLater, unavailable, useLocalBroker } from './rig';

const rig = useLocalBroker();
const queueName = 'orders';
const later = { action: 'reschedule', delayMs: 60_000, next: { attempt: 2 } };
const refuseSends = (error) => rig.bus.refuse({ operation: 'send', error, entity: queueName });

let client;
afterEach(() => client?.close());

/** A rescheduler whose waits between sends are the test's to spend, and two deliveries for it. */
async function setUp() {
  rig.bus.createQueue(queueName);
  await rig.sendNumbers(queueName, 2);
  const route = { source: sourceOf('test', { queueName }), entity: queueName };
  const deliveries = (await rig.peek(queueName)).map((message) =>
    toDelivery(fromSdk(message), route, 0),
  );
  client = new ServiceBusClient(rig.bus.connectionString, { retryOptions: { maxRetries: 0 } });
  const clock = manualClock();
  const outbox = new Outbox(client.createSender(queueName));
  return {
    rescheduler: new Rescheduler(outbox, { clock, random: () => 0.5 }, rig.logs.logger),
    clock,
    deliveries,
  };
}

/** Carries out a retry with `wait` between the sends, and gives the original's settlement. */
async function sendCopy(redelivery, delivery, outcome, wait) {
  const settle = jest.fn();
  await carryOut(
    { delivery, lease: { wait, noteSettling() {} }, redelivery, settle, logger: rig.logs.logger },
    outcome,
  );
  return settle.mock.calls[0][0];
}

/** Resolves once the copy has been refused, with a way to give it up. */
async function refusedCopy(rescheduler, delivery) {
  const [refused, givenUp] = [deferred(), deferred()];
  const sending = sendCopy(rescheduler, delivery, later, () => {
    refused.resolve();
    return givenUp.promise;
  });
  await refused.promise;
  return () => {
    givenUp.resolve(false);
    return sending;
  };
}

test('a copy that the broker calls invalid does not hold up the other messages', async () => {
  rig.bus.createQueue(queueName);
  rig.bus.createTopic('side', { subscriptions: { door: { forwardTo: queueName } } });
  await rig.sendNumbers(queueName, 1);
  refuseSends('ArgumentError');
  await rig.worker({
    queueName,
    retry: muchLater,
    handler: (number) => number === 0 && Promise.reject(unavailable()),
  });
  await eventually(() => expect(JSON.stringify(rig.logs.lines)).toContain('ArgumentError'));
  await rig.send('side', Array(20).fill({ body: 1 }));

  await eventually(() => expect(rig.bus.stats().completed).toBe(20), 8_000);
  expect(rig.bus.counts(queueName)).toMatchObject({ active: 0, locked: 1 });
});

test.each(['ArgumentError', 'ArgumentOutOfRange', 'InvalidOperation'])(
  'a copy that keeps meeting %s has its original dead-lettered, with both errors',
  async (error) => {
    const { rescheduler, deliveries } = await setUp();
    refuseSends(error);
    const stalls = [];
    const failed = { ...later, error: { type: 'HttpError', message: 'Status 503.' } };
    const settlement = await sendCopy(rescheduler, deliveries[0], failed, async () => {
      return stalls.push(rescheduler.isStalled) < 20;
    });

    expect(stalls).toEqual(Array(7).fill(false));
    expect(settlement).toMatchObject({
      reason: 'CopyRefused',
      description: expect.stringMatching(`^HttpError: Status 503\\. .*${error}`),
    });
  },
);

test.each(['ServiceBusy', 'ServiceTimeout', 'InternalError', 'MessagingEntityDisabled'])(
  'a copy that keeps meeting %s is no reason to dead-letter',
  async (error) => {
    const { rescheduler, deliveries } = await setUp();
    refuseSends(error);
    let waits = 0;
    const settlement = await sendCopy(rescheduler, deliveries[0], later, async () => ++waits < 20);
    expect([settlement.type, rescheduler.isStalled]).toEqual(['abandon', false]);
  },
);

test('each refused copy stalls the intake for ten seconds, and no longer', async () => {
  const { rescheduler, clock, deliveries } = await setUp();
  refuseSends('ServiceTimeout');
  const stalls = [];
  await sendCopy(rescheduler, deliveries[0], later, async () => {
    stalls.push(rescheduler.isStalled);
    await clock.advance(4_000);
    if (stalls.length < 5) return true;
    const giveUp = await refusedCopy(rescheduler, deliveries[1]);
    stalls.push(rescheduler.isStalled);
    await giveUp();
    return false;
  });
  expect(stalls).toEqual([true, true, true, false, false, true]);
});

test('a stall ends as soon as the broker accepts another copy', async () => {
  const { rescheduler, deliveries } = await setUp();
  const refusal = refuseSends('ServiceBusy');
  const giveUp = await refusedCopy(rescheduler, deliveries[0]);
  expect(rescheduler.isStalled).toBe(true);

  refusal.dispose();
  await sendCopy(rescheduler, deliveries[1], later, async () => false);
  expect(rescheduler.isStalled).toBe(false);
  await giveUp();
});
