import { ServiceBusClient, type ServiceBusReceiver } from '@azure/service-bus';
import { manualClock } from '@holdfast/rehearsal';
import { serviceBusUnderTest, type ServiceBusUnderTest } from '@holdfast/test-support';

import { startLocalBroker, type LocalBrokerOptions } from '../../src/broker';

const cleanups: (() => Promise<unknown>)[] = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export function clientFor(connectionString: string, timeoutInMs = 10_000) {
  const client = new ServiceBusClient(connectionString, {
    retryOptions: { maxRetries: 0, timeoutInMs },
  });
  cleanups.push(() => client.close());
  return client;
}

/** For tests of what Azure does too: they run against whatever is under test. */
export async function anyBroker(): Promise<{ bus: ServiceBusUnderTest; client: ServiceBusClient }> {
  const bus = await serviceBusUnderTest();
  cleanups.push(() => bus.close());
  return { bus, client: clientFor(bus.connectionString) };
}

/** For tests that need the local broker's controls or clock. */
export async function localBroker(options: LocalBrokerOptions = { queues: { orders: {} } }) {
  const broker = await startLocalBroker(options);
  cleanups.push(() => broker.close());
  return { broker, client: clientFor(broker.connectionString) };
}

export const noRenewal = { maxAutoLockRenewalDurationInMs: 0 };

export async function receive(receiver: Pick<ServiceBusReceiver, 'receiveMessages'>, count = 1) {
  const messages = [];
  while (messages.length < count) {
    const batch = await receiver.receiveMessages(count - messages.length, {
      maxWaitTimeInMs: 10_000,
    });
    if (batch.length === 0) throw new Error(`Received ${messages.length} of ${count} messages.`);
    messages.push(...batch);
  }
  return messages;
}

export const bodies = (messages: { body: unknown }[]) => messages.map(({ body }) => body);

export const withBodies = (...list: unknown[]) => list.map((body) => ({ body }));

/** A local broker whose locks, schedules and lifetimes move only with `clock.advance`. */
export async function timedBroker(options: LocalBrokerOptions) {
  const clock = manualClock();
  return { clock, ...(await localBroker({ ...options, clock })) };
}

export const NOTHING = {
  active: 0,
  scheduled: 0,
  locked: 0,
  deadLettered: 0,
  transferDeadLettered: 0,
};
