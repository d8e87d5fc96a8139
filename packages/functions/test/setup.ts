import { ServiceBusClient, type ServiceBusMessage } from '@azure/service-bus';
import { constant } from '@holdfast/backoff';
import { receiverOptions } from '@holdfast/service-bus';
import { eventually } from '@holdfast/test-support';
import {
  startLocalBroker,
  startTestHost,
  type HostLog,
  type LocalBrokerOptions,
  type TestHostOptions,
} from '@holdfast/testing';

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

export const orders = { connection: 'Bus', queueName: 'orders' };
export const soon = { backoff: constant({ delayMs: 20, jitter: 0 }) };

export const never = () => new Promise<never>(() => {});
export const aborted = (signal: AbortSignal) =>
  new Promise((resolve) => signal.addEventListener('abort', resolve));

export const linesOf = ({ logs }: { logs: readonly HostLog[] }) =>
  logs
    .filter(({ message }) => message.startsWith('{'))
    .map(({ level, message }) => ({ level, ...JSON.parse(message) }));

export async function hostFor(load: () => unknown, options: Partial<TestHostOptions> = {}) {
  const host = await startTestHost({ load, ...options });
  cleanUps.push(() => host.stop());
  return host;
}

export async function startBus(options: LocalBrokerOptions = { queues: { orders: {} } }) {
  const broker = await startLocalBroker(options);
  const client = new ServiceBusClient(broker.connectionString);
  cleanUps.push(
    () => broker.close(),
    () => client.close(),
  );
  const peek = (entity: string) => client.createReceiver(entity, receiverOptions).peekMessages(250);

  return {
    broker,
    client,
    peek,
    deadLetters: (entity = 'orders') => peek(`${entity}/$DeadLetterQueue`),
    send: (messages: ServiceBusMessage | ServiceBusMessage[], entity = 'orders') =>
      client.createSender(entity).sendMessages(messages),
    holds: (counts: object, entity = 'orders') =>
      eventually(() => expect(broker.counts(entity)).toMatchObject(counts)),
    host: (load: () => unknown, { settings, ...rest }: Partial<TestHostOptions> = {}) =>
      hostFor(load, { settings: { Bus: broker.connectionString, ...settings }, ...rest }),
  };
}

export const EMPTY = { active: 0, scheduled: 0, locked: 0, deadLettered: 0 };
