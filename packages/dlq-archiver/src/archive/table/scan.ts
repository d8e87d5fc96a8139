import { odataLiteral, type Table } from '@holdfast/connections';

import { batches, mapFewAtOnce } from '../../batches';
import { RUNS_PARTITION } from '../../runs/table-runs';
import { listOf, type ArchiveFilter } from '../filter';
import type { StoredEntry } from '../store';
import { ENTRY_COLUMNS, entryOf } from './columns';
import { ENTRY_PREFIX, indexPrefix, keyRange, partitionOf, recordKeyIn } from './keys';

/** The partition of one source, or of each. Asking for the first row past a partition skips over it. */
export async function* partitions(table: Table, source?: string): AsyncGenerator<string> {
  if (source !== undefined) return yield partitionOf(source);
  for (let last = ''; ;) {
    const query = { filter: `PartitionKey gt ${odataLiteral(last)}`, select: ['PartitionKey'] };
    const next = await table.query(query, 1).next();
    if (next.done) return;
    last = next.value.partitionKey;
    if (last !== RUNS_PARTITION) yield last;
  }
}

async function* byMessageId(
  table: Table,
  partitionKey: string,
  messageId: string,
  filter: ArchiveFilter,
): AsyncGenerator<StoredEntry> {
  const range = keyRange(partitionKey, indexPrefix(messageId), filter);
  const indexRows = table.query({ filter: range, select: ['RowKey'] });
  // Some senders give every message the same id.
  for await (const batch of batches(indexRows, { count: 100 })) {
    const rows = await mapFewAtOnce(batch, ({ rowKey }) =>
      table.get({ partitionKey, rowKey: ENTRY_PREFIX + recordKeyIn(rowKey) }, ENTRY_COLUMNS),
    );
    for (const row of rows) if (row) yield entryOf(row);
  }
}

// Table Storage cannot ignore case, so reasons and error types are left for the caller to compare.
function conditions(partitionKey: string, filter: ArchiveFilter): string {
  const statuses = [...new Set(listOf(filter.status))].map(
    (one) => `status eq ${odataLiteral(one)}`,
  );
  return [
    keyRange(partitionKey, ENTRY_PREFIX, filter),
    statuses.length > 0 && `(${statuses.join(' or ')})`,
    filter.correlationId && `correlationId eq ${odataLiteral(filter.correlationId)}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

export async function* scanEntries(
  table: Table,
  filter: ArchiveFilter,
  pageSize?: number,
): AsyncGenerator<StoredEntry> {
  for await (const partitionKey of partitions(table, filter.source)) {
    if (filter.messageId) {
      yield* byMessageId(table, partitionKey, filter.messageId, filter);
    } else {
      const query = { filter: conditions(partitionKey, filter), select: ENTRY_COLUMNS };
      for await (const row of table.query(query, pageSize)) yield entryOf(row);
    }
  }
}
