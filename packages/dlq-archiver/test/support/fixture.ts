import { ServiceBusClient } from '@azure/service-bus';
import { systemClock } from '@holdfast/core';
import { tableArchive } from '@holdfast/dlq-archiver';
import { receiverOptions, startWorker } from '@holdfast/service-bus';
import { startTableProxy, memoryLogger, startAzurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';
import Long from 'long';

import { settle } from '../../../testing/src/host/service-bus/sdk';
import { drainOn } from '../../src/drain/drain';
import { replayOn } from '../../src/replay/replay';

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export const numbered = (count, fields = (_index) => ({})) =>
  Array.from({ length: count }, (_none, index) => ({
    messageId: `m-${index}`,
    body: Buffer.from(`{"n":${index}}`),
    ...fields(index),
  }));

/** Azurite for the file, and for each test a broker and a table behind a proxy that is as strict as Azure. */
export function useArchiveFixture() {
  const fixture = {};
  let tables = 0;
  let workers = [];

  beforeAll(async () => {
    fixture.azurite = await startAzurite();
  });
  afterAll(() => fixture.azurite.close());

  async function startBroker(options = {}) {
    fixture.broker = await startLocalBroker({
      tier: 'Premium',
      queues: { orders: {} },
      ...options,
    });
    fixture.connection = fixture.broker.connectionString;
    fixture.client = new ServiceBusClient(fixture.connection);
  }

  fixture.restartBroker = async (options) => {
    await fixture.client.close();
    await fixture.broker.close();
    await startBroker(options);
  };

  beforeEach(async () => {
    await startBroker();
    fixture.proxy = await startTableProxy(fixture.azurite.connectionString);
    fixture.tableName = `letters${++tables}`;
    fixture.archive = tableArchive({
      connection: fixture.proxy.connectionString,
      tableName: fixture.tableName,
    });
    Object.assign(fixture, memoryLogger());
  });
  afterEach(async () => {
    await Promise.all(workers.map((worker) => worker.stop()));
    workers = [];
    await fixture.client.close();
    await Promise.all([fixture.broker.close(), fixture.proxy.close()]);
    expect(fixture.proxy.violations).toEqual([]);
  });

  const shared = () => ({
    connection: fixture.connection,
    archive: fixture.archive,
    logger: fixture.logger,
  });
  const sourceUnlessGiven = (options) => (options.topicName ? {} : { queueName: 'orders' });

  const runtimeOf = (clock = systemClock) => ({ clock, random: () => 0.5 });

  fixture.drain = ({ clock, ...options } = {}) =>
    drainOn(runtimeOf(clock), { ...shared(), ...sourceUnlessGiven(options), ...options });
  // A canary is waited for, so there is none unless a worker runs or the test asks for one.
  fixture.replay = ({ clock, ...options } = {}) =>
    replayOn(runtimeOf(clock), {
      ...shared(),
      ratePerSecond: 10_000,
      canary: workers.length > 0 ? undefined : 0,
      ...options,
    });
  fixture.entries = (filter) => collect(fixture.archive.list(filter));

  fixture.work = async (handler, options = {}) => {
    const { connection, logger } = fixture;
    const source = sourceUnlessGiven(options);
    const worker = await startWorker({ connection, logger, handler, ...source, ...options });
    workers.push(worker);
    return worker;
  };

  fixture.send = async (messages, to = 'orders') => {
    const sender = fixture.client.createSender(to);
    const isSmall = messages.every(({ body }) => (body?.length ?? 0) < 1_000);
    const size = isSmall ? 200 : 1;
    for (let from = 0; from < messages.length; from += size) {
      const batch = messages.slice(from, from + size);
      await sender.sendMessages(batch.length === 1 ? batch[0] : batch);
    }
    await sender.close();
  };

  /** Dead-letters as a stranger would, with each message's `reason` and `description` and no stamp. */
  fixture.deadLetter = async (messages, { to = 'orders', from = to } = {}) => {
    await fixture.send(messages, to);
    const receiver = fixture.client.createReceiver(from, receiverOptions);
    for (let done = 0; done < messages.length;) {
      const received = await receiver.receiveMessages(Math.min(messages.length - done, 500));
      await Promise.all(
        received.map((message) => {
          const { reason = 'Broken', description = 'It broke.', stamp } = messages[done++];
          const settlement = { reason, description, properties: stamp ?? {} };
          return settle(receiver, message, { type: 'dead-letter', ...settlement });
        }),
      );
    }
    await receiver.close();
  };

  fixture.archived = async (messages) => {
    await fixture.deadLetter(messages);
    await fixture.drain();
    return fixture.entries();
  };

  fixture.peek = async (path = 'orders') => {
    const receiver = fixture.client.createReceiver(path, receiverOptions);
    const all = [];
    for (let fromSequenceNumber = Long.ZERO; ;) {
      const page = await receiver.peekMessages(250, { fromSequenceNumber });
      if (page.length === 0) break;
      all.push(...page);
      fromSequenceNumber = page.at(-1).sequenceNumber.add(1);
    }
    await receiver.close();
    return all;
  };

  fixture.deadLettered = (entity = 'orders') => fixture.broker.counts(entity).deadLettered;
  return fixture;
}
