import {
  checkOptions,
  describeError,
  log,
  optionError,
  systemRuntime,
  waitUnless,
  withMessage,
  type Runtime,
} from '@holdfast/core';
import { parseSource } from '@holdfast/monitoring';

import { outageRetry } from '../outage-retry';
import { openTransport } from '../transports/open';
import type { DeadLetterQueue } from '../transports/transport';
import { createIfMissing, requireLastingArchive } from './destination';
import { drainRules, type DrainOptions, type DrainResult } from './options';
import { DrainPass, type DrainContext } from './pass';
import { BatchProcessor } from './batch-processor';
import { DrainReporter } from './reporter';

const OWNER = 'drainDeadLetters';
const POLL_MS = 2_000;
const POLL_AFTER_TROUBLE_MS = 30_000;

async function drainOnce(queues: DeadLetterQueue[], context: DrainContext): Promise<void> {
  const left = { failed: 0, locked: 0 };
  const results = await Promise.allSettled(
    queues.map((queue) => new DrainPass(queue, context).run()),
  );
  for (const result of results) {
    if (result.status === 'rejected') throw result.reason;
    left.failed += result.value.failed;
    left.locked += result.value.locked;
  }
  Object.assign(context.reporter.totals, left);
}

async function drainUntilStopped(queues: DeadLetterQueue[], context: DrainContext): Promise<void> {
  const { signal, logger, runtime } = context.options;
  while (!signal.aborted) {
    let waitMs = POLL_AFTER_TROUBLE_MS;
    try {
      await drainOnce(queues, context);
      if (context.reporter.totals.failed === 0) waitMs = POLL_MS;
    } catch (error) {
      const line = 'Draining dead letters failed, and will be tried again';
      log(logger, 'error', { error: describeError(error) }, line);
    }
    context.reporter.report();
    await waitUnless(signal, waitMs, runtime.clock);
  }
}

/**
 * Empties the dead-letter queues of a queue, or of a subscription and its retry queue. A dead
 * letter is completed only once it is stored whole or sent again. Any number may run at once.
 */
export function drainDeadLetters(options: DrainOptions): Promise<DrainResult> {
  return drainOn(systemRuntime, options);
}

/** @internal */
export async function drainOn(runtime: Runtime, given: DrainOptions): Promise<DrainResult> {
  checkOptions(OWNER, given, drainRules);
  if (given.continuous && !given.signal)
    throw optionError(OWNER, 'signal', 'given, to end a continuous drain', given.signal);
  const options = { ...given, runtime, signal: given.signal ?? new AbortController().signal };
  const { archive, signal, continuous } = options;
  const maxPauseMs = options.maxPauseMs ?? (continuous ? Number.MAX_VALUE : 300_000);
  const waitForArchive = outageRetry(
    'The archive is down, so draining is paused',
    maxPauseMs,
    options,
  );
  const waitForBroker = outageRetry(
    'The broker is down, so draining is paused',
    maxPauseMs,
    options,
  );

  const source = parseSource(OWNER, options);
  requireLastingArchive(OWNER, archive, options.connection, source.system);
  const transport = openTransport(OWNER, source.system, options.connection, options);
  const reporter = new DrainReporter(source.name, options);
  try {
    await waitForArchive(() => createIfMissing(archive, signal), signal);
    const processor = new BatchProcessor(options, transport, reporter, waitForArchive);
    const drain = continuous ? drainUntilStopped : drainOnce;
    await drain(transport.deadLetterQueues(source), {
      options,
      processor,
      reporter,
      waitForBroker,
    });
  } catch (error) {
    if (error !== signal.reason) throw withMessage(error);
  } finally {
    await Promise.all([transport.close(), reporter.finish()]);
  }
  return reporter.totals;
}
