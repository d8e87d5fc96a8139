import type { QueueConnection, ServiceBusConnection } from '@holdfast/connections';
import {
  checkOptions,
  HoldfastError,
  is,
  notify,
  withMessage,
  type LoggerOption,
  type Rules,
} from '@holdfast/core';

import { checkFilter, type ArchiveFilter } from '../archive/filter';
import { countPassed, StatsCounter, type ArchiveStats } from '../archive/stats';
import { senderView } from '../dead-letter';
import { Links } from '../namespace/links';
import { problemText, type SourceProblem } from '../namespace/problem';
import {
  deadLettersForwardedTo,
  deadLettersIn,
  findSources,
  forwardingText,
  isSourceName,
  type FoundSource,
  type SourceName,
} from '../namespace/sources';
import { isAnyConnection } from '../transports/open';
import type { DeadLetter } from '../triage/triage';
import { identified, matcherOf, type Identified, type MatchOptions } from './matcher';
import { peekPoison } from './poison';
import {
  cursorOf,
  pagesOf,
  positionAt,
  queuesFrom,
  sightingOf,
  type Position,
  type Sighting,
} from './scan';

/** The options of `peekDeadLetters`. */
export interface PeekOptions extends MatchOptions {
  connection: ServiceBusConnection | QueueConnection;
  /** Default: `filter.source`, or else the whole namespace, which takes Manage rights. */
  source?: SourceName;
  /** As for the archive, where the same filter finds the same messages once they are drained. */
  filter?: ArchiveFilter;
  /** The `cursor` of a dead letter, to go on after it. */
  after?: string;
  signal?: AbortSignal;
  /** Told of dead letters that could not be seen. Without it, a source that cannot be read ends the peek. */
  onProblem?: (problem: SourceProblem) => void;
  /** Called with the number of messages read so far, whether or not they matched. */
  onScan?: (count: number) => void;
  logger?: LoggerOption;
}

/** The options of `peekStats`. */
export interface PeekStatsOptions extends PeekOptions {
  /** Called now and then with the figures so far. */
  onProgress?: (stats: ArchiveStats) => void;
}

/** A dead letter that is still in its queue. */
export interface PeekedDeadLetter extends DeadLetter {
  /** The id that its record gets when this source is drained. */
  id: string;
  cursor: string;
}

export const peekRules: Rules<PeekOptions> = {
  connection: is.required(isAnyConnection),
  source: isSourceName,
  filter: is.object,
  after: is.text,
  signal: is.signal,
  onProblem: is.function,
  onScan: is.function,
  onUnsearched: is.function,
  logger: is.logger,
};

export function sourceNames({
  source,
  filter,
}: Pick<PeekOptions, 'source' | 'filter'>): SourceName[] | undefined {
  const name = source ?? filter?.source;
  return name === undefined ? undefined : [name];
}

async function* inPoisonQueue(
  { name }: FoundSource,
  { connection, onProblem }: PeekOptions,
  after?: Position,
): AsyncGenerator<Sighting> {
  const { seen, count } = await peekPoison(connection as QueueConnection, name);
  const last = seen.findIndex(
    ({ message }) => BigInt(message.sequenceNumber) === after?.sequenceNumber,
  );
  yield* seen.slice(last + 1);
  if (count <= seen.length) return;
  const problem = `Storage Queues show only ${seen.length} of about ${count} poison messages of ${name}. Archive them to see the rest.`;
  onProblem?.({ source: name, problem });
}

async function* inDeadLetterQueues(
  sources: FoundSource[],
  { connection, logger, signal, onProblem }: PeekOptions,
  after?: Position,
): AsyncGenerator<Sighting> {
  for (const source of sources) {
    const target = deadLettersForwardedTo(source);
    if (!target) continue;
    const problem = forwardingText(source.name, target);
    if (source.isNamed && !onProblem) throw new HoldfastError(problem);
    onProblem?.({ source: source.name, problem, forwardsDeadLettersTo: target });
  }
  // The broker's counts can lag, so a source that was named is looked at whatever they say.
  const holding = sources.filter((source) => source.isNamed || deadLettersIn(source) !== 0);
  const failed = new Set<string>();
  const links = new Links(connection as ServiceBusConnection, logger);
  try {
    for (const queue of queuesFrom(
      holding.flatMap((one) => links.deadLetters(one)),
      after,
    )) {
      try {
        for await (const page of pagesOf(queue, { after, signal }))
          for (const peeked of page) yield sightingOf(queue.place, peeked);
      } catch (error) {
        if (!onProblem || sources.length === 1 || signal?.aborted) throw withMessage(error);
        const { source } = queue.place;
        if (!failed.has(source)) onProblem({ source, problem: `${source}: ${problemText(error)}` });
        failed.add(source);
      }
    }
  } finally {
    await links.close();
  }
}

async function* matching(
  owner: string,
  options: PeekOptions,
): AsyncGenerator<[Identified, Sighting]> {
  const isMatch = matcherOf(checkFilter(owner, options.filter), options);
  const after = positionAt(owner, options.after);
  const sources = await findSources(owner, sourceNames(options), options);
  const sightings =
    sources[0]?.system === 'storagequeue'
      ? inPoisonQueue(sources[0], options, after)
      : inDeadLetterQueues(sources, options, after);
  let count = 0;
  for await (const seen of sightings) {
    if (options.onScan) notify(options.onScan, ++count);
    const facts = identified(seen);
    if (isMatch(facts, seen)) yield [facts, seen];
  }
}

/** Streams dead letters where they are, queue by queue. It locks nothing, and needs only the Listen right. */
export async function* peekDeadLetters(options: PeekOptions): AsyncGenerator<PeekedDeadLetter> {
  checkOptions('peekDeadLetters', options, peekRules);
  for await (const [facts, seen] of matching('peekDeadLetters', options))
    yield { ...facts, cursor: cursorOf(seen), message: senderView(seen.message, seen.place) };
}

/** Groups dead letters where they are, as `archive.stats` groups records. */
export async function peekStats(options: PeekStatsOptions): Promise<ArchiveStats> {
  checkOptions('peekStats', options, { ...peekRules, onProgress: is.function });
  const counter = new StatsCounter(options.onProgress);
  const found = matching('peekStats', {
    ...options,
    onScan(count) {
      counter.scanned(count);
      options.onScan?.(count);
    },
    onUnsearched(error) {
      countPassed(counter.passed, error);
      options.onUnsearched?.(error);
    },
  });
  for await (const [facts] of found) counter.add(facts);
  return counter.result();
}
