import { odataLiteral, type Query, type Row, type Table } from '@holdfast/connections';
import { onAbort } from '@holdfast/core';

import { BATCH_BYTES, batches, mapFewAtOnce } from '../../batches';
import { RUNS_PARTITION } from '../../runs/table-runs';
import { listOf, type ArchiveFilter } from '../filter';
import { parseRecordId, partitionOf, sourceOfPartition, timeKey, withinKeys } from '../ids';
import { asUnreadable } from '../record';
import type { Scanned, ScanOptions } from '../store';
import { ENTRY_COLUMNS, entryOf } from './columns';
import { ENTRY_PREFIX, indexPrefix, keyRange, recordKeyIn } from './keys';
import { checkFormat, CHUNK_BYTES, joinParts } from './rows';

// The first page is small, so that it comes at once.
const FIRST_PAGE = 100;
const LARGEST_PAGE = 1_000;
// Only the first chunk, which bounds a page however large its messages are.
const MESSAGE_COLUMNS = [...ENTRY_COLUMNS, 'format', 'checksum', 'data0'];

/** The partition of one source, or of each past `last`. Asking for the first row past a partition skips over it. */
export async function* partitions(
  table: Table,
  source?: string,
  { last = '', signal }: { last?: string; signal?: AbortSignal } = {},
): AsyncGenerator<string> {
  if (source !== undefined) return yield partitionOf(source);
  for (;;) {
    const query = { filter: `PartitionKey gt ${odataLiteral(last)}`, select: ['PartitionKey'] };
    const next = await table.query(query, 1, signal).next();
    if (next.done) return;
    last = next.value.partitionKey;
    if (last !== RUNS_PARTITION) yield last;
  }
}

export async function sourcesIn(table: Table, signal?: AbortSignal): Promise<string[]> {
  const all: string[] = [];
  for await (const partitionKey of partitions(table, undefined, { signal })) all.push(partitionKey);
  const sources = await mapFewAtOnce(all, async (partitionKey) => {
    const query = { filter: keyRange(partitionKey, ENTRY_PREFIX), select: ['RowKey'] };
    const { done } = await table.query(query, 1, signal).next();
    return done ? [] : [sourceOfPartition(partitionKey)];
  });
  return sources.flat();
}

function scannedIn(row: Row, withMessage: boolean): Scanned {
  try {
    const entry = entryOf(row);
    if (!withMessage || entry.sizeBytes > CHUNK_BYTES) return { entry };
    checkFormat(entry.id, row);
    return { entry, bytes: joinParts(entry.id, row, []) };
  } catch (error) {
    return asUnreadable(error);
  }
}

/** As many rows as fit in memory, going by the largest message of the last page. */
function nextPageSize(page: Row[]): number {
  const largest = Math.max(1, ...page.map(({ data0 }) => (data0 as Buffer | null)?.length ?? 0));
  return Math.ceil(BATCH_BYTES / largest);
}

/** Most readers stop within the first page. For one that goes on, each page is fetched while the last is read. */
async function* inGrowingPages(
  table: Table,
  query: Query,
  { pageSize, signal }: ScanOptions,
): AsyncGenerator<Row> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const watching = signal && onAbort(signal, () => stop.abort(signal.reason));
  const fetchPage = (size: number, token?: string): ReturnType<Table['page']> =>
    table.page(query, Math.min(pageSize ?? size, LARGEST_PAGE), token, stop.signal);
  try {
    let page = await fetchPage(FIRST_PAGE);
    for (let isFirst = true; page?.continuationToken; isFirst = false) {
      const fetchNext = fetchPage.bind(undefined, nextPageSize(page), page.continuationToken);
      const ahead = isFirst ? undefined : fetchNext();
      // Its failure is met below, unless the reader has left by then.
      ahead?.catch(() => {});
      yield* page;
      page = await (ahead ?? fetchNext());
    }
    yield* page ?? [];
  } finally {
    watching?.dispose();
    stop.abort();
  }
}

