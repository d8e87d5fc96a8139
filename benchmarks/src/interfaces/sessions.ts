import { randomUUID } from 'node:crypto';

import { ServiceBusClient } from '@azure/service-bus';
import { startWorker } from 'holdfast/service-bus';

import type { BrokerProcess } from '../harness/broker';
import type { Row } from '../harness/report';
import { leftIn, perSecond, compare, sendAll, type Contender } from './compare';

type Consumer = (connection: string, queueName: string) => Promise<() => Promise<unknown>>;

const holdfast: Consumer = async (connection, queueName) =>
  (await startWorker({ connection, queueName, sessions: true, handler() {} })).stop;

// It leaves an empty session as soon as we do.
const sdkLoops: Consumer = async (connection, queueName) => {
  const client = new ServiceBusClient(connection, { retryOptions: { timeoutInMs: 1_000 } });
  let stopped = false;
  async function takeSession(): Promise<void> {
    const session = await client.acceptNextSession(queueName);
    for (;;) {
      const [message] = await session.receiveMessages(1, { maxWaitTimeInMs: 20 });
      if (!message) return session.close();
      await session.completeMessage(message);
    }
  }
  const loops = Array.from({ length: 16 }, async () => {
    // The wait for a session ends in an error when there is none.
    while (!stopped) await takeSession().catch(() => undefined);
  });
  return async () => {
    stopped = true;
    await Promise.all(loops);
    await client.close();
  };
};

export function sessionRow(broker: BrokerProcess, sessions: number, each: number): Promise<Row> {
  const messages = Array.from({ length: sessions * each }, (_, body) => ({
    body,
    sessionId: `s-${body % sessions}`,
  }));
  const contender =
    (consumer: Consumer): Contender =>
    async () => {
      const queueName = randomUUID();
      await broker.createQueue(queueName, { requiresSession: true });
      await sendAll(broker, queueName, messages);
      return perSecond(
        messages.length,
        () => consumer(broker.connectionString, queueName),
        () => leftIn(broker, queueName),
      );
    };
  return compare(
    `Worker, ${sessions.toLocaleString('en-US')} sessions of ${each}`,
    contender(holdfast),
    '16 SDK loops',
    contender(sdkLoops),
    2,
  );
}
