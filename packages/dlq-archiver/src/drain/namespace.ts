import type { ServiceBusConnection } from '@holdfast/connections';
import {
  checkOptions,
  is,
  log,
  notify,
  optionError,
  Slots,
  systemRuntime,
  waitUnless,
  withMessage,
} from '@holdfast/core';
import type { SourceOptions } from '@holdfast/service-bus';

import { problemText } from '../namespace/problem';
import {
  deadLettersForwardedTo,
  deadLettersIn,
  findSources,
  isSourceName,
  type FoundSource,
  type SourceName,
} from '../namespace/sources';
import { createIfMissing, requireLastingArchive } from './destination';
import { drainDeadLetters } from './drain';
import { drainRules, type DrainOptions, type DrainResult } from './options';

/** The options of `drainNamespace`. The others are those of `drainDeadLetters`. */
export interface NamespaceDrainOptions extends Omit<
  DrainOptions,
  keyof SourceOptions | 'storageQueue'
> {
  connection: ServiceBusConnection;
  /** Default: every queue and subscription, which takes Manage rights. */
  sources?: SourceName[];
}

/** What became of one source's dead letters. */
export interface SourceDrain extends DrainResult {
  source: string;
  /** Its dead letters go there, so it was passed over. */
  forwardsDeadLettersTo?: string;
  /** Why its drain ended early. */
  problem?: string;
}

/** The totals over all sources, and each source that had anything to say. */
export interface NamespaceDrainResult extends DrainResult {
  sources: SourceDrain[];
}

const OWNER = 'drainNamespace';
// Each drain holds up to 16 MB of messages, and all write to one table.
const DRAINS_AT_ONCE = 4;
const POLL_MS = 30_000;
const NOTHING: DrainResult = {
  archived: 0,
  retried: 0,
  rescheduled: 0,
  discarded: 0,
  failed: 0,
  locked: 0,
};

const { queueName, topicName, subscriptionName, retryQueue, storageQueue, ...sharedRules } =
  drainRules;

function sum(results: DrainResult[]): DrainResult {
  const total = { ...NOTHING };
  for (const key of Object.keys(total) as (keyof DrainResult)[])
    total[key] = results.reduce((count, result) => count + result[key], 0);
  return total;
}

/** Drains many sources, a few at a time. One that fails is reported, and the rest go on. */
export async function drainNamespace(given: NamespaceDrainOptions): Promise<NamespaceDrainResult> {
  checkOptions(OWNER, given, { ...sharedRules, sources: is.listOf(isSourceName) });
  const { sources: names, continuous, onProgress, ...options } = given;
  const { archive, connection, signal, logger } = options;
  if (continuous && !signal)
    throw optionError(OWNER, 'signal', 'given, to end a continuous drain', signal);
  requireLastingArchive(OWNER, archive, connection);
  const drains = new Map<string, SourceDrain>();
  const slots = new Slots(DRAINS_AT_ONCE);

  async function drain(found: FoundSource): Promise<void> {
    const { name: source } = found;
    const before = { ...(drains.get(source) ?? NOTHING), failed: 0, locked: 0 };
    const note = (totals: DrainResult): void => {
      drains.set(source, { source, ...sum([before, totals]) });
      if (onProgress) notify(onProgress, sum([...drains.values()]));
    };
    const add = (more: Partial<SourceDrain>): void =>
      void drains.set(source, { source, ...NOTHING, ...drains.get(source), ...more });
    const forwardsDeadLettersTo = deadLettersForwardedTo(found);
    if (forwardsDeadLettersTo) return add({ forwardsDeadLettersTo });
    if (signal?.aborted || (!found.isNamed && deadLettersIn(found) === 0)) return;
    try {
      note(await drainDeadLetters({ ...options, ...found.options, onProgress: note }));
    } catch (error) {
      add({ problem: problemText(error) });
      log(
        logger,
        'error',
        { entity: source },
        `The dead letters of ${source} were not all drained: ${problemText(error)}`,
      );
    }
  }

  async function drainAll(): Promise<void> {
    const sources = await findSources(OWNER, names, options);
    await Promise.all(sources.map((source) => slots.run(() => drain(source))));
  }

  try {
    await createIfMissing(archive, signal);
    await drainAll();
    while (continuous && signal && (await waitUnless(signal, POLL_MS, systemRuntime.clock))) {
      await drainAll().catch((error: unknown) => {
        if (!signal.aborted)
          log(
            logger,
            'error',
            {},
            `Listing the namespace failed, and will be tried again: ${problemText(error)}`,
          );
      });
    }
  } catch (error) {
    if (!signal?.aborted) throw withMessage(error);
  }
  const sources = [...drains.values()].sort((one, other) => one.source.localeCompare(other.source));
  return { ...sum(sources), sources };
}
