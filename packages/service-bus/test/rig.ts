import { ServiceBusClient } from '@azure/service-bus';
import { constant } from '@holdfast/backoff';
import { keepWireBytes, receiverOptions, startWorker } from '@holdfast/service-bus';
import {
  eventually,
  memoryLogger,
  serviceBusUnderTest,
  withinEmulatorLimits,
} from '@holdfast/test-support';
import { startLocalBroker } from '@holdfast/testing';
import Long from 'long';

export const soon = { backoff: constant({ delayMs: 20, jitter: 0 }) };
export const muchLater = { backoff: constant({ delayMs: 60_000, jitter: 0 }) };
export const unavailable = () =>
  Object.assign(new Error('Service Unavailable'), { statusCode: 503 });

function useBus(start) {
  const cleanUps = [];
  const rig = {
    bus: undefined,
    client: undefined,
    logs: undefined,
    async worker(options) {
      const worker = await startWorker({
        connection: rig.bus.connectionString,
        logger: rig.logs.logger,
        stopGraceMs: 100,
        ...options,
      });
      cleanUps.push(() => worker.stop());
      return worker;
    },
    async send(entity, messages) {
      const sender = rig.client.createSender(entity);
      for (let from = 0; from < messages.length; from += 500) {
        const some = messages.slice(from, from + 500);
        await sender.sendMessages(some.length === 1 ? some[0] : some);
      }
      await sender.close();
    },
    sendNumbers: (entity, count, fields = {}) =>
      rig.send(
        entity,
        Array.from({ length: count }, (_, body) => ({ body, messageId: `m-${body}`, ...fields })),
      ),
    async peek(entity, options = {}) {
      const receiver = rig.client.createReceiver(entity, { ...receiverOptions, ...options });
      const all = [];
      for (;;) {
        const fromSequenceNumber = all.at(-1)?.sequenceNumber.add(1) ?? Long.ZERO;
        const page = await receiver.peekMessages(250, { fromSequenceNumber });
        if (page.length === 0) break;
        all.push(...page);
      }
      await receiver.close();
      return all;
    },
    deadLetters: (entity, count) =>
      eventually(async () => {
        const letters = await rig.peek(entity, { subQueueType: 'deadLetter' });
        expect(letters).toHaveLength(count);
        return letters;
      }),
    emptied: (entity) => eventually(async () => expect(await rig.peek(entity)).toHaveLength(0)),
    onlyCopy: (entity) =>
      eventually(async () => {
        const messages = await rig.peek(entity);
        expect(messages.map(({ state }) => state)).toEqual(['scheduled']);
        return messages[0];
      }),
  };
  beforeEach(async () => {
    rig.bus = await start();
    rig.client = new ServiceBusClient(rig.bus.connectionString);
    keepWireBytes(rig.client);
    rig.logs = memoryLogger();
  });
  afterEach(async () => {
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
    await rig.client.close();
    await rig.bus.close();
  });
  return rig;
}

/** The Service Bus under test, which may be a real namespace or the emulator. */
export const useServiceBus = () =>
  useBus(async () => withinEmulatorLimits(await serviceBusUnderTest()));

/** For tests that inject faults or read the broker's own counters. */
export const useLocalBroker = (options) => useBus(() => startLocalBroker(options));
