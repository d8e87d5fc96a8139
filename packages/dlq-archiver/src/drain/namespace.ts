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
  type Runtime,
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
import { drainOn } from './drain';
import { drainRules, NOTHING, type DrainOptions, type DrainResult } from './options';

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

const { queueName, topicName, subscriptionName, retryQueue, storageQueue, ...sharedRules } =
  drainRules;

function sum(results: DrainResult[]): DrainResult {
  const total = { ...NOTHING };
  for (const key of Object.keys(total) as (keyof DrainResult)[])
    total[key] = results.reduce((count, result) => count + result[key], 0);
  return total;
}

// The broker's counts can lag, so a source that was named is drained whatever they say.
const mayHoldSome = (source: FoundSource): boolean => source.isNamed || deadLettersIn(source) !== 0;

/** Rounds of draining, with each source's totals over all of them. */
class NamespaceDrain {
  private readonly drains = new Map<string, SourceDrain>();
  private readonly slots = new Slots(DRAINS_AT_ONCE);

  constructor(
    private readonly runtime: Runtime,
    private readonly options: NamespaceDrainOptions,
  ) {}

  get result(): NamespaceDrainResult {
    const sources = [...this.drains.values()];
    sources.sort((one, other) => one.source.localeCompare(other.source));
    return { ...sum(sources), sources };
  }

  async round(): Promise<void> {
    const sources = await findSources(OWNER, this.options.sources, this.options);
    await Promise.all(sources.map((source) => this.slots.run(() => this.drain(source))));
  }

  private async drain(found: FoundSource): Promise<void> {
    const { sources, continuous, onProgress, ...options } = this.options;
    const { name: source } = found;
    if (options.signal?.aborted) return;
    // What an earlier round moved still counts, but not what it left or failed of.
    const before = { ...(this.drains.get(source) ?? NOTHING), failed: 0, locked: 0 };
    const note = (totals: DrainResult, more?: Partial<SourceDrain>): void => {
      this.drains.set(source, { source, ...sum([before, totals]), ...more });
    };
    const forwardsDeadLettersTo = deadLettersForwardedTo(found);
    if (forwardsDeadLettersTo) return note(NOTHING, { forwardsDeadLettersTo });
    if (!mayHoldSome(found)) return this.drains.has(source) ? note(NOTHING) : undefined;

    let soFar = NOTHING;
    const report = (totals: DrainResult): void => {
      note((soFar = totals));
      if (onProgress) notify(onProgress, sum([...this.drains.values()]));
    };
    try {
      const own = { ...options, ...found.options, onProgress: report };
      report(await drainOn(this.runtime, own));
    } catch (error) {
      const problem = problemText(error);
      note(soFar, { problem });
      const line = `The dead letters of ${source} were not all drained: ${problem}`;
      log(options.logger, 'error', { entity: source }, line);
    }
  }
}

/** Drains many sources, a few at a time. One that fails is reported, and the rest go on. */
export function drainNamespace(options: NamespaceDrainOptions): Promise<NamespaceDrainResult> {
  return drainNamespaceOn(systemRuntime, options);
}

/** @internal */
export async function drainNamespaceOn(
  runtime: Runtime,
  options: NamespaceDrainOptions,
): Promise<NamespaceDrainResult> {
  checkOptions(OWNER, options, { ...sharedRules, sources: is.listOf(isSourceName) });
  const { archive, connection, continuous, signal, logger } = options;
  if (continuous && !signal)
    throw optionError(OWNER, 'signal', 'given, to end a continuous drain', signal);
  requireLastingArchive(OWNER, archive, connection);
  const drain = new NamespaceDrain(runtime, options);

  function logFailure(error: unknown): void {
    const line = `Listing the namespace failed, and will be tried again: ${problemText(error)}`;
    if (!signal?.aborted) log(logger, 'error', {}, line);
  }

  try {
    await createIfMissing(archive, signal);
    await drain.round();
    while (continuous && signal && (await waitUnless(signal, POLL_MS, runtime.clock)))
      await drain.round().catch(logFailure);
  } catch (error) {
    if (!signal?.aborted) throw withMessage(error);
  }
  return drain.result;
}