/** The keys that the filter's span of time and the cursor leave. */
function rangeOf(
  partitionKey: string,
  prefix: string,
  { since, until, ignoreArchivedAt }: ArchiveFilter,
  afterKey?: string,
): string[] {
  const range = keyRange(partitionKey, prefix, {
    since: ignoreArchivedAt ? since : undefined,
    until,
  });
  return afterKey ? [range, `RowKey gt ${odataLiteral(prefix + afterKey)}`] : [range];
}

async function* byMessageId(
  table: Table,
  partitionKey: string,
  range: string[],
  signal?: AbortSignal,
): AsyncGenerator<Scanned> {
  const query = { filter: range.join(' and '), select: ['RowKey'] };
  // Some senders give every message the same id.
  for await (const batch of batches(table.query(query, undefined, signal), { count: 100 })) {
    const rows = await mapFewAtOnce(batch, ({ rowKey }) => {
      const keys = { partitionKey, rowKey: ENTRY_PREFIX + recordKeyIn(rowKey) };
      return table.get(keys, ENTRY_COLUMNS, signal);
    });
    for (const row of rows) if (row) yield scannedIn(row, false);
  }
}

// A key holds when the message was enqueued, unless holdfast dead-lettered it. So an earlier key
// may belong to a record that was archived since.
function sinceCondition(since: Date): string {
  const key = timeKey(since);
  const archivedSince = `archivedAt ge datetime'${withinKeys(since).toISOString()}'`;
  return `(RowKey ge ${odataLiteral(ENTRY_PREFIX + key)} or ${archivedSince})`;
}

// Table Storage cannot ignore case, so reasons and error types are left for the caller to compare.
function conditionsOf({ status, correlationId, since, ignoreArchivedAt }: ArchiveFilter): string[] {
  const statuses = [...new Set(listOf(status))].map((one) => `status eq ${odataLiteral(one)}`);
  return [
    since && !ignoreArchivedAt && sinceCondition(since),
    statuses.length > 0 && `(${statuses.join(' or ')})`,
    correlationId && `correlationId eq ${odataLiteral(correlationId)}`,
  ].filter((condition) => typeof condition === 'string');
}

function hostConditionsOf({ exceptHosts }: ScanOptions): string[] {
  if (!exceptHosts) return [];
  // A query may have only 15 comparisons.
  const hosts = exceptHosts.slice(0, 3);
  return ["host gt ''", ...hosts.map((host) => `host ne ${odataLiteral(host)}`)];
}

/** Each partition to read, with the key after which to start in it. */
async function* startingPoints(
  table: Table,
  source: string | undefined,
  { after, signal }: ScanOptions,
): AsyncGenerator<[partitionKey: string, afterKey?: string]> {
  const cursor = after === undefined ? undefined : parseRecordId(after);
  const last = cursor ? partitionOf(cursor.source) : '';
  if (cursor && (source ?? cursor.source) === cursor.source) yield [last, cursor.key];
  for await (const partitionKey of partitions(table, source, { last, signal }))
    if (partitionKey > last) yield [partitionKey];
}

export async function* scanEntries(
  table: Table,
  filter: ArchiveFilter,
  options: ScanOptions = {},
): AsyncGenerator<Scanned> {
  const { withMessages = false, signal } = options;
  for await (const [partitionKey, afterKey] of startingPoints(table, filter.source, options)) {
    if (filter.messageId) {
      const range = rangeOf(partitionKey, indexPrefix(filter.messageId), filter, afterKey);
      yield* byMessageId(table, partitionKey, range, signal);
      continue;
    }
    const range = rangeOf(partitionKey, ENTRY_PREFIX, filter, afterKey);
    const query = {
      filter: [...range, ...conditionsOf(filter), ...hostConditionsOf(options)].join(' and '),
      select: withMessages ? MESSAGE_COLUMNS : ENTRY_COLUMNS,
    };
    for await (const row of inGrowingPages(table, query, options))
      yield scannedIn(row, withMessages);
  }
}
