import type { ServiceBusConnection } from '@holdfast/connections';
import { describeError, errorLine, OptionError, type Clock } from '@holdfast/core';
import { timeout } from '@holdfast/policies';
import { serviceBusAdmin } from '@holdfast/service-bus';

const TIMEOUT_MS = 30_000;

const refusal = (why: string, cause?: unknown): OptionError =>
  new OptionError(`The message id cannot be kept: ${why}`, { cause });

/** Rejects unless the queue is seen to take a message whose id it has had before. */
export async function checkNoDuplicateDetection(
  connection: ServiceBusConnection,
  queue: string,
  clock: Clock,
): Promise<void> {
  let settings;
  try {
    settings = await timeout({ ms: TIMEOUT_MS, clock }).execute(({ signal }) =>
      serviceBusAdmin(connection).getQueue(queue, { abortSignal: signal }),
    );
  } catch (error) {
    throw refusal(
      `whether the queue ${queue} detects duplicates could not be read. That needs the Manage right. (${errorLine(describeError(error))})`,
      error,
    );
  }
  if (settings.requiresDuplicateDetection)
    throw refusal(`${queue} detects duplicates, and may silently drop the message.`);
  if (settings.forwardTo)
    throw refusal(`${queue} forwards to an entity that may drop duplicates. Send to that one.`);
}
