import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import { systemRuntime, withMessage, type LoggerOption } from '@holdfast/core';
import { parseSource } from '@holdfast/monitoring';
import { DeadLetterCounter, DeadLetterQueues } from '@holdfast/service-bus';
import { PoisonQueueReader } from '@holdfast/storage-queue';

import type { DeadLetterSource } from './options';

/** With `isPartial` there may be more. */
interface Count {
  count: number;
  isPartial: boolean;
}

const MAX_PEEKED = 100;

// Peeking comes first: the broker's count can lag, and a wrong 0 would skip the CLI's confirmation.
async function peekThenAsk(counter: DeadLetterCounter): Promise<Count> {
  const { length: peeked } = await counter.peekReasons(MAX_PEEKED);
  if (peeked < MAX_PEEKED) return { count: peeked, isPartial: false };
  const total = (await counter.runtimeCount()) ?? 0;
  return { count: Math.max(total, peeked), isPartial: total < peeked };
}

/** How many dead letters a drain would find. */
export async function countDeadLetters(
  options: DeadLetterSource,
  logger?: LoggerOption,
): Promise<Count> {
  const { system, name, entities } = parseSource('countDeadLetters', options);
  const { connection } = options;
  try {
    if (system === 'storagequeue') {
      const count = await new PoisonQueueReader(connection as QueueConnection, name).count();
      return { count, isPartial: false };
    }
    const queues = new DeadLetterQueues(systemRuntime.clock, logger);
    return await peekThenAsk(
      new DeadLetterCounter(connection as ServiceBusConnection, entities, queues),
    );
  } catch (error) {
    throw withMessage(error);
  }
}
