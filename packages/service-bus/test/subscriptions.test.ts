import { eventually } from '@holdfast/test-support';

import { soon, unavailable, useServiceBus } from './rig';

const rig = useServiceBus();

async function topology() {
  const topicName = await rig.bus.createTopic({ subscriptions: { billing: {}, email: {} } });
  return { topicName, subscriptionName: 'billing', retryQueue: await rig.bus.createQueue() };
}

test("a subscription's retries reach no other subscription, and keep their count and key", async () => {
  const billing = await topology();
  const runs = [];
  await rig.worker({
    ...billing,
    retry: soon,
    handler(_body, { attempt, idempotencyKey }) {
      runs.push({ attempt, idempotencyKey });
      if (attempt < 3) throw unavailable();
    },
  });
  await rig.sendNumbers(billing.topicName, 1);

  await eventually(() => expect(runs.map(({ attempt }) => attempt)).toEqual([1, 2, 3]));
  expect(new Set(runs.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
  await rig.emptied(billing.retryQueue);
  expect(await rig.peek(`${billing.topicName}/Subscriptions/email`)).toHaveLength(1);
});

test("another subscription's copy is dead-lettered without running the handler", async () => {
  const billing = await topology();
  const applicationProperties = {
    holdfastSource: `${billing.topicName}/subscriptions/email`,
    holdfastAttempt: 2,
  };
  await rig.send(billing.retryQueue, [{ body: 1, applicationProperties }]);
  const handler = jest.fn();
  await rig.worker({ ...billing, handler });

  expect(await rig.deadLetters(billing.retryQueue, 1)).toMatchObject([
    { deadLetterReason: 'WrongRetryQueue' },
  ]);
  expect(handler).not.toHaveBeenCalled();
});

test('a backlog on the subscription does not starve the retry queue', async () => {
  const billing = await topology();
  await rig.sendNumbers(billing.topicName, 1_000);
  const order = [];
  await rig.worker({
    ...billing,
    concurrency: 1,
    retry: soon,
    async handler(number, { attempt }) {
      order.push(attempt);
      if (number === 0 && attempt === 1) throw unavailable();
      await new Promise((resolve) => setTimeout(resolve, 5));
    },
  });

  await eventually(() => expect(order).toContain(2));
  expect(order.indexOf(2)).toBeLessThan(500);
});

test('a subscription without a retry queue, or with a topic for one, is refused', async () => {
  const billing = { ...(await topology()), handler: jest.fn() };
  await expect(rig.worker({ ...billing, retryQueue: undefined })).rejects.toThrow(
    /needs a retryQueue.*every subscription/,
  );
  await expect(rig.worker({ ...billing, retryQueue: billing.topicName })).rejects.toThrow(
    /is the topic/,
  );
  const otherTopic = await rig.bus.createTopic();
  await expect(rig.worker({ ...billing, retryQueue: otherTopic })).rejects.toThrow(
    `Cannot open "${otherTopic}"`,
  );
});
