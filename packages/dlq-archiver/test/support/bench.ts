import { ServiceBusClient } from '@azure/service-bus';
import { systemClock } from '@holdfast/core';
import { tableArchive } from '@holdfast/dlq-archiver';
import { receiverOptions, settle, startWorker } from '@holdfast/service-bus';
import { memoryLogger, startAzurite } from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';
import Long from 'long';

import { drainOn } from '../../src/drain/drain';
import { replayOn } from '../../src/replay/replay';
import { startTableProxy } from './table-proxy';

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
export function useBench() {
  const bench = {};
  let tables = 0;
  let workers = [];

  beforeAll(async () => {
    bench.azurite = await startAzurite();
  });
  afterAll(() => bench.azurite.close());

  async function startBroker(options = {}) {
    bench.broker = await startLocalBroker({ tier: 'Premium', queues: { orders: {} }, ...options });
    bench.connection = bench.broker.connectionString;
    bench.client = new ServiceBusClient(bench.connection);
  }

  bench.restartBroker = async (options) => {
    await bench.client.close();
    await bench.broker.close();
    await startBroker(options);
  };

  beforeEach(async () => {
    await startBroker();
    bench.proxy = await startTableProxy(bench.azurite.connectionString);
    bench.tableName = `letters${++tables}`;
    bench.archive = tableArchive({
      connection: bench.proxy.connectionString,
      tableName: bench.tableName,
    });
    Object.assign(bench, memoryLogger());
  });
  afterEach(async () => {
    await Promise.all(workers.map((worker) => worker.stop()));
    workers = [];
    await bench.client.close();
    await Promise.all([bench.broker.close(), bench.proxy.close()]);
    expect(bench.proxy.violations).toEqual([]);
  });

  const shared = () => ({
    connection: bench.connection,
    archive: bench.archive,
    logger: bench.logger,
  });
  const sourceUnlessGiven = (options) => (options.topicName ? {} : { queueName: 'orders' });

  const runtimeOf = (clock = systemClock) => ({ clock, random: () => 0.5 });

  bench.drain = ({ clock, ...options } = {}) =>
    drainOn(runtimeOf(clock), { ...shared(), ...sourceUnlessGiven(options), ...options });
  bench.replay = ({ clock, ...options } = {}) =>
    replayOn(runtimeOf(clock), { ...shared(), ratePerSecond: 10_000, ...options });
  bench.entries = (filter) => collect(bench.archive.list(filter));

  bench.work = async (handler, options = {}) => {
    const { connection, logger } = bench;
    const source = sourceUnlessGiven(options);
    const worker = await startWorker({ connection, logger, handler, ...source, ...options });
    workers.push(worker);
    return worker;
  };

  bench.send = async (messages, to = 'orders') => {
    const sender = bench.client.createSender(to);
    const isSmall = messages.every(({ body }) => (body?.length ?? 0) < 1_000);
    const size = isSmall ? 200 : 1;
    for (let from = 0; from < messages.length; from += size) {
      const batch = messages.slice(from, from + size);
      await sender.sendMessages(batch.length === 1 ? batch[0] : batch);
    }
    await sender.close();
  };

  /** Dead-letters as a stranger would, with each message's `reason` and `description` and no stamp. */
  bench.deadLetter = async (messages, { to = 'orders', from = to } = {}) => {
    await bench.send(messages, to);
    const receiver = bench.client.createReceiver(from, receiverOptions);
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

  bench.archived = async (messages) => {
    await bench.deadLetter(messages);
    await bench.drain();
    return bench.entries();
  };

  bench.peek = async (path = 'orders') => {
    const receiver = bench.client.createReceiver(path, receiverOptions);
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

  bench.deadLettered = (entity = 'orders') => bench.broker.counts(entity).deadLettered;
  return bench;
}
