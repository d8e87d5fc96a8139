import { addressOf, isConnection, type ServiceBusConnection } from '@holdfast/connections';
import { checkOptions, is } from '@holdfast/core';

import { isArchive, type Archive } from '../archive/archive';
import { checkFilter, type ArchiveFilter } from '../archive/filter';
import { searchRules, type SearchOptions } from '../archive/search';
import { countPassed, StatsCounter, type ArchiveStats } from '../archive/stats';
import { problemText } from '../namespace/problem';
import { scopeOf } from '../runs/recorder';
import type { Run } from '../runs/run';
import { namespaceStatus } from '../status/status';
import type { EntityStatus } from '../status/types';

/** The options of `incidentReport`. */
export interface ReportOptions extends SearchOptions {
  archive: Archive;
  /** Default: every record. */
  filter?: ArchiveFilter;
  /** Lets the report count the dead letters that have not been archived. */
  connection?: ServiceBusConnection;
  title?: string;
}

/** What a report says. */
export interface Incident {
  title: string;
  madeAt: Date;
  /** The namespace and the storage account. */
  places: string[];
  /** The filter in words, without values that may be a customer's. */
  scope: string[];
  /** Whether the filter has more than a source. `queues` is filtered by source only. */
  isFiltered: boolean;
  all: ArchiveStats;
  /** The part of `all` that is neither replayed nor discarded. */
  waiting: ArchiveStats;
  /** The queues as they are now, or why they were not read. */
  queues: EntityStatus[] | string;
  /** Newest first. */
  runs: Run[];
  hasOlderRuns: boolean;
}

const OWNER = 'incidentReport';
const MAX_RUNS = 100;

async function queuesOf(
  { connection, signal }: ReportOptions,
  source: string | undefined,
): Promise<Incident['queues']> {
  if (!connection) return 'No Service Bus connection was given.';
  try {
    const sources = source ? [source] : undefined;
    return (await namespaceStatus({ connection, sources, signal })).entities;
  } catch (error) {
    signal?.throwIfAborted();
    return problemText(error);
  }
}

/** The source's runs since the incident began. One beyond the limit signals that more exist. */
async function runsOf(archive: Archive, source?: string, since?: Date): Promise<Run[]> {
  const runs: Run[] = [];
  for await (const run of archive.runs({ onUnreadable() {} })) {
    if (runs.length > MAX_RUNS || (since && run.startedAt < since)) break;
    if (!source || run.sources.includes(source)) runs.push(run);
  }
  return runs;
}

export async function readIncident(options: ReportOptions): Promise<Incident> {
  checkOptions(OWNER, options, {
    ...searchRules,
    archive: is.required(isArchive),
    filter: is.object,
    connection: isConnection.serviceBus,
    title: is.text,
  });
  const { archive, connection, signal, onScan, title = 'Dead-letter report' } = options;
  const filter = checkFilter(OWNER, options.filter);
  const [all, waiting] = [new StatsCounter(), new StatsCounter()];
  const onUnreadable: SearchOptions['onUnreadable'] = (error) => {
    countPassed(all.passed, error);
    options.onUnreadable?.(error);
  };
  for await (const entry of archive.list(filter, { signal, onScan, onUnreadable })) {
    all.add(entry);
    if (entry.status === 'archived') waiting.add(entry);
  }

  const stats = all.result();
  const since = filter.since ?? stats.histogram.buckets[0]?.from;
  const runs = await runsOf(archive, filter.source, since);
  const namespace = connection && addressOf(connection, 'serviceBus')?.name;
  const account = archive.store.account?.name;
  return {
    title,
    madeAt: new Date(),
    places: [namespace && `namespace ${namespace}`, account && `account ${account}`].filter(
      (place): place is string => Boolean(place),
    ),
    scope: scopeOf(filter),
    isFiltered: scopeOf({ ...filter, source: undefined }).length > 0,
    all: stats,
    waiting: waiting.result(),
    queues: await queuesOf(options, filter.source),
    runs: runs.slice(0, MAX_RUNS),
    hasOlderRuns: runs.length > MAX_RUNS,
  };
}
