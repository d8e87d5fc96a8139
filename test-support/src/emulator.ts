import type { LocalQueueOptions } from '@holdfast/testing';

import type { ServiceBusUnderTest } from './service-bus';

const MINUTE_MS = 60_000;
const LONGEST_LIFE_MS = 60 * MINUTE_MS;

type Limits = Partial<Record<keyof LocalQueueOptions, [least: number, most: number]>>;

// From Config-schema.json in the installer of Microsoft's emulator.
const QUEUE_LIMITS: Limits = {
  defaultTimeToLiveMs: [5 * MINUTE_MS, LONGEST_LIFE_MS],
  duplicateDetectionWindowMs: [5_000, 5 * MINUTE_MS],
  lockDurationMs: [5_000, 5 * MINUTE_MS],
  maxDeliveryCount: [1, 10],
};
const SUBSCRIPTION_LIMITS: Limits = { ...QUEUE_LIMITS, lockDurationMs: [MINUTE_MS, 5 * MINUTE_MS] };

function fitted<Options extends LocalQueueOptions>(options: Options, limits: Limits): Options {
  if (options.partitioned) throw new RangeError('The emulator has no partitions.');
  for (const [name, [least, most]] of Object.entries(limits)) {
    const value = Number(options[name as keyof Limits] ?? least);
    if (value < least || value > most)
      throw new RangeError(
        `The emulator takes ${name} from ${least} to ${most}, and not ${value}.`,
      );
  }
  return { defaultTimeToLiveMs: LONGEST_LIFE_MS, ...options };
}

/** Holds any broker to the emulator's limits, so that a test that could not pass there fails everywhere. */
export function withinEmulatorLimits(bus: ServiceBusUnderTest): ServiceBusUnderTest {
  return {
    ...bus,
    createQueue: async (options = {}) => bus.createQueue(fitted(options, QUEUE_LIMITS)),
    async createTopic({ subscriptions = {}, ...options } = {}) {
      const each = Object.entries(subscriptions).map(([name, its]) => [
        name,
        fitted(its, SUBSCRIPTION_LIMITS),
      ]);
      return bus.createTopic({
        ...fitted(options, QUEUE_LIMITS),
        subscriptions: Object.fromEntries(each),
      });
    },
  };
}
