import { serviceBusTopic } from '@holdfast/functions';

import { EMPTY, soon, startBus } from './setup';

const namespace = {
  topics: { events: { subscriptions: { billing: {}, email: {} } } },
  queues: { 'billing-retries': {} },
};
const billing = {
  connection: 'Bus',
  topicName: 'events',
  subscriptionName: 'billing',
  retryQueue: 'billing-retries',
};

test('retries go through the retry queue to the same handler, and no other subscriber sees them', async () => {
  const bus = await startBus(namespace);
  const runs = [];
  function handler(_body, { attempt, idempotencyKey, invocation }) {
    runs.push({ attempt, idempotencyKey, name: invocation.functionName });
    if (attempt < 3) throw new Error('later');
  }
  const host = await bus.host(() => serviceBusTopic('bill', { ...billing, retry: soon, handler }));
  await bus.send({ body: {} }, 'events');

  await host.invoked('billRetry', 2);
  const { idempotencyKey } = runs[0];
  expect(runs).toEqual([
    { attempt: 1, idempotencyKey, name: 'bill' },
    { attempt: 2, idempotencyKey, name: 'billRetry' },
    { attempt: 3, idempotencyKey, name: 'billRetry' },
  ]);
  expect(bus.broker.counts('events/subscriptions/email').active).toBe(1);
  expect(bus.broker.counts('billing-retries')).toMatchObject(EMPTY);
});

test("another subscription's copy is dead-lettered, not handled", async () => {
  const bus = await startBus(namespace);
  const handler = jest.fn();
  await bus.host(() => serviceBusTopic('bill', { ...billing, handler }));
  const applicationProperties = { holdfastSource: 'events/subscriptions/email' };
  await bus.send({ body: {}, applicationProperties }, 'billing-retries');

  await bus.holds({ ...EMPTY, deadLettered: 1 }, 'billing-retries');
  expect(await bus.deadLetters('billing-retries')).toMatchObject([
    { deadLetterReason: 'WrongRetryQueue' },
  ]);
  expect(handler).not.toHaveBeenCalled();
});
